//! The one task that owns the hub: it feeds it a batch of inputs, commits, and then sends what came out.

use std::time::{Duration, Instant};

use batalha_protocol::{ErrorCode, Refusal, ServerMessage, to_line};
use rustc_hash::FxHashMap;
use tokio::net::TcpListener;
use tokio::sync::{mpsc, oneshot};

use crate::error::ServerError;
use crate::hub::{Hub, Input, PeerId};
use crate::net::listener;
use crate::net::outbox::Outbox;
use crate::report::Report;

/// The most inputs that wait for the hub, and so the most in one batch.
const BATCH: usize = 1024;
/// The most turns that the computer is given at once. The others wait in the hub, and go with their matches.
const MOST_COMPUTER_TURNS: usize = 32;
/// When to wake with no deadline pending. Any long time would do.
const IDLE: Duration = Duration::from_secs(24 * 60 * 60);

struct Service {
    hub: Hub,
    outboxes: FxHashMap<PeerId, Outbox>,
    /// Where the computer's moves come back.
    reports: mpsc::Sender<Report>,
    /// How many turns the computer has been given, and has yet to answer.
    computer_turns: usize,
}

/// Serves until the sender of `stop` is dropped.
pub async fn run(
    hub: Hub,
    socket: std::net::TcpListener,
    capacity: usize,
    stop: oneshot::Receiver<()>,
) -> Result<(), ServerError> {
    let (sender, reports) = mpsc::channel(BATCH);
    let listener = tokio::spawn(listener::accept(TcpListener::from_std(socket)?, capacity, sender.clone()));
    let mut service = Service { hub, outboxes: FxHashMap::default(), reports: sender, computer_turns: 0 };
    let outcome = service.serve(reports, stop).await;
    tracing::info!("stopping");
    service.dismiss_all(match &outcome {
        Err(ServerError::Storage(cause)) => {
            ErrorCode::ShuttingDown.because(format!("its database failed: {cause}"))
        }
        _ => ErrorCode::ShuttingDown.into(),
    });
    listener.await.map_err(std::io::Error::from)?;
    outcome
}

impl Service {
    async fn serve(
        &mut self,
        mut reports: mpsc::Receiver<Report>,
        mut stop: oneshot::Receiver<()>,
    ) -> Result<(), ServerError> {
        let mut batch = Vec::new();
        let mut deadline = None;
        let mut timer = std::pin::pin!(tokio::time::sleep(IDLE));
        loop {
            self.step(&mut batch, Instant::now())?;
            self.ask_computer();
            if deadline != self.hub.next_deadline() || timer.is_elapsed() {
                deadline = self.hub.next_deadline();
                timer.as_mut().reset(deadline.unwrap_or_else(|| Instant::now() + IDLE).into());
            }
            tokio::select! {
                biased;
                _ = &mut stop => return Ok(()),
                1.. = reports.recv_many(&mut batch, BATCH) => {}
                () = &mut timer => {}
            }
        }
    }

    fn step(&mut self, batch: &mut Vec<Report>, now: Instant) -> Result<(), ServerError> {
        for report in batch.drain(..) {
            match report {
                Report::Opened(peer, outbox) => {
                    self.outboxes.insert(peer, outbox);
                    self.hub.handle(peer, Input::Opened, now);
                }
                Report::Input(peer, input) => self.hub.handle(peer, input, now),
                Report::ComputerMoved(computer_move) => {
                    self.computer_turns -= 1;
                    self.hub.play_computer_move(computer_move, now);
                }
            }
        }
        self.hub.tick(now);
        // Dropping a peer that fell behind is news for others, and so makes more to send.
        loop {
            let behind = self.deliver()?;
            if behind.is_empty() {
                return Ok(());
            }
            for peer in behind {
                tracing::info!(?peer, "dropped a peer that stopped reading");
                self.hub.handle(peer, Input::Closed, now);
            }
        }
    }

    /// The computer thinks on other threads, so nobody waits for it but its own opponent.
    fn ask_computer(&mut self) {
        while self.computer_turns < MOST_COMPUTER_TURNS
            && let Some(turn) = self.hub.next_computer_turn()
        {
            self.computer_turns += 1;
            let reports = self.reports.clone();
            tokio::task::spawn_blocking(move || {
                // If the server has stopped, its next start asks again.
                let _ = reports.blocking_send(Report::ComputerMoved(turn.decide()));
            });
        }
    }

    /// Commits, sends the hub's mail, and returns the peers that fell behind.
    fn deliver(&mut self) -> Result<Vec<PeerId>, ServerError> {
        let mut behind = Vec::new();
        for (peer, letter) in self.hub.commit()? {
            let sent = self.outboxes.get(&peer).map(|outbox| outbox.send(&letter.lines));
            if letter.is_last {
                self.outboxes.remove(&peer);
            } else if let Some(Err(_)) = sent {
                behind.push(peer);
            }
        }
        Ok(behind)
    }

    fn dismiss_all(self, reason: Refusal) {
        let line = to_line(&ServerMessage::Error(reason));
        for outbox in self.outboxes.into_values() {
            let _ = outbox.send(line.as_bytes());
        }
    }
}
