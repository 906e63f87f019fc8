//! The keyboard, alike on every system.

use std::{io, thread};

use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};
use tokio::sync::mpsc;

const KEYS_AHEAD: usize = 256;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Key {
    Char(char),
    Enter,
    Esc,
    Backspace,
    Up,
    Down,
    Left,
    Right,
    PageUp,
    PageDown,
    Home,
    End,
    /// The window has changed size.
    Redraw,
    /// Ctrl-C, or the terminal has closed.
    Quit,
}

pub fn listen() -> io::Result<mpsc::Receiver<Key>> {
    // Crossterm starts to listen for resizes on its first use, which must come before the first frame.
    event::poll(std::time::Duration::ZERO)?;
    let (sender, keys) = mpsc::channel(KEYS_AHEAD);
    #[cfg(unix)]
    quit_on_hangup(sender.clone())?;
    thread::Builder::new().name("keys".into()).spawn(move || {
        while let Ok(event) = event::read() {
            let Some(key) = translate(&event) else { continue };
            if sender.blocking_send(key).is_err() {
                return;
            }
        }
        let _ = sender.blocking_send(Key::Quit);
    })?;
    Ok(keys)
}

/// When a terminal closes with no SIGHUP, crossterm reads it for ever instead of failing.
#[cfg(unix)]
fn quit_on_hangup(sender: mpsc::Sender<Key>) -> io::Result<()> {
    use rustix::event::{PollFd, PollFlags, poll};
    let wait = move || {
        let stdin = io::stdin();
        let mut watched = [PollFd::new(&stdin, PollFlags::HUP)];
        while poll(&mut watched, None) == Err(rustix::io::Errno::INTR) {}
        if watched[0].revents().intersects(PollFlags::HUP | PollFlags::ERR) {
            let _ = sender.blocking_send(Key::Quit);
        }
    };
    thread::Builder::new().name("hangup".into()).spawn(wait).map(drop)
}

fn translate(event: &Event) -> Option<Key> {
    let key = match event {
        Event::Resize(..) => return Some(Key::Redraw),
        // Windows reports releases too.
        Event::Key(key) if key.kind != KeyEventKind::Release => key,
        _ => return None,
    };
    let control = key.modifiers.contains(KeyModifiers::CONTROL);
    let alt = key.modifiers.contains(KeyModifiers::ALT);
    Some(match key.code {
        // Both together are how Windows reports AltGr.
        KeyCode::Char(c) if control == alt && !c.is_control() => Key::Char(c),
        KeyCode::Char('c') if control => Key::Quit,
        KeyCode::Char('j') if control => Key::Enter,
        KeyCode::Char('h') if control => Key::Backspace,
        KeyCode::Enter => Key::Enter,
        KeyCode::Esc => Key::Esc,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Up | KeyCode::BackTab => Key::Up,
        KeyCode::Down | KeyCode::Tab => Key::Down,
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use crossterm::event::KeyEvent;

    use super::*;

    fn key(c: char, modifiers: KeyModifiers, kind: KeyEventKind) -> Option<Key> {
        translate(&Event::Key(KeyEvent::new_with_kind(KeyCode::Char(c), modifiers, kind)))
    }

    #[test]
    fn a_key_counts_once_though_windows_reports_its_release() {
        assert_eq!(key('1', KeyModifiers::NONE, KeyEventKind::Press), Some(Key::Char('1')));
        assert_eq!(key('1', KeyModifiers::NONE, KeyEventKind::Release), None);
    }

    #[test]
    fn altgr_types_its_character_and_is_no_shortcut() {
        let altgr = KeyModifiers::CONTROL | KeyModifiers::ALT;
        assert_eq!(key('/', altgr, KeyEventKind::Press), Some(Key::Char('/')));
        assert_eq!(key('c', altgr, KeyEventKind::Press), Some(Key::Char('c')));
        assert_eq!(key('c', KeyModifiers::CONTROL, KeyEventKind::Press), Some(Key::Quit));
    }
}
