use batalha_protocol::MatchId;
use serde::{Deserialize, Serialize};

use super::entrant::Seed;

/// Two entrants who meet in a round, or one who has a bye.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Meeting {
    /// Who has seat 1.
    pub first: Seed,
    pub second: Option<Seed>,
    pub battle: Option<MatchId>,
    pub outcome: Option<Outcome>,
    /// By seat: whether they lost the battle without a single answer.
    #[serde(default)]
    pub no_shows: [bool; 2],
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    FirstWon,
    SecondWon,
    Draw,
    BothDroppedOut,
    Bye,
    /// The tournament was closed on them.
    Closed,
}

impl Meeting {
    pub fn new(first: Seed, second: Option<Seed>) -> Meeting {
        Meeting { first, second, battle: None, outcome: None, no_shows: [false; 2] }
    }

    /// Seat 1 goes to whoever has the lower `seat_balance`, and to `one` if they are equal.
    pub(super) fn fairly_seated(one: Seed, other: Seed, seat_balance: &[i32]) -> Meeting {
        if seat_balance[other] < seat_balance[one] {
            Meeting::new(other, Some(one))
        } else {
            Meeting::new(one, Some(other))
        }
    }

    /// By seat.
    pub fn players(&self) -> impl Iterator<Item = Seed> + use<> {
        [Some(self.first), self.second].into_iter().flatten()
    }

    pub fn has(&self, seed: Seed) -> bool {
        self.players().any(|player| player == seed)
    }

    pub fn opponent_of(&self, seed: Seed) -> Option<Seed> {
        self.players().find(|&player| player != seed)
    }
}
