use tokio_util::bytes::Bytes;

/// Logs are most of a server's memory. One that grew by moving would leave holes half its size behind.
const CHUNK: usize = 1024;

/// Every event of a match so far, as sent. Each chunk holds whole lines.
#[derive(Default)]
pub struct Log {
    full: Vec<Bytes>,
    last: Vec<u8>,
}

impl Log {
    pub fn push(&mut self, lines: &[u8]) {
        if self.last.len() + lines.len() > self.last.capacity() {
            self.close_chunk();
            self.last.reserve_exact(CHUNK.max(lines.len()));
        }
        self.last.extend_from_slice(lines);
    }

    /// All of it, in pieces that any number of peers can be sent with no copy.
    pub fn share(&mut self) -> impl Iterator<Item = Bytes> {
        self.close_chunk();
        self.full.iter().cloned()
    }

    pub fn to_vec(&self) -> Vec<u8> {
        let chunks: Vec<&[u8]> = self.full.iter().map(Bytes::as_ref).chain([self.last.as_slice()]).collect();
        chunks.concat()
    }

    fn close_chunk(&mut self) {
        if !self.last.is_empty() {
            self.full.push(std::mem::take(&mut self.last).into_boxed_slice().into());
        }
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
}
