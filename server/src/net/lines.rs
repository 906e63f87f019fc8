use std::collections::VecDeque;

use tokio_util::bytes::{Buf, Bytes};

/// Bytes on their way to one peer. What many peers get is shared among them, and never copied for each.
#[derive(Default)]
pub struct Lines {
    shared: VecDeque<Bytes>,
    shared_len: usize,
    /// What comes after those, for this peer alone.
    pub own: Vec<u8>,
}

impl Lines {
    pub fn len(&self) -> usize {
        self.shared_len + self.own.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn push_shared(&mut self, bytes: Bytes) {
        if bytes.is_empty() {
            return;
        }
        if !self.own.is_empty() {
            // Boxed first, which gives back the room that it had to grow.
            let own = Bytes::from(std::mem::take(&mut self.own).into_boxed_slice());
            self.push_shared(own);
        }
        self.shared_len += bytes.len();
        self.shared.push_back(bytes);
    }

    pub fn append(&mut self, more: Lines) {
        for bytes in more.shared {
            self.push_shared(bytes);
        }
        self.own.extend_from_slice(&more.own);
    }

    /// The bytes in order, in as many pieces as they are kept.
    pub fn pieces(&self) -> impl Iterator<Item = &[u8]> {
        self.shared.iter().map(Bytes::as_ref).chain([self.own.as_slice()])
    }

    /// Drops the first `count` bytes, once they have been written.
    pub fn advance(&mut self, mut count: usize) {
        while count > 0
            && let Some(first) = self.shared.front_mut()
        {
            let taken = count.min(first.len());
            first.advance(taken);
            count -= taken;
            self.shared_len -= taken;
            if first.is_empty() {
                self.shared.pop_front();
            }
        }
        self.own.drain(..count);
    }

    #[cfg(test)]
    pub fn text(&self) -> String {
        String::from_utf8(self.pieces().collect::<Vec<_>>().concat()).unwrap()
    }
}

impl From<Vec<u8>> for Lines {
    fn from(own: Vec<u8>) -> Lines {
        Lines { own, ..Lines::default() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn own_and_shared_bytes_keep_their_order_wherever_a_write_stops() {
        for written in 0..=8 {
            let mut lines = Lines::from(b"ab".to_vec());
            lines.push_shared("cd".into());
            let mut more = Lines::default();
            more.push_shared("ef".into());
            more.own.extend(b"gh");
            lines.append(more);
            lines.advance(written);
            assert_eq!((lines.text().as_str(), lines.len()), (&"abcdefgh"[written..], 8 - written));
        }
    }
}
