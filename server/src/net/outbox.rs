//! Lines on their way to one peer, over any transport.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::sync::Notify;

use crate::net::lines::Lines;

/// A peer that leaves more bytes than this waiting, beyond what the system buffers, has stopped reading.
pub const MAX_BACKLOG: usize = 256 * 1024;
/// One that leaves this many is lagging, and is spared the news that it can be told later.
const LAG: usize = 32 * 1024;
/// How long a closing peer has to take its last lines.
pub const LINGER: Duration = Duration::from_secs(2);

/// The hub's end. Sending never waits, and dropping it closes the connection once all is sent.
pub struct Outbox(Arc<Shared>);

/// Writes as many bytes as the transport takes without waiting, and says how many.
type WriteNow = dyn Fn(&Lines) -> usize + Send + Sync;

/// The connection's end: the lines that could not be written at once.
pub struct Backlog(Arc<Shared>);

/// The peer does not read what it is sent.
pub struct FellBehind;

#[derive(Default)]
struct Shared {
    state: Mutex<State>,
    changed: Notify,
    written: Notify,
    closed: Notify,
}

#[derive(Default)]
struct State {
    write_now: Option<Box<WriteNow>>,
    waiting: Lines,
    /// The bytes that wait, and those that the connection has taken but not yet written.
    unwritten: usize,
    is_closed: bool,
}

pub fn open(write_now: impl Fn(&Lines) -> usize + Send + Sync + 'static) -> (Outbox, Backlog) {
    let backlog = Backlog(Arc::default());
    backlog.write_at_once(write_now);
    (Outbox(backlog.0.clone()), backlog)
}

impl Shared {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Outbox {
    pub fn has_caught_up(&self) -> bool {
        self.0.state().unwritten == 0
    }

    /// Says whether the peer is lagging now.
    pub fn send(&self, mut lines: Lines) -> Result<bool, FellBehind> {
        let mut state = self.0.state();
        if state.unwritten > MAX_BACKLOG {
            return Err(FellBehind);
        }
        // A socket nearly always takes it all, and then no task has to wake.
        let written = match &state.write_now {
            Some(write_now) if state.unwritten == 0 && !lines.is_empty() => write_now(&lines),
            _ => 0,
        };
        if written < lines.len() {
            lines.advance(written);
            state.unwritten += lines.len();
            state.waiting.append(lines);
            self.0.changed.notify_one();
        }
        Ok(state.unwritten > LAG)
    }
}

impl Drop for Outbox {
    fn drop(&mut self) {
        self.0.state().is_closed = true;
        self.0.changed.notify_one();
        self.0.closed.notify_one();
    }
}

impl Backlog {
    /// For a connection that has turned out to need more than bare lines.
    pub fn write_at_once(&self, write_now: impl Fn(&Lines) -> usize + Send + Sync + 'static) {
        self.0.state().write_now = Some(Box::new(write_now));
    }

    /// From now on, all lines come through `take`.
    pub fn stop_writing_at_once(&self) {
        self.0.state().write_now = None;
    }

    /// Waits for bytes to write. Gives `None` once the outbox is closed and empty.
    pub async fn take(&self) -> Option<Lines> {
        loop {
            {
                let mut state = self.0.state();
                if !state.waiting.is_empty() {
                    return Some(std::mem::take(&mut state.waiting));
                }
                if state.is_closed {
                    return None;
                }
            }
            self.0.changed.notified().await;
        }
    }

    /// Notes that `count` of the bytes taken have been written.
    pub fn mark_written(&self, count: usize) {
        self.0.state().unwritten -= count;
        self.0.written.notify_one();
    }

    pub fn is_closed(&self) -> bool {
        self.0.state().is_closed
    }

    /// Whether the next lines would drop the peer.
    pub fn is_over_limit(&self) -> bool {
        let state = self.0.state();
        state.unwritten > MAX_BACKLOG && !state.is_closed
    }

    pub async fn within_limit(&self) {
        while self.is_over_limit() {
            self.0.written.notified().await;
        }
    }

    pub async fn until_written(&self) {
        while self.0.state().unwritten > 0 {
            self.0.written.notified().await;
        }
    }

    /// Waits until the hub has closed the outbox, and the peer has had its time to take the last lines.
    pub async fn out_of_time(&self) {
        // An earlier call may have used the notice up.
        if !self.is_closed() {
            self.0.closed.notified().await;
        }
        // Boxed, so that every connection does not carry room for it all its life.
        Box::pin(tokio::time::sleep(LINGER)).await;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(text: &str) -> Lines {
        text.as_bytes().to_vec().into()
    }

    #[tokio::test]
    async fn a_transport_that_never_writes_at_once_gets_every_line_in_order() {
        let (outbox, backlog) = open(|_| 0);
        assert!(outbox.send(lines("one\n")).is_ok() && outbox.send(lines("two\n")).is_ok());
        drop(outbox);
        assert_eq!(backlog.take().await.unwrap().text(), "one\ntwo\n");
        assert!(backlog.take().await.is_none());
    }

    #[tokio::test(start_paused = true)]
    async fn time_runs_out_for_every_caller() {
        let (outbox, backlog) = open(|_| 0);
        drop(outbox);
        for _ in 0..2 {
            assert!(tokio::time::timeout(LINGER * 2, backlog.out_of_time()).await.is_ok());
        }
    }

    #[tokio::test]
    async fn nothing_overtakes_bytes_that_are_still_being_written() {
        let (outbox, backlog) = open(|lines| lines.len().min(4));
        assert!(outbox.send(lines("first\n")).is_ok());
        assert_eq!(backlog.take().await.unwrap().text(), "t\n");
        assert!(outbox.send(lines("two\n")).is_ok());
        assert_eq!(backlog.take().await.unwrap().text(), "two\n");
    }

    #[tokio::test]
    async fn bytes_count_against_a_peer_until_they_are_written() {
        let (outbox, backlog) = open(|_| 0);
        assert!(outbox.send(lines(&"x".repeat(MAX_BACKLOG + 1))).is_ok());
        let taken = backlog.take().await.unwrap();
        assert!(outbox.send(lines("more\n")).is_err());
        backlog.mark_written(taken.len());
        assert!(outbox.send(lines("more\n")).is_ok());
    }
}
