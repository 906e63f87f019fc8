//! Lines on a byte stream.

use std::io;

use serde::Serialize;
use tokio_util::bytes::BytesMut;
use tokio_util::codec::Decoder;

/// Room for one move.
const USUAL_LINE: usize = 64;
const BOM: &[u8] = "\u{FEFF}".as_bytes();

/// A message as it goes on the wire, with its `\n`.
pub fn to_line(message: &impl Serialize) -> String {
    let mut line = Vec::new();
    write_line(&mut line, message);
    String::from_utf8(line).unwrap_or_default()
}

/// Adds a message to `lines`, as [`to_line`] gives it.
pub fn write_line(lines: &mut Vec<u8>, message: &impl Serialize) {
    // Only a map whose keys are not strings can fail, and no message has one.
    let _ = serde_json::to_writer(&mut *lines, message);
    lines.push(b'\n');
}

/// A line was longer than its codec's limit.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("the line is too long")]
pub struct LineTooLong;

/// Splits a stream into lines, dropping their endings and a leading BOM.
///
/// A long line is an item rather than an error, because after an error a framed stream ends as if the peer had
/// left. It is the last item: what follows is discarded.
#[derive(Debug)]
pub struct LineCodec {
    limit: usize,
    /// How much of the buffer is known to hold no `\n`.
    searched: usize,
    overflowed: bool,
}

impl LineCodec {
    /// A codec for lines of at most `limit` bytes, without their endings.
    pub fn new(limit: usize) -> LineCodec {
        LineCodec { limit, searched: 0, overflowed: false }
    }

    fn overflow(&mut self) -> Option<Result<BytesMut, LineTooLong>> {
        self.overflowed = true;
        Some(Err(LineTooLong))
    }
}

impl Decoder for LineCodec {
    type Item = Result<BytesMut, LineTooLong>;
    type Error = io::Error;

    fn decode(&mut self, buffer: &mut BytesMut) -> io::Result<Option<Self::Item>> {
        if self.overflowed {
            buffer.clear();
            return Ok(None);
        }
        if let Some(offset) = buffer.iter().skip(self.searched).position(|&byte| byte == b'\n') {
            let mut line = buffer.split_to(self.searched + offset + 1);
            self.searched = 0;
            line.truncate(without_ending(&line).len());
            if line.len() > self.limit {
                return Ok(self.overflow());
            }
            if line.starts_with(BOM) {
                line = line.split_off(BOM.len());
            }
            return Ok(Some(Ok(line)));
        }
        self.searched = buffer.len();
        // A nearly full buffer would take the next line in two reads.
        buffer.reserve(USUAL_LINE);
        if without_ending(buffer).len() > self.limit {
            return Ok(self.overflow());
        }
        Ok(None)
    }

    fn decode_eof(&mut self, buffer: &mut BytesMut) -> io::Result<Option<Self::Item>> {
        if !buffer.is_empty() && !buffer.ends_with(b"\n") {
            buffer.extend_from_slice(b"\n");
        }
        self.decode(buffer)
    }
}

fn without_ending(line: &[u8]) -> &[u8] {
    let line = line.strip_suffix(b"\n").unwrap_or(line);
    line.strip_suffix(b"\r").unwrap_or(line)
}
