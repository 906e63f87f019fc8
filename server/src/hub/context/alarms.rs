use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use batalha_protocol::MatchId;
use rustc_hash::FxHashMap;

use super::peer::{IdentityId, PeerId};

/// How soon the hub looks again, when it cannot tell yet who is there.
pub const LOOK_AGAIN: Duration = Duration::from_millis(100);

/// What to look at when a deadline passes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Alarm {
    Hello(PeerId),
    /// A peer that promised to keep pinging may have stopped.
    Silence(PeerId),
    /// More finished matches are waiting to be forgotten.
    Prune,
    /// This player's challenge has had no answer.
    Challenge(IdentityId),
    /// A clock in this match may have run out. Moves put clocks back without touching the alarm.
    Match(MatchId),
    /// The tournament's break is over.
    Break,
    /// It is time to work out the tournament's next round.
    Forecast,
    /// Subscribers may have changes to be told of.
    Publish,
}

/// Deadlines in order, so that the whole server needs one timer.
#[derive(Default)]
pub struct Alarms {
    queue: BTreeSet<(Instant, Alarm)>,
    times: FxHashMap<Alarm, Instant>,
}

impl Alarms {
    /// Makes `alarm` ring at `time`, unless it is set to ring sooner.
    pub fn set(&mut self, alarm: Alarm, time: Instant) {
        if self.times.get(&alarm).is_none_or(|&set| time < set) {
            self.cancel(alarm);
            self.times.insert(alarm, time);
            self.queue.insert((time, alarm));
        }
    }

    pub fn cancel(&mut self, alarm: Alarm) {
        if let Some(time) = self.times.remove(&alarm) {
            self.queue.remove(&(time, alarm));
        }
    }

    pub fn next(&self) -> Option<Instant> {
        self.queue.first().map(|&(time, _)| time)
    }

    pub fn pop_due(&mut self, now: Instant) -> Option<Alarm> {
        let &(_, alarm) = self.queue.first().filter(|&&(time, _)| time <= now)?;
        self.cancel(alarm);
        Some(alarm)
    }
}
