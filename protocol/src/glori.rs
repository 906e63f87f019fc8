//! The nouns of GLORI, the race of pawns.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::seat::Seat;

/// What whoever opens a race's table may set.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct GloriOptions {
    /// Each for themselves, or two against two.
    pub mode: Mode,
    /// The size of the table.
    pub players: u8,
}

impl GloriOptions {
    /// The options for so many `players`, or with `None` for the mode's smallest table.
    ///
    /// Singles takes 2 to 4, and pairs 4. Any other number gives `None`.
    pub fn new(mode: Mode, players: Option<u8>) -> Option<GloriOptions> {
        let players = players.unwrap_or(*mode.table_sizes().start());
        if !mode.table_sizes().contains(&players) {
            return None;
        }
        Some(GloriOptions { mode, players })
    }
}

/// The `mode` option.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    /// Each for themselves.
    #[default]
    Singles,
    /// Seats 1 and 2 against seats 3 and 4.
    Pairs,
}

impl Mode {
    /// How many may play.
    fn table_sizes(self) -> RangeInclusive<u8> {
        match self {
            Mode::Singles => 2..=4,
            Mode::Pairs => 4..=4,
        }
    }
}

/// The colour of a square or a pawn.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Colour {
    /// Does nothing.
    White,
    /// Leads back to the purple square before.
    Purple,
    /// Leads on to the next brown square.
    Brown,
    /// Leads back to the start.
    Pink,
    /// Seat 1's.
    Red,
    /// Seat 2's.
    Blue,
    /// Seat 3's.
    Yellow,
    /// Seat 4's.
    Green,
}

/// The `race_started` event.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct RaceStart {
    /// The 36 squares, from the first.
    pub board: Vec<Colour>,
    /// The pawns, by seat.
    pub pawns: Vec<Colour>,
    /// The seats, in the order in which they move.
    pub order: Vec<Seat>,
    /// The rounds of rolls that settled that order.
    pub order_rolls: Vec<Vec<OrderRoll>>,
}

/// One roll for the order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct OrderRoll {
    /// Who rolled.
    pub seat: Seat,
    /// What the die showed.
    pub die: u8,
}

/// The `rolled` event.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Roll {
    /// Who rolled.
    pub seat: Seat,
    /// What the die showed.
    pub die: u8,
    /// The square on which the pawn ends up.
    pub to: u8,
    /// What came of the roll, besides the walk.
    pub effect: Effect,
}

/// What came of a roll, besides the walk.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Effect {
    /// Nothing.
    None,
    /// The roll was too much for the last square, and the pawn stays.
    Overshoot,
    /// Back to the purple square before.
    Back,
    /// On to the next brown square.
    Forward,
    /// Back to square 1.
    Restart,
    /// The same seat rolls again.
    Again,
    /// The seat loses its next turn.
    LoseTurn,
}

/// The `race_stats` event.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct RaceStats {
    /// The points, by seat.
    pub points: Vec<u32>,
    /// Squares walked for each roll, by seat.
    pub speeds: Vec<f64>,
    /// All rolls, divided by the players.
    pub mean_rolls: f64,
}
