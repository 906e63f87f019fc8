use lz4_flex::block::{compress_prepend_size, decompress_size_prepended};
use tokio_util::bytes::Bytes;

/// Logs are most of a server's memory. One that grew by moving would leave holes half its size behind.
const CHUNK: usize = 1024;

/// Every event of a match so far, as sent. Each chunk holds whole lines, and they come in the order of these fields.
#[derive(Default)]
pub struct Log {
    /// What watchers have been given.
    shared: Vec<Bytes>,
    /// Most matches are never watched, and their events compress to a third.
    packed: Vec<Box<[u8]>>,
    last: Vec<u8>,
}

impl Log {
    pub fn push(&mut self, lines: &[u8]) {
        if !self.last.is_empty() && self.last.len() + lines.len() > CHUNK {
            self.packed.push(compress_prepend_size(&self.last).as_slice().into());
            self.last.clear();
            self.last.shrink_to(CHUNK);
        }
        self.last.reserve_exact(lines.len().max(CHUNK.saturating_sub(self.last.len())));
        self.last.extend_from_slice(lines);
    }

    /// All of it, in pieces that any number of peers can be sent with no copy.
    pub fn share(&mut self) -> impl Iterator<Item = Bytes> {
        let mut rest = Vec::new();
        self.add_unshared_to(&mut rest);
        if !rest.is_empty() {
            self.shared.push(rest.into_boxed_slice().into());
            self.packed.clear();
            self.last.clear();
        }
        self.shared.iter().cloned()
    }

    pub fn to_vec(&self) -> Vec<u8> {
        let mut lines = self.shared.concat();
        self.add_unshared_to(&mut lines);
        lines
    }

    fn add_unshared_to(&self, lines: &mut Vec<u8>) {
        for chunk in &self.packed {
            // Unpacking fails only on bytes that were not packed here.
            lines.extend(decompress_size_prepended(chunk).unwrap_or_default());
        }
        lines.extend_from_slice(&self.last);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_of_any_length_come_back_in_order_and_unbroken() {
        let (mut log, mut whole) = (Log::default(), Vec::new());
        for (letter, length) in (b'a'..).zip([0, 10, CHUNK - 12, 0, CHUNK * 3, 500, 600, 5]) {
            let line = [vec![letter; length], vec![b'\n']].concat();
            log.push(&line);
            whole.extend(line);
            assert_eq!(log.to_vec(), whole);
            if length >= 600 {
                assert!(log.share().all(|chunk| chunk.ends_with(b"\n")));
                assert_eq!(log.share().collect::<Vec<_>>().concat(), whole);
            }
        }
    }

    #[test]
    fn a_log_that_nobody_watches_is_kept_small() {
        let mut log = Log::default();
        for turn in 1..=200 {
            log.push(
                format!("{{\"type\":\"turn\",\"number\":{turn},\"seat\":1,\"seq\":{turn}}}\n").as_bytes(),
            );
        }
        let kept = log.packed.concat().len() + log.last.capacity();
        assert!(kept < log.to_vec().len() / 2, "{kept}");
    }
}
