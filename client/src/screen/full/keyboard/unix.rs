//! Keys from a terminal's bytes. Crossterm's own reader would drop those that are not UTF-8 without a word.

use std::io::{self, Read};

use encoding_rs::{Decoder, UTF_8};
use terminput::Event;

use super::translate::keys_of;
use crate::screen::widgets::keys::Key;

const ESC: char = '\x1b';
/// Past this, the middle of a paste is dropped.
const MOST_PENDING: usize = 32 * 1024;

pub struct Reader {
    decoder: Decoder,
    /// The start of an escape sequence, or of a paste.
    pending: String,
}

impl Default for Reader {
    fn default() -> Reader {
        Reader { decoder: UTF_8.new_decoder_without_bom_handling(), pending: String::new() }
    }
}

impl Reader {
    /// The keys that arrive together. Gives `None` once the terminal has closed.
    pub fn next_burst(&mut self) -> Option<Vec<Key>> {
        let mut bytes = [0; 8192];
        match io::stdin().read(&mut bytes) {
            Ok(length @ 1..) => Some(self.keys_in(&bytes[..length])),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => Some(Vec::new()),
            _ => None,
        }
    }

    fn keys_in(&mut self, bytes: &[u8]) -> Vec<Key> {
        // What is not UTF-8 becomes U+FFFD, of three bytes, which every field refuses.
        let mut text = String::with_capacity((bytes.len() + 4) * 3);
        let _ = self.decoder.decode_to_string(bytes, &mut text, false);
        let (mut keys, mut rest) = (Vec::new(), text.chars().peekable());
        while let Some(c) = rest.next() {
            self.pending.push(c);
            let begins_sequence = c == ESC && rest.peek().is_some_and(|&next| next != ESC);
            if !begins_sequence && let Some(event) = Event::parse_from(self.pending.as_bytes()).transpose() {
                keys.extend(event.map(keys_of).unwrap_or_default());
                self.pending.clear();
            }
        }
        if self.pending.len() > MOST_PENDING {
            // The last few stay, since the mark that ends the paste may have begun.
            let end = self.pending.floor_char_boundary(self.pending.len() - 8);
            self.pending.drain(self.pending.floor_char_boundary(MOST_PENDING / 2)..end);
        }
        keys
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_character_or_a_paste_may_arrive_in_pieces() {
        let mut reader = Reader::default();
        assert_eq!(
            reader.keys_in(b"\x1b[A\x1b\x1b31\xC3"),
            [Key::Up, Key::Esc, Key::Char('1')],
            "Alt-3 is no key"
        );
        assert_eq!(reader.keys_in(b"\xA3\x1b[200~1\r\n"), [Key::Char('ã')]);
        assert_eq!(reader.keys_in(b"2\x1b"), []);
        assert_eq!(
            reader.keys_in(b"[201~\r"),
            [Key::Pasted('1'), Key::Pasted(' '), Key::Pasted('2'), Key::Enter]
        );
    }

    #[test]
    fn a_huge_paste_is_cut_and_still_ends() {
        let mut reader = Reader::default();
        reader.keys_in(b"\x1b[200~");
        for _ in 0..100 {
            assert_eq!(reader.keys_in("é1\r".repeat(2000).as_bytes()), []);
        }
        assert!(reader.pending.len() <= MOST_PENDING);
        let keys = reader.keys_in(b"\x1b[201~q");
        assert_eq!((keys.len(), keys[4096]), (4097, Key::Char('q')));
    }
}
