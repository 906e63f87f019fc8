use std::time::{Duration, Instant};

use super::alarms::{Alarm, Alarms};
use super::connections::Connections;
use super::mail::Mail;
use super::peer::PeerId;
use super::tally::Tally;
use crate::config::Config;
use crate::net::capacity::Capacity;
use crate::store::Store;

pub struct Context {
    pub now: Instant,
    pub started: Instant,
    /// The calendar's time, in seconds since 1970.
    pub date: i64,
    paused_at: Option<Instant>,
    /// How long all the earlier pauses took.
    time_paused: Duration,
    pub turn_time: Option<Duration>,
    pub grace_time: Option<Duration>,
    pub mail: Mail,
    pub store: Store,
    pub connections: Connections,
    pub tally: Tally,
    pub alarms: Alarms,
    /// These go by the matches' time, which a pause stops.
    pub game_alarms: Alarms,
}

impl Context {
    pub fn new(config: &Config, store: Store, capacity: Capacity, now: Instant) -> Context {
        Context {
            now,
            started: now,
            date: 0,
            paused_at: None,
            time_paused: Duration::ZERO,
            turn_time: config.turn_time,
            grace_time: config.grace_time,
            mail: Mail::default(),
            store,
            connections: Connections::new(capacity),
            tally: Tally::default(),
            alarms: Alarms::default(),
            game_alarms: Alarms::default(),
        }
    }

    pub fn next_deadline(&self) -> Option<Instant> {
        let of_a_game = self.game_alarms.next().and_then(|deadline| self.real_time(deadline));
        self.alarms.next().into_iter().chain(of_a_game).min()
    }

    pub fn pop_due_alarm(&mut self) -> Option<Alarm> {
        self.alarms.pop_due(self.now).or_else(|| self.game_alarms.pop_due(self.game_time()))
    }

    /// The time by the matches' clocks, which stand still in a pause.
    pub fn game_time(&self) -> Instant {
        self.paused_at.unwrap_or(self.now) - self.time_paused
    }

    /// When `game_time` will get to `deadline`, unless it stands still.
    pub fn real_time(&self, deadline: Instant) -> Option<Instant> {
        if self.is_paused() { None } else { deadline.checked_add(self.time_paused) }
    }

    /// When a peer that has just gone was last known to be there, in game time.
    pub fn last_there(&self, peer: Option<PeerId>) -> Instant {
        let pinging = peer.and_then(|peer| self.connections.get(peer)).filter(|state| state.pings);
        let silence = pinging.map_or(Duration::ZERO, |state| self.now - state.last_heard);
        self.game_time().checked_sub(silence).unwrap_or(self.game_time())
    }

    pub fn is_paused(&self) -> bool {
        self.paused_at.is_some()
    }

    pub fn set_paused(&mut self, on: bool) {
        if let Some(since) = self.paused_at.take() {
            self.time_paused += self.now - since;
        }
        self.paused_at = on.then_some(self.now);
    }

    /// When a clock of this `length` runs out, if it starts now.
    pub fn deadline(&self, length: Option<Duration>) -> Option<Instant> {
        self.game_time().checked_add(length?)
    }

    /// The seconds left, rounded up.
    pub fn seconds_until(&self, deadline: Instant) -> u64 {
        let left = deadline.saturating_duration_since(self.game_time());
        left.as_secs_f64().ceil() as u64
    }
}
