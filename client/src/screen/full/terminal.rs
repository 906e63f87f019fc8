//! Taking over the terminal, and always giving it back.

use std::io::{self, Stdout};
use std::mem::ManuallyDrop;
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::event::{DisableBracketedPaste, EnableBracketedPaste};
use crossterm::terminal::{
    Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode,
};
use crossterm::{cursor, execute};
use ratatui::Frame;
use ratatui::backend::CrosstermBackend;

use crate::screen::attention;

static TAKEN: AtomicBool = AtomicBool::new(false);

/// Ratatui's terminal is never dropped: that prints, and so panics, if the window has closed.
pub struct Terminal(ManuallyDrop<ratatui::Terminal<CrosstermBackend<Stdout>>>);

impl Terminal {
    pub fn enter() -> io::Result<Terminal> {
        let mut terminal =
            Terminal(ManuallyDrop::new(ratatui::Terminal::new(CrosstermBackend::new(io::stdout()))?));
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
        }));
        terminal.take_over()?;
        Ok(terminal)
    }

    /// Also for after a stop, when the shell has had the terminal. The next frame is drawn whole.
    pub fn take_over(&mut self) -> io::Result<()> {
        TAKEN.store(true, Ordering::SeqCst);
        // Crossterm does nothing if it believes that raw mode is still on.
        disable_raw_mode()?;
        enable_raw_mode()?;
        // The Linux console has no alternate screen, so its old text must be wiped.
        execute!(io::stdout(), EnterAlternateScreen, Clear(ClearType::All))?;
        // The classic Windows console cannot mark a paste.
        let _ = execute!(io::stdout(), EnableBracketedPaste);
        self.0.swap_buffers();
        Ok(())
    }

    /// The next frame is drawn whole.
    pub fn wipe(&mut self) -> io::Result<()> {
        self.0.swap_buffers();
        execute!(io::stdout(), Clear(ClearType::All))
    }

    pub fn draw(&mut self, render: impl FnOnce(&mut Frame<'_>)) -> io::Result<()> {
        self.0.draw(render).map(drop)
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
    }
}

/// Only the first call acts: leaving the alternate screen again would move the cursor back over later output.
pub fn restore() {
    attention::end_call();
    if TAKEN.swap(false, Ordering::SeqCst) {
        let _ = disable_raw_mode();
        let _ = execute!(io::stdout(), DisableBracketedPaste);
        let wipe = Clear(ClearType::All);
        let _ = execute!(io::stdout(), wipe, cursor::MoveTo(0, 0), LeaveAlternateScreen, cursor::Show);
    }
}

#[cfg(all(test, unix))]
#[allow(clippy::unwrap_used, clippy::panic)]
mod tests {
    use std::{env, thread};

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    use super::*;

    const IN_PTY: &str = "BATALHA_TEST_IN_PTY";

    /// It runs itself again in a pseudo-terminal, to panic there.
    #[test]
    fn a_panic_restores_the_terminal_and_its_message_stays() {
        if env::var_os(IN_PTY).is_some() {
            let mut terminal = Terminal::enter().unwrap();
            terminal.draw(|frame| frame.render_widget("drawn", frame.area())).unwrap();
            assert!(crossterm::terminal::is_raw_mode_enabled().unwrap());
            panic!("on purpose");
        }
        let mut command = CommandBuilder::new(env::current_exe().unwrap());
        command.args([thread::current().name().unwrap(), "--exact", "--nocapture"]);
        command.env(IN_PTY, "1");
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let modes = || pty.master.get_termios().unwrap().local_flags;
        let (before, mut child) = (modes(), pty.slave.spawn_command(command).unwrap());
        drop(pty.slave);
        let mut output = Vec::new();
        pty.master.try_clone_reader().unwrap().read_to_end(&mut output).unwrap();
        assert!(!child.wait().unwrap().success());

        // Tall enough for a backtrace.
        let mut emulator = vt100::Parser::new(500.try_into().unwrap(), 80.try_into().unwrap(), 0);
        emulator.process(&output);
        let (screen, text) = (emulator.screen(), emulator.screen().contents());
        assert_eq!((modes(), screen.alternate_screen(), screen.hide_cursor()), (before, false, false));
        assert!(text.contains("on purpose") && !text.contains("drawn"), "{text}");
    }
}
