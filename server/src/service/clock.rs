use std::time::{Duration, Instant};

/// A server that is running reads its clock at least this often.
pub const HEARTBEAT: Duration = Duration::from_millis(100);
/// So a longer gap than this between two readings was a stall.
const LONGEST_GAP: Duration = Duration::from_millis(250);

/// The hub's time, which stands still while the server cannot listen: when it is stopped, asleep, or waiting for a disk.
pub struct Clock {
    last_reading: Instant,
    now: Instant,
}

impl Clock {
    pub fn starting_at(now: Instant) -> Clock {
        Clock { last_reading: now, now }
    }

    /// The hub's time, given the real one.
    pub fn read(&mut self, real: Instant) -> Instant {
        let gap = real.saturating_duration_since(self.last_reading);
        self.last_reading = real;
        // Not nothing, so that clocks still run out on a server that is always this slow.
        self.now += if gap > LONGEST_GAP { HEARTBEAT } else { gap };
        self.now
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_keeps_time_until_a_stall_and_counts_that_as_one_heartbeat() {
        let start = Instant::now();
        let mut clock = Clock::starting_at(start);
        for (real, shown) in [(30, 30), (280, 280), (4280, 380), (4300, 400)] {
            assert_eq!(clock.read(start + Duration::from_millis(real)) - start, Duration::from_millis(shown));
        }
    }
}
