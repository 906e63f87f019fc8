use std::net::IpAddr;
use std::time::Instant;

use crate::allowance::Allowance;

/// A connection's number. They count up, and none is used again.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PeerId(pub u64);

impl PeerId {
    pub fn next(self) -> PeerId {
        PeerId(self.0 + 1)
    }
}

/// What the hub counts of one connection.
pub struct Peer {
    pub from: IpAddr,
    pub opened: Instant,
    pub last_heard: Instant,
    /// How many of its lines in a row were refused.
    pub refusals: u32,
    /// For the messages that cost the server or other people something.
    pub costly_messages: Allowance,
}

impl Peer {
    pub fn new(from: IpAddr, now: Instant) -> Peer {
        Peer { from, opened: now, last_heard: now, refusals: 0, costly_messages: Allowance::default() }
    }
}
