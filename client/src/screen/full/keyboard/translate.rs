//! From a terminal's events to keys.

use terminput::{Event, KeyCode, KeyEvent, KeyModifiers};

use crate::screen::widgets::keys::Key;

/// No field takes more.
const LONGEST_PASTE: usize = 4096;

pub fn keys_of(event: Event) -> Vec<Key> {
    match event {
        Event::Key(key) => key_of(key).into_iter().collect(),
        Event::Resize { .. } => vec![Key::Redraw],
        Event::Paste(text) => {
            let lines: Vec<_> = text.split(char::is_control).filter(|line| !line.is_empty()).collect();
            lines.join(" ").chars().take(LONGEST_PASTE).map(Key::Pasted).collect()
        }
        _ => Vec::new(),
    }
}

fn key_of(key: KeyEvent) -> Option<Key> {
    let control = key.modifiers.contains(KeyModifiers::CTRL);
    let alt = key.modifiers.contains(KeyModifiers::ALT);
    Some(match key.code {
        KeyCode::Enter | KeyCode::Backspace if alt => return None,
        // Both together are how Windows reports AltGr.
        KeyCode::Char(c) if control == alt && !c.is_control() => Key::Char(c),
        KeyCode::Char('c') if control => Key::Quit,
        KeyCode::Char('j') if control => Key::Enter,
        KeyCode::Char('h') if control => Key::Backspace,
        KeyCode::Enter => Key::Enter,
        KeyCode::Esc => Key::Esc,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Tab if key.modifiers.contains(KeyModifiers::SHIFT) => Key::Up,
        KeyCode::Up => Key::Up,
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

/// Windows reports a key's release as well as its press, and a letter typed by its Alt code only as a release.
#[cfg(any(windows, test))]
#[derive(Default)]
pub struct Presses(std::collections::HashSet<String>);

#[cfg(any(windows, test))]
impl Presses {
    /// Whether `key` is news, rather than the end of a press that has been counted.
    pub fn counts(&mut self, key: &KeyEvent) -> bool {
        let is_release = key.kind == terminput::KeyEventKind::Release;
        match key.code {
            KeyCode::Char(c) if c.is_alphabetic() && !c.is_ascii() => {
                let letter = c.to_lowercase().to_string();
                if is_release {
                    return !self.0.remove(&letter);
                }
                self.0.insert(letter);
                true
            }
            _ => !is_release,
        }
    }
}

#[cfg(test)]
mod tests {
    use terminput::KeyEventKind::{Press, Release};

    use super::*;

    #[test]
    fn on_windows_a_key_counts_once_and_so_does_an_alt_code() {
        let mut presses = Presses::default();
        let events = [('1', Press), ('1', Release), ('Ç', Press), ('ç', Release), ('ã', Release)];
        let counted = events.map(|(c, kind)| presses.counts(&KeyEvent::new(KeyCode::Char(c)).kind(kind)));
        assert_eq!(counted, [true, false, true, false, true]);
    }

    #[test]
    fn altgr_types_its_character_and_is_no_shortcut() {
        let key = |c, modifiers| key_of(KeyEvent::new(KeyCode::Char(c)).modifiers(modifiers));
        let altgr = KeyModifiers::CTRL | KeyModifiers::ALT;
        assert_eq!(key('/', altgr), Some(Key::Char('/')));
        assert_eq!(key('c', altgr), Some(Key::Char('c')));
        assert_eq!(key('c', KeyModifiers::CTRL), Some(Key::Quit));
    }
}
