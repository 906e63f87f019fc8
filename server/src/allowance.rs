use std::time::{Duration, Instant};

/// How often something may be done: `burst` times at once, and then once each `interval`.
#[derive(Clone, Copy)]
pub struct Pace {
    pub burst: u32,
    pub interval: Duration,
}

/// How much of a [`Pace`] has been used.
#[derive(Default)]
pub struct Allowance {
    /// When all that has been done so far would have been done, at the steady pace.
    spent_until: Option<Instant>,
}

impl Allowance {
    pub fn has_room(&self, pace: Pace, now: Instant) -> bool {
        self.spent_until.is_none_or(|until| until + pace.interval <= now + pace.interval * pace.burst)
    }

    /// Whether it is as if nothing had ever been spent.
    pub fn is_whole(&self, now: Instant) -> bool {
        self.spent_until.is_none_or(|until| until <= now)
    }

    /// Counts one more, or else says how long it is until one is allowed.
    pub fn spend(&mut self, pace: Pace, now: Instant) -> Result<(), Duration> {
        let until = self.spent_until.map_or(now, |until| until.max(now)) + pace.interval;
        let limit = now + pace.interval * pace.burst;
        if until > limit {
            return Err(until - limit);
        }
        self.spent_until = Some(until);
        Ok(())
    }
}
