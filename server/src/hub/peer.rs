use std::time::{Duration, Instant};

use batalha_protocol::ErrorCode;

/// Of the messages that cost the server or other people something, a peer may send this many at once...
const BURST: u32 = 40;
/// ...and then one this often.
const PACE: Duration = Duration::from_millis(100);

/// A connection's number. It is never used again.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PeerId(u64);

impl PeerId {
    pub fn next(self) -> PeerId {
        PeerId(self.0 + 1)
    }
}

/// What the hub counts against one connection.
#[derive(Default)]
pub struct Peer {
    /// How many of its lines in a row were refused.
    pub refusals: u32,
    /// When its costly messages so far would have been sent, at the steady pace.
    paced_until: Option<Instant>,
}

impl Peer {
    /// Counts one costly message, unless it is one too many.
    pub fn spend_allowance(&mut self, now: Instant) -> Result<(), ErrorCode> {
        let until = self.paced_until.map_or(now, |until| until.max(now)) + PACE;
        if until > now + PACE * BURST {
            return Err(ErrorCode::SlowDown);
        }
        self.paced_until = Some(until);
        Ok(())
    }
}
