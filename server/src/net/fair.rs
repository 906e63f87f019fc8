//! A reader that lets the other connections have their turn.

use std::io;
use std::pin::Pin;
use std::task::{Context, Poll};

use tokio::io::{AsyncRead, ReadBuf};

const BYTES_A_TURN: usize = 1024;

/// TLS and WebSockets read on by themselves until they have a whole message, which a peer can put off for ever with
/// empty fragments.
#[derive(Debug)]
pub struct Fair<Reader> {
    reader: Reader,
    read_this_turn: usize,
}

impl<Reader> Fair<Reader> {
    pub fn new(reader: Reader) -> Fair<Reader> {
        Fair { reader, read_this_turn: 0 }
    }
}

impl<Reader: AsyncRead + Unpin> AsyncRead for Fair<Reader> {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        if self.read_this_turn >= BYTES_A_TURN {
            self.read_this_turn = 0;
            context.waker().wake_by_ref();
            return Poll::Pending;
        }
        let before = buffer.filled().len();
        let outcome = Pin::new(&mut self.reader).poll_read(context, buffer);
        let count = buffer.filled().len() - before;
        self.read_this_turn = if outcome.is_pending() { 0 } else { self.read_this_turn + count };
        outcome
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;
    use tokio::io::AsyncReadExt;

    use super::*;

    #[test]
    fn a_peer_that_always_has_more_is_read_only_so_far_in_one_turn() {
        let mut flood = Fair::new(tokio::io::repeat(b'\n'));
        for _ in 0..2 {
            let reads = std::iter::from_fn(|| flood.read(&mut [0; 256]).now_or_never()).take(100);
            assert_eq!(reads.map(Result::unwrap).sum::<usize>(), BYTES_A_TURN);
        }
    }
}
