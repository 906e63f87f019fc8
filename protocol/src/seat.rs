use std::fmt;
use std::num::NonZeroU8;

use serde::{Deserialize, Serialize};

/// A player's place at a table, counted from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Seat(NonZeroU8);

impl Seat {
    /// Seat 1.
    pub const FIRST: Seat = Seat::at(0);
    /// Seat 2.
    pub const SECOND: Seat = Seat::at(1);
    /// The seats of a table for two.
    pub const BOTH: [Seat; 2] = [Seat::FIRST, Seat::SECOND];

    /// The seat at `index` in a list by seat.
    pub const fn at(index: u8) -> Seat {
        Seat(NonZeroU8::MIN.saturating_add(index))
    }

    /// Every seat of a table for `count` players, in order.
    pub fn all(count: usize) -> impl Iterator<Item = Seat> + Clone {
        (0..u8::MAX).take(count).map(Seat::at)
    }

    /// Where this seat stands in a list by seat, counted from 0.
    pub fn index(self) -> usize {
        usize::from(self.0.get() - 1)
    }

    /// The other seat of a table for two.
    pub fn opponent(self) -> Seat {
        if self == Seat::FIRST { Seat::SECOND } else { Seat::FIRST }
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
