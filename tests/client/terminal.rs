//! Runs the program in a real pseudo-terminal, and reads its screen as a person would.

use std::collections::VecDeque;
use std::io::Write;
use std::path::Path;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Instant;

use portable_pty::{Child, CommandBuilder, ExitStatus, MasterPty, PtySize, native_pty_system};

use crate::support::{PATIENCE, environment, read_in_background};

/// Columns and rows.
pub type Size = (u16, u16);
pub const SMALL: Size = (80, 24);
pub const LARGE: Size = (140, 40);

/// Ratatui ends each frame by hiding or showing the cursor.
pub const FRAME_ENDS: [&[u8]; 2] = [b"\x1b[?25l", b"\x1b[?25h"];
/// Stands before a line being typed.
const FIELD: &str = "›";

pub struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    keyboard: Box<dyn Write + Send>,
    chunks: Receiver<Vec<u8>>,
    /// Output that the emulator has not had yet.
    unread: VecDeque<u8>,
    emulator: vt100::Parser<Window>,
    pty: Box<dyn MasterPty + Send>,
    first_modes: String,
}

/// What the program has done outside the screen.
#[derive(Default)]
pub struct Window {
    pub bells: usize,
    pub title: String,
}

impl vt100::Callbacks for Window {
    fn audible_bell(&mut self, _: &mut vt100::Screen) {
        self.bells += 1;
    }

    fn set_window_title(&mut self, _: &mut vt100::Screen, title: &[u8]) {
        self.title = String::from_utf8_lossy(title).into();
    }
}

/// `batalha ARGS`, kept inside `home`.
pub fn command(home: &Path, args: &str) -> CommandBuilder {
    let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_batalha"));
    command.args(args.split_whitespace());
    command.cwd(home);
    command.env("TERM", "xterm-256color");
    command.env_remove("NO_COLOR");
    environment(home).into_iter().for_each(|(name, value)| command.env(name, value));
    command
}

impl Terminal {
    /// Starts `batalha ARGS` on a screen of 80×24.
    pub fn start(home: &Path, args: &str) -> Terminal {
        Terminal::spawn(command(home, args), SMALL)
    }

    pub fn spawn(command: CommandBuilder, (cols, rows): Size) -> Terminal {
        let pty = native_pty_system().openpty(PtySize { cols, rows, ..PtySize::default() }).unwrap();
        Terminal {
            first_modes: modes(&*pty.master),
            child: pty.slave.spawn_command(command).unwrap(),
            keyboard: pty.master.take_writer().unwrap(),
            chunks: read_in_background(pty.master.try_clone_reader().unwrap()),
            unread: VecDeque::new(),
            emulator: vt100::Parser::new_with_callbacks(
                rows.try_into().unwrap(),
                cols.try_into().unwrap(),
                0,
                Window::default(),
            ),
            pty: pty.master,
        }
    }

    pub fn types(&mut self, keys: impl AsRef<[u8]>) -> &mut Terminal {
        self.keyboard.write_all(keys.as_ref()).unwrap();
        self
    }

    pub fn resize(&mut self, (cols, rows): Size) -> &mut Terminal {
        self.emulator.set_size(rows.try_into().unwrap(), cols.try_into().unwrap());
        self.pty.resize(PtySize { cols, rows, ..PtySize::default() }).unwrap();
        self
    }

    /// Waits until `text` is on the screen, which may be half drawn.
    #[track_caller]
    pub fn sees(&mut self, text: &str) -> &mut Terminal {
        let start = Instant::now();
        while !self.screen().contains(text) {
            assert!(self.receive() && start.elapsed() < PATIENCE, "no {text:?} on:\n{}", self.screen());
            self.read_all();
        }
        self
    }

    /// Waits for the next whole frame that has `text`, and reads no further.
    #[track_caller]
    pub fn draws(&mut self, text: &str) -> &mut Terminal {
        self.draws_until(text, |screen| screen.contains(text))
    }

    #[track_caller]
    pub fn draws_until(&mut self, what: &str, is_wanted: impl Fn(&str) -> bool) -> &mut Terminal {
        let (mut frame, start) = (Vec::new(), Instant::now());
        loop {
            assert!(start.elapsed() < PATIENCE, "no frame with {what:?} after:\n{}", self.screen());
            while !FRAME_ENDS.iter().any(|end| frame.ends_with(end)) {
                assert!(self.receive(), "no frame with {what:?} after:\n{}", self.screen());
                frame.extend(self.unread.pop_front());
            }
            self.emulator.process(&std::mem::take(&mut frame));
            if is_wanted(&self.screen()) {
                return self;
            }
        }
    }

    /// Ends a match's animation, and waits for the still frame. Any key would end it, but opening and closing
    /// the chat shows when that has happened.
    #[track_caller]
    pub fn settles(&mut self) -> &mut Terminal {
        self.types("/").draws(FIELD).types("\r").draws_until("closed chat", |screen| !screen.contains(FIELD))
    }

    /// Waits for the program to exit with its terminal still open.
    #[track_caller]
    pub fn exits(&mut self) -> ExitStatus {
        loop {
            match self.chunks.recv_timeout(PATIENCE) {
                Ok(chunk) => self.unread.extend(chunk),
                Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) => panic!("still running on:\n{}", self.screen()),
            }
        }
        self.read_all();
        self.child.wait().unwrap()
    }

    /// Waits until the window has this `title`, and returns how often the bell has rung.
    #[track_caller]
    pub fn is_titled(&mut self, title: &str) -> usize {
        while self.emulator.callbacks().title != title {
            assert!(self.receive(), "the title is {:?}", self.emulator.callbacks().title);
            self.read_all();
        }
        self.emulator.callbacks().bells
    }

    pub fn screen(&self) -> String {
        self.emulator.screen().contents()
    }

    /// The screen, with no spaces at the ends of its rows.
    pub fn snapshot(&self) -> String {
        let rows = self.emulator.screen().rows(0, u16::MAX);
        rows.map(|row| format!("{}\n", row.trim_end())).collect()
    }

    /// Every cell, after its column and row.
    pub fn cells(&self) -> impl Iterator<Item = (u16, u16, &vt100::Cell)> {
        let screen = self.emulator.screen();
        let (rows, cols) = screen.size();
        (0..rows.get())
            .flat_map(move |row| (0..cols.get()).map(move |col| (col, row, screen.cell(row, col).unwrap())))
    }

    /// Whether it is in raw mode, on the alternate screen, and without a cursor.
    pub fn taken_over(&self) -> [bool; 3] {
        let screen = self.emulator.screen();
        [modes(&*self.pty) != self.first_modes, screen.alternate_screen(), screen.hide_cursor()]
    }

    /// Sends a signal, such as `TERM`.
    pub fn signal(&mut self, name: &str) -> &mut Terminal {
        let kill = format!("kill -{name} {}", self.process_id());
        assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        self
    }

    /// Waits until the program has given the terminal back.
    pub fn is_given_back(&mut self) -> &mut Terminal {
        while self.taken_over() != [false; 3] {
            assert!(self.receive(), "still taken over");
            self.read_all();
        }
        self
    }

    pub fn process_id(&self) -> u32 {
        self.child.process_id().unwrap()
    }

    /// Waits for some unread output, and says whether there is any.
    fn receive(&mut self) -> bool {
        if self.unread.is_empty() {
            self.unread.extend(self.chunks.recv_timeout(PATIENCE).unwrap_or_default());
        }
        !self.unread.is_empty()
    }

    fn read_all(&mut self) {
        self.emulator.process(self.unread.make_contiguous());
        self.unread.clear();
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            let _ = self.child.kill();
            let _ = self.child.wait();
        }
    }
}

fn modes(pty: &dyn MasterPty) -> String {
    let termios = pty.get_termios().unwrap();
    format!("{:?}", (termios.input_flags, termios.output_flags, termios.local_flags))
}
