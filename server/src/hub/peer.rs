use batalha_protocol::{MatchId, Name, Seat};

use super::lobby::TableId;

/// A connection's number. It is never used again.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PeerId(u64);

impl PeerId {
    pub fn next(self) -> PeerId {
        PeerId(self.0 + 1)
    }
}

/// What the hub knows of one connection.
#[derive(Default)]
pub struct Peer {
    /// Who it is, once it has been welcomed.
    pub player: Option<Player>,
    /// How many of its lines in a row were refused.
    pub refusals: u32,
}

pub struct Player {
    pub name: Name,
    pub place: Place,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Nowhere,
    Waiting(TableId),
    /// In a match, or still at one that has ended.
    Seated(MatchId, Seat),
}
