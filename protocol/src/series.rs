//! The score between people who play each other again and again.

use serde::{Deserialize, Serialize};

use crate::seat::Seat;

/// A score, and the length of the series if it has one.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Series {
    /// Null if the players just go on with rematches.
    pub best_of: Option<u8>,
    /// By seat. A draw counts for nobody.
    pub wins: Vec<u32>,
}

impl Series {
    /// The values that `best_of` may have.
    pub const LENGTHS: [u8; 4] = [1, 3, 5, 7];

    /// A series in which nobody has won anything yet.
    pub fn new(best_of: Option<u8>, seats: usize) -> Series {
        Series { best_of, wins: vec![0; seats] }
    }

    /// The score once a match with these `winners` is counted.
    #[must_use]
    pub fn after(&self, winners: &[Seat]) -> Series {
        let count = |(seat, wins): (Seat, &u32)| wins.saturating_add(winners.contains(&seat).into());
        Series {
            best_of: self.best_of,
            wins: Seat::all(self.wins.len()).zip(&self.wins).map(count).collect(),
        }
    }

    /// The first seat that has won more than half of `best_of`. In a race of pairs, its partner has too.
    pub fn winner(&self) -> Option<Seat> {
        let half = u32::from(self.best_of? / 2);
        Seat::all(self.wins.len()).find(|seat| self.wins[seat.index()] > half)
    }
}
