use std::time::Instant;

use batalha_protocol::invitation::Route;

use super::origin::Origin;
use crate::allowance::Allowance;
use crate::spreadsheet::Download;

/// A connection's number. They count up, and none is used again.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PeerId(pub u64);

impl PeerId {
    pub fn next(self) -> PeerId {
        PeerId(self.0 + 1)
    }
}

/// The number of somebody who holds a name. It is never used again.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct IdentityId(pub u64);

/// What the hub counts of one connection.
pub struct Peer {
    pub from: Origin,
    /// Only the invited have one.
    pub route: Option<Route>,
    pub(super) opened: Instant,
    pub last_heard: Instant,
    /// Whether it has promised to keep pinging.
    pub pings: bool,
    /// Whether its requests have the state of the battle.
    pub wants_state: bool,
    /// Whether its screen is in sight, as far as it has said.
    pub is_looking: bool,
    /// How many of its lines in a row were refused.
    pub(super) refusals: u32,
    /// For the messages that cost the server or other people something.
    pub(super) costly_messages: Allowance,
    pub(super) download: Option<Box<Download>>,
}

impl Peer {
    pub fn new(from: Origin, now: Instant) -> Peer {
        Peer {
            from,
            route: None,
            opened: now,
            last_heard: now,
            pings: false,
            wants_state: false,
            is_looking: true,
            refusals: 0,
            costly_messages: Allowance::default(),
            download: None,
        }
    }

    /// Whether it keeps pinging, and yet has not been heard from since `time`.
    pub fn is_silent_since(&self, time: Instant) -> bool {
        self.pings && self.last_heard < time
    }
}
