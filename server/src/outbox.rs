//! Lines on their way to one peer.

use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio::net::tcp::OwnedWriteHalf;
use tokio::sync::Notify;

/// A peer that leaves more bytes than this waiting, beyond what the system buffers, has stopped reading.
const MAX_BACKLOG: usize = 256 * 1024;

/// The hub's end. Sending never waits, and dropping it closes the connection once all is sent.
pub struct Outbox(Arc<Shared>);

/// The connection's end, which writes what the socket could not take at once.
pub struct Courier(Arc<Shared>);

/// The peer does not read what it is sent.
pub struct FellBehind;

struct Shared {
    socket: OwnedWriteHalf,
    state: Mutex<State>,
    changed: Notify,
}

#[derive(Default)]
struct State {
    backlog: Vec<u8>,
    closed: bool,
}

pub fn open(socket: OwnedWriteHalf) -> (Outbox, Courier) {
    let shared = Arc::new(Shared { socket, state: Mutex::default(), changed: Notify::new() });
    (Outbox(shared.clone()), Courier(shared))
}

impl Shared {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Outbox {
    pub fn send(&self, lines: &[u8]) -> Result<(), FellBehind> {
        let mut state = self.0.state();
        if state.backlog.len() > MAX_BACKLOG {
            return Err(FellBehind);
        }
        // Nearly always the socket takes it all, and no task has to wake. The courier meets any error again.
        let written = if state.backlog.is_empty() { self.0.socket.try_write(lines).unwrap_or(0) } else { 0 };
        if written < lines.len() {
            state.backlog.extend_from_slice(&lines[written..]);
            self.0.changed.notify_one();
        }
        Ok(())
    }
}

impl Drop for Outbox {
    fn drop(&mut self) {
        self.0.state().closed = true;
        self.0.changed.notify_one();
    }
}

impl Courier {
    /// Writes each backlog as it comes, until the outbox is closed.
    pub async fn deliver_until_closed(&self) -> io::Result<()> {
        while !self.0.state().closed {
            tokio::select! {
                () = self.0.changed.notified() => {}
                // Once flushed, this branch has nothing to do until the next change.
                Err(error) = self.flush() => return Err(error),
            }
        }
        Ok(())
    }

    /// Writes the backlog. It is cancel safe.
    pub async fn flush(&self) -> io::Result<()> {
        while !self.0.state().backlog.is_empty() {
            self.0.socket.writable().await?;
            let mut state = self.0.state();
            match self.0.socket.try_write(&state.backlog) {
                Ok(written) => state.backlog = state.backlog.split_off(written),
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }
}
