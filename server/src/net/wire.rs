//! Writing through TLS or a WebSocket. As with plain TCP, the hub writes for itself unless it would have to wait.

use std::io;
use std::sync::Arc;

use futures_util::FutureExt;
use tokio::sync::{Mutex, Notify};
use tokio::task::coop::unconstrained;

use super::outbox::Backlog;
use crate::net::lines::Lines;

pub trait Wire: Send + 'static {
    /// Sends `lines` and flushes. It tells how many bytes it has `taken` as it goes, so it can be dropped at any wait.
    fn send(
        &mut self,
        lines: &Lines,
        taken: impl FnMut(usize) + Send,
    ) -> impl Future<Output = io::Result<()>> + Send;
}

/// Lends `wire` to the hub and writes what the hub leaves, until it has closed the connection and all is written.
pub async fn write(wire: &Arc<Mutex<impl Wire>>, backlog: &Backlog) -> io::Result<()> {
    let needs_flush = Arc::new(Notify::new());
    let (hubs_wire, hubs_call) = (wire.clone(), needs_flush.clone());
    backlog.write_at_once(move |lines| write_without_waiting(&hubs_wire, lines, &hubs_call));
    loop {
        tokio::select! {
            biased;
            () = needs_flush.notified() => flush(wire).await?,
            lines = backlog.take() => match lines {
                Some(lines) => wire.lock().await.send(&lines, |count| backlog.mark_written(count)).await?,
                None => return Ok(()),
            },
        }
    }
}

/// Says how many bytes were taken. Some may still be inside the wire, and then its task is asked to flush.
fn write_without_waiting(wire: &Mutex<impl Wire>, lines: &Lines, needs_flush: &Notify) -> usize {
    // The task holds the lock whenever it waits for the socket, so this never takes its wake-up away.
    let Ok(mut wire) = wire.try_lock() else { return 0 };
    let mut taken = 0;
    // Tokio would otherwise make the hub wait after every 128 writes.
    let sending = unconstrained(wire.send(lines, |count| taken += count));
    if !matches!(sending.now_or_never(), Some(Ok(()))) {
        needs_flush.notify_one();
    }
    taken
}

async fn flush(wire: &Mutex<impl Wire>) -> io::Result<()> {
    wire.lock().await.send(&Lines::default(), |_| {}).await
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
