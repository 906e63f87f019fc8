use std::time::{Duration, Instant};

use super::computer_turns::ComputerQueue;
use super::mail::Mail;
use crate::config::Config;
use crate::store::Store;

/// The world as a match sees it: the time, the clocks' lengths, and where its lines, steps and questions go.
pub struct Context {
    pub now: Instant,
    pub turn_time: Option<Duration>,
    pub grace_time: Option<Duration>,
    pub mail: Mail,
    pub store: Store,
    pub computer_queue: ComputerQueue,
}

impl Context {
    pub fn new(config: &Config, store: Store, now: Instant) -> Context {
        Context {
            now,
            turn_time: config.turn_time,
            grace_time: config.grace_time,
            mail: Mail::default(),
            store,
            computer_queue: ComputerQueue::default(),
        }
    }

    /// When a clock of this `length` runs out, if it starts now.
    pub fn deadline(&self, length: Option<Duration>) -> Option<Instant> {
        self.now.checked_add(length?)
    }

    /// The seconds left, rounded up.
    pub fn seconds_until(&self, deadline: Instant) -> u64 {
        let left = deadline.saturating_duration_since(self.now);
        left.as_secs_f64().ceil() as u64
    }
}
