use std::time::{Duration, Instant};

use super::mail::Mail;
use crate::Config;
use crate::store::Store;

/// The world as a room sees it: the time, the clocks' lengths, and where its lines and writes go.
pub struct Context {
    pub now: Instant,
    pub turn_time: Option<Duration>,
    pub grace_time: Option<Duration>,
    pub mail: Mail,
    pub store: Store,
}

impl Context {
    pub fn new(config: &Config, store: Store, now: Instant) -> Context {
        Context {
            now,
            turn_time: config.turn_time,
            grace_time: config.grace_time,
            mail: Mail::default(),
            store,
        }
    }

    /// When a clock of this `length` runs out, if it starts now.
    pub fn deadline(&self, length: Option<Duration>) -> Option<Instant> {
        self.now.checked_add(length?)
    }

    /// The seconds left, rounded up.
    pub fn seconds_until(&self, deadline: Instant) -> u64 {
        let left = deadline.saturating_duration_since(self.now);
        left.as_secs() + u64::from(left.subsec_nanos() > 0)
    }
}
