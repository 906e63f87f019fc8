use batalha_protocol::Name;
use serde::{Deserialize, Serialize};

/// An entrant's place in the list of entrants, from 0. The first round sorts that list, best first.
pub type Seed = usize;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Entrant {
    pub name: Name,
    pub status: Status,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Playing,
    /// By their own choice, or the host's.
    Withdrawn,
    /// Withdrawn for dropping out of a battle while offline, or with no answer at all.
    Absent,
}
