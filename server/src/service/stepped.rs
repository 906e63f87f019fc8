//! A server with no socket, no thread and no clock. Each call returns once all that follows from it has happened.

use std::collections::VecDeque;
use std::net::Ipv4Addr;
use std::time::{Duration, Instant};

use batalha_protocol::{LineTooLong, MAX_CLIENT_LINE};

use super::opening::Opening;
use crate::config::Config;
use crate::error::ServerError;
use crate::hub::{Hub, Input, Origin, PeerId};
use crate::net::capacity::Capacity;
use crate::net::read_message;

/// 2026-01-01, at midnight in UTC.
const FIRST_DATE: i64 = 1_767_225_600;
/// The hub is told the date at least this often, or it would think that it had been switched off.
const LONGEST_LEAP: Duration = Duration::from_secs(30 * 60);
/// With a loaded die, the computer's pawns may never reach the finish.
const MOST_COMPUTER_MOVES: usize = 1000;

pub struct SteppedServer {
    config: Config,
    /// `None` if it has failed to start again.
    hub: Option<Hub>,
    start: Instant,
    elapsed: Duration,
    /// By the number of their peer.
    connections: Vec<SteppedConnection>,
}

#[derive(Default)]
pub struct SteppedConnection {
    pub unread: VecDeque<String>,
    pub is_closed: bool,
}

impl SteppedServer {
    pub fn start(config: Config) -> Result<SteppedServer, ServerError> {
        let mut server = SteppedServer {
            config,
            hub: None,
            start: Instant::now(),
            elapsed: Duration::ZERO,
            connections: Vec::new(),
        };
        server.restart()?;
        Ok(server)
    }

    /// Kills it, and starts it again on what it had stored.
    pub fn restart(&mut self) -> Result<(), ServerError> {
        self.hub = None;
        self.connections.fill_with(|| SteppedConnection { unread: VecDeque::new(), is_closed: true });
        let mut opening = Opening::check(&self.config)?;
        let store = opening.open_store()?;
        let capacity = Capacity::of(self.config.max_connections, usize::MAX);
        let (fingerprint, now) = ("0".repeat(64), self.start + self.elapsed);
        self.hub = Some(opening.into_hub(store, capacity, fingerprint, now, self.date())?.0);
        self.catch_up()
    }

    /// Returns the new connection's number.
    pub fn connect(&mut self) -> Result<usize, ServerError> {
        self.connections.push(SteppedConnection::default());
        self.handle(self.connections.len() - 1, Input::Opened(Origin::Network(Ipv4Addr::LOCALHOST.into())))?;
        Ok(self.connections.len() - 1)
    }

    pub fn send(&mut self, connection: usize, line: &str) -> Result<(), ServerError> {
        let bytes = line.strip_prefix('\u{FEFF}').unwrap_or(line).as_bytes();
        if bytes.trim_ascii().is_empty() {
            return Ok(());
        }
        let checked = if line.len() > MAX_CLIENT_LINE { Err(&LineTooLong) } else { Ok(bytes) };
        self.handle(
            connection,
            Input::Line { message: read_message(checked, self.config.require_tls), text: None },
        )
    }

    pub fn close(&mut self, connection: usize) -> Result<(), ServerError> {
        self.handle(connection, Input::Closed)
    }

    pub fn connection(&mut self, number: usize) -> Option<&mut SteppedConnection> {
        self.connections.get_mut(number)
    }

    /// Lets time pass, from one deadline to the next.
    pub fn wait(&mut self, length: Duration) -> Result<(), ServerError> {
        let end = self.elapsed + length;
        while self.elapsed < end {
            let deadline =
                self.hub.as_ref().and_then(Hub::next_deadline).map_or(end, |time| time - self.start);
            self.elapsed = deadline.clamp(self.elapsed, end.min(self.elapsed + LONGEST_LEAP));
            self.catch_up()?;
        }
        Ok(())
    }

    fn date(&self) -> i64 {
        FIRST_DATE + self.elapsed.as_secs().cast_signed()
    }

    fn handle(&mut self, connection: usize, input: Input) -> Result<(), ServerError> {
        if let Some(hub) = &mut self.hub {
            hub.handle(PeerId(connection as u64), input, self.start + self.elapsed);
        }
        self.catch_up()
    }

    /// Does on this thread all that a real server hands to others, and delivers the mail.
    fn catch_up(&mut self) -> Result<(), ServerError> {
        let (now, date) = (self.start + self.elapsed, self.date());
        let Some(hub) = &mut self.hub else { return Ok(()) };
        hub.set_date(date);
        for _ in 0..MOST_COMPUTER_MOVES {
            hub.tick(now);
            if let Some(check) = hub.next_password_check() {
                hub.take_checked_password(check.run(), now);
            } else if let Some(task) = hub.next_analysis() {
                hub.pass_on_analysis(task.run());
            } else if let Some(turn) = hub.next_computer_turn() {
                hub.play_computer_move(turn.decide(), now);
            } else {
                break;
            }
        }
        hub.publish_now();
        loop {
            for (peer, letter) in hub.commit()? {
                let Some(connection) = self.connections.get_mut(peer.0 as usize) else { continue };
                let bytes = letter.lines.pieces().collect::<Vec<_>>().concat();
                connection.unread.extend(String::from_utf8_lossy(&bytes).lines().map(str::to_owned));
                connection.is_closed |= letter.is_last;
            }
            if !hub.has_mail() {
                return Ok(());
            }
        }
    }
}
