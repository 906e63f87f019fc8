//! The one task that owns the hub: it feeds it all that is waiting, commits, and then sends what came out.

use std::pin::pin;
use std::sync::Arc;
use std::time::{Duration, Instant};

use batalha_protocol::{ErrorCode, Refusal, ServerMessage, to_line};
use rustc_hash::{FxHashMap, FxHashSet};
use tokio::net::TcpListener;
use tokio::sync::{mpsc, oneshot, watch};
use tokio::task::yield_now;
use tokio_util::bytes::Bytes;
use tokio_util::sync::CancellationToken;

use crate::error::ServerError;
use crate::host::invitation::Invitation;
use crate::hub::{Analysed, Hub, Input, PeerId};
use crate::net::capacity::Capacity;
use crate::net::invited::{self, Entrance};
use crate::net::lines::Lines;
use crate::net::outbox::{FellBehind, Outbox};
use crate::net::{Port, listener, renewal};
use crate::service::clock::{Clock, HEARTBEAT};
use crate::service::report::{Report, Reporter};

/// The most turns that the computer is given at once. The others wait in the hub, and go with their matches.
const MOST_COMPUTER_TURNS: usize = 32;
/// The most times that a commit waits for more. New connections could otherwise put it off for ever.
const MOST_GATHERINGS: usize = 8;
/// Setting the timer costs something, so it is left alone unless it would be later than this.
const TIMER_SLACK: Duration = Duration::from_millis(2);

struct Service {
    hub: Hub,
    clock: Clock,
    outboxes: FxHashMap<PeerId, Outbox>,
    lagging: FxHashSet<PeerId>,
    /// Where the door for the invited learns which secret is good.
    invitation: Option<watch::Sender<Invitation>>,
    /// Where the computer's moves come back.
    reporter: Reporter,
    /// How many turns the computer has been given, and has yet to answer.
    computer_turns: usize,
    /// One for each line whose reply has yet to be sent.
    unanswered: Vec<(PeerId, oneshot::Sender<()>)>,
    /// Those who have asked for `/health`, and wait for the next commit.
    health_checks: Vec<oneshot::Sender<()>>,
}

/// Serves until `stop` is cancelled. `clock` is the one that gave the hub its first time.
pub async fn run(
    hub: Hub,
    clock: Clock,
    socket: std::net::TcpListener,
    capacity: Capacity,
    port: Port,
    entrance: Option<Entrance>,
    stop: CancellationToken,
) -> Result<(), ServerError> {
    let (reporter, reports) = mpsc::unbounded_channel();
    let (socket, port) = (TcpListener::from_std(socket)?, Arc::new(port));
    tracing::info!(address = %socket.local_addr()?, "listening");
    tokio::spawn(renewal::follow(port.clone(), reporter.clone()));
    let listener = tokio::spawn(listener::accept(socket, capacity, reporter.clone(), port.clone()));
    let invitation = entrance.as_ref().map(|entrance| entrance.invitation.clone());
    let inviting = entrance.map(|entrance| {
        let accepting = invited::accept(entrance, capacity, reporter.clone(), port);
        // A server that cannot let its friends in stops, and says why.
        let stop_at_the_end = stop.clone().drop_guard();
        tokio::spawn(async move {
            let _guard = stop_at_the_end;
            accepting.await
        })
    });
    let outboxes = FxHashMap::default();
    let mut service = Service {
        hub,
        clock,
        outboxes,
        lagging: FxHashSet::default(),
        invitation,
        reporter,
        computer_turns: 0,
        unanswered: Vec::new(),
        health_checks: Vec::new(),
    };
    let outcome = match service.serve(reports, &stop).await {
        // The commit was waiting for another program, and the stop called it off.
        Err(_) if stop.is_cancelled() => Ok(()),
        outcome => outcome,
    };
    tracing::info!("stopping");
    service.dismiss_all(match &outcome {
        Err(ServerError::Storage(cause)) => {
            ErrorCode::ShuttingDown.because(format!("its database failed: {cause}"))
        }
        _ => ErrorCode::ShuttingDown.into(),
    });
    listener.await.map_err(std::io::Error::from)?;
    if let Some(inviting) = inviting {
        inviting.await.map_err(std::io::Error::from)??;
    }
    outcome
}

impl Service {
    async fn serve(
        &mut self,
        mut reports: mpsc::UnboundedReceiver<Report>,
        stop: &CancellationToken,
    ) -> Result<(), ServerError> {
        let mut first = None;
        let mut timer = pin!(tokio::time::sleep(HEARTBEAT));
        let mut stopped = pin!(stop.cancelled());
        loop {
            self.handle_all(first, &mut reports);
            // A sync costs the same for one move as for thousands, so every connection gets its turn before one.
            for _ in 0..MOST_GATHERINGS {
                if !self.hub.needs_sync() {
                    break;
                }
                yield_now().await;
                if reports.is_empty() {
                    break;
                }
                self.handle_all(None, &mut reports);
            }
            let now = self.clock.read(Instant::now());
            self.hub.tick(now);
            let start = Instant::now();
            self.deliver(now)?;
            // Watchers get as long again as the players took, so that a slow disk does not starve them.
            let watchers_until = Instant::now() + start.elapsed();
            while self.hub.has_mail() && Instant::now() < watchers_until {
                self.deliver(now)?;
                // A reply lets a watcher's next line in, and reading that comes out of their time too.
                yield_now().await;
            }
            self.ask_computer();
            self.ask_analyst();
            self.check_password();
            self.hub.tidy();

            if timer.is_elapsed() {
                self.look_at_laggers(now);
            }
            let until_deadline =
                self.hub.next_deadline().map_or(HEARTBEAT, |time| time.saturating_duration_since(now));
            let wake_at = tokio::time::Instant::from(start + until_deadline.min(HEARTBEAT));
            if timer.is_elapsed() || wake_at + TIMER_SLACK < timer.deadline() {
                timer.as_mut().reset(wake_at);
            }
            first = tokio::select! {
                biased;
                () = &mut stopped => return Ok(()),
                report = reports.recv() => report,
                () = &mut timer => None,
                // More watchers are waiting, and get their slice once the sockets have been looked at.
                () = yield_now(), if self.hub.has_mail() => None,
            };
        }
    }

    /// The `rest` cannot keep it going, since the connections' tasks run on this thread too.
    fn handle_all(&mut self, first: Option<Report>, rest: &mut mpsc::UnboundedReceiver<Report>) {
        self.hub.set_date(jiff::Timestamp::now().as_second());
        for report in first.into_iter().chain(std::iter::from_fn(|| rest.try_recv().ok())) {
            // Read each time, because any line may have had to wait for the database.
            let now = self.clock.read(Instant::now());
            match report {
                Report::Opened(peer, from, outbox) => {
                    self.outboxes.insert(peer, outbox);
                    self.hub.handle(peer, Input::Opened(from), now);
                }
                Report::Line(peer, input, answering) => {
                    self.hub.handle(peer, input, now);
                    self.unanswered.push((peer, answering));
                }
                Report::Input(peer, input) => self.hub.handle(peer, input, now),
                Report::HealthAsked(reply) => {
                    self.health_checks.extend(self.hub.check_health().then_some(reply))
                }
                Report::MetricsAsked { key, from, reply } => {
                    drop(reply.send(self.hub.status_for(&key, from)))
                }
                Report::PageRefused { from, host, why } => self.hub.log_refused_page(from, &host, why),
                Report::Renewed(fingerprint) => self.hub.set_fingerprint(fingerprint),
                Report::ComputerMoved(computer_move) => {
                    self.computer_turns -= 1;
                    self.hub.play_computer_move(computer_move, now);
                }
                Report::PasswordChecked(checked) => self.hub.take_checked_password(checked, now),
                Report::Analysed(analysed) => self.hub.pass_on_analysis(analysed),
            }
        }
    }

    /// Commits, and sends the hub's mail.
    fn deliver(&mut self, now: Instant) -> Result<(), ServerError> {
        let mut inputs = Vec::new();
        for (peer, letter) in self.hub.commit()? {
            let Some(outbox) = self.outboxes.get(&peer) else { continue };
            let outcome = outbox.send(letter.lines);
            if letter.is_last || outcome.is_err() {
                self.outboxes.remove(&peer);
            }
            match outcome {
                Err(FellBehind) => inputs.push((peer, Input::FellBehind)),
                Ok(true) if self.lagging.insert(peer) => inputs.push((peer, Input::Lagging(true))),
                Ok(_) => {}
            }
        }
        self.health_checks.drain(..).for_each(|reply| _ = reply.send(()));
        if let (Some(known), Some(good)) = (&self.invitation, self.hub.invitation())
            && known.borrow().secret != good.secret
        {
            known.send_replace(good.clone());
        }
        self.unanswered.retain(|&(peer, _)| self.hub.owes_reply(peer));
        // What the others are told of this goes with the next delivery.
        for (peer, input) in inputs {
            self.hub.handle(peer, input, now);
        }
        Ok(())
    }

    fn look_at_laggers(&mut self, now: Instant) {
        let has_caught_up = |peer: &PeerId| self.outboxes.get(peer).is_none_or(Outbox::has_caught_up);
        for peer in self.lagging.extract_if(has_caught_up) {
            self.hub.handle(peer, Input::Lagging(false), now);
        }
    }

    /// The computer thinks on other threads, so nobody waits for it but its own opponent.
    fn ask_computer(&mut self) {
        while self.computer_turns < MOST_COMPUTER_TURNS
            && let Some(turn) = self.hub.next_computer_turn()
        {
            self.computer_turns += 1;
            let reporter = self.reporter.clone();
            tokio::task::spawn_blocking(move || {
                // If the server has stopped, its next start asks again.
                let _ = reporter.send(Report::ComputerMoved(turn.decide()));
            });
        }
    }

    /// An analysis costs as much as many moves, so it has a thread of its own, where no move of the computer waits behind it.
    fn ask_analyst(&mut self) {
        let Some(task) = self.hub.next_analysis() else { return };
        let (id, reporter) = (task.info.id, self.reporter.clone());
        if std::thread::Builder::new()
            .spawn(move || drop(reporter.send(Report::Analysed(task.run()))))
            .is_err()
        {
            self.hub.pass_on_analysis(Analysed { id, line: None });
        }
    }

    fn check_password(&mut self) {
        if let Some(check) = self.hub.next_password_check() {
            let reporter = self.reporter.clone();
            tokio::task::spawn_blocking(move || drop(reporter.send(Report::PasswordChecked(check.run()))));
        }
    }

    fn dismiss_all(self, reason: Refusal) {
        let line = Bytes::from(to_line(&ServerMessage::Error(reason)));
        for outbox in self.outboxes.into_values() {
            let mut lines = Lines::default();
            lines.push_shared(line.clone());
            let _ = outbox.send(lines);
        }
    }
}
