//! What has happened since the server started.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use crate::allowance::{Allowance, Pace};

const LINES_OF_A_KIND: Pace = Pace { burst: 500, interval: Duration::from_millis(100) };

#[derive(Default)]
pub struct Tally {
    pub moves: u64,
    pub matches_finished: u64,
    /// By their code, as it is sent.
    pub refusals: BTreeMap<String, u64>,
    pub refusal_lines: LogPace,
    pub login_lines: LogPace,
}

/// Keeps a client in a loop from filling the disk with one kind of line.
#[derive(Default)]
pub struct LogPace {
    allowance: Allowance,
    left_out: u64,
}

impl LogPace {
    pub fn allow(&mut self, now: Instant) -> bool {
        if self.allowance.spend(LINES_OF_A_KIND, now).is_err() {
            self.left_out += 1;
            return false;
        }
        if let count @ 1.. = std::mem::take(&mut self.left_out) {
            tracing::warn!("{count} lines like the next came too fast to be logged");
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_gets_its_burst_and_then_ten_lines_a_second() {
        let (mut pace, start) = (LogPace::default(), Instant::now());
        let mut logged = |now| (0..2000).filter(|_| pace.allow(now)).count();
        assert_eq!([logged(start), logged(start + Duration::from_secs(1))], [500, 10]);
    }
}
