//! Writing through TLS or a WebSocket. As with plain TCP, the hub writes for itself unless it would have to wait.

use std::io;
use std::sync::Arc;

use futures_util::FutureExt;
use tokio::sync::{Mutex, Notify};
use tokio::task::coop::unconstrained;

use super::outbox::Backlog;
use crate::lines::Lines;

pub trait Wire: Send + 'static {
    /// Sends `lines` and flushes. It counts the bytes that it has `taken` as it goes, so it can be dropped at any wait.
    fn send(&mut self, lines: &Lines, taken: &mut usize) -> impl Future<Output = io::Result<()>> + Send;
}

/// Lends `wire` to the hub and writes what the hub leaves, until it has closed the connection and all is written.
pub async fn write(wire: &Arc<Mutex<impl Wire>>, backlog: &Backlog) -> io::Result<()> {
    let needs_flush = Arc::new(Notify::new());
    let (hubs_wire, hubs_call) = (wire.clone(), needs_flush.clone());
    backlog.write_at_once(move |lines| {
        let Ok(mut wire) = hubs_wire.try_lock() else { return 0 };
        let mut taken = 0;
        // Tokio would otherwise make the hub wait after every 128 writes.
        if !matches!(unconstrained(wire.send(lines, &mut taken)).now_or_never(), Some(Ok(()))) {
            hubs_call.notify_one();
        }
        taken
    });
    loop {
        let lines = tokio::select! {
            biased;
            () = needs_flush.notified() => Some(Lines::default()),
            lines = backlog.take() => lines,
        };
        let Some(lines) = lines else { return Ok(()) };
        wire.lock().await.send(&lines, &mut 0).await?;
        backlog.mark_written(lines.len());
    }
}

/// Has the wire back from the hub, once `write` has ended.
pub fn take_back<W>(wire: Arc<Mutex<W>>, backlog: &Backlog) -> Option<W> {
    backlog.stop_writing_at_once();
    Arc::into_inner(wire).map(Mutex::into_inner)
}

#[cfg(test)]
mod tests {
    use tokio::io::{AsyncReadExt, BufWriter};

    use super::*;
    use crate::net::outbox;

    #[tokio::test(start_paused = true)]
    async fn what_the_hub_could_not_finish_comes_whole_and_in_order() {
        // The first fits the buffer, so that only a flush is left; the second does not.
        for length in [40, 400] {
            let ((mut peer, socket), (outbox, backlog)) = (tokio::io::duplex(16), outbox::open(|_| 0));
            let wire = Arc::new(Mutex::new(tokio::io::split(BufWriter::with_capacity(64, socket)).1));
            let exchange = async {
                for letter in [b'a', b'b'] {
                    assert!(outbox.send(vec![letter; length].into()).is_ok());
                    let mut read = vec![0; length];
                    peer.read_exact(&mut read).await.unwrap();
                    assert_eq!(read, vec![letter; length]);
                }
                drop(outbox);
            };
            let both = async { tokio::join!(biased; write(&wire, &backlog), exchange) };
            tokio::time::timeout(outbox::LINGER, both).await.unwrap().0.unwrap();
        }
    }
}
