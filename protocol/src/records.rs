//! What a server remembers: results, standings and ratings.

use serde::{Deserialize, Serialize};

use crate::event::EndReason;
use crate::game::{GameKind, Move};
use crate::id::MatchId;
use crate::name::Name;
use crate::seat::Seat;

/// A row of `history`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct PastMatch {
    /// The match's number.
    #[serde(rename = "match")]
    pub id: MatchId,
    /// What was played.
    pub game: GameKind,
    /// The names, by seat.
    pub players: Vec<Name>,
    /// The seats that won.
    pub winners: Vec<Seat>,
    /// Why it ended.
    pub reason: EndReason,
    /// A battle's turns, or a race's rolls.
    pub turns: u32,
    /// When it ended, as RFC 3339 in UTC, if that was stored.
    pub ended_at: Option<String>,
    /// Whether it was voided.
    pub void: bool,
    /// Whether a host's `void` would be taken.
    pub voidable: bool,
}

/// A row of `ratings`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Rating {
    /// From 1. Equal ratings share one.
    pub rank: u32,
    /// The player.
    pub name: Name,
    /// Glicko-2, to one decimal place.
    pub rating: f64,
    /// How unsure the rating is.
    pub deviation: f64,
    /// The battles that were rated.
    pub played: u32,
}

/// A row of `standings`: all that is known of a player in one game.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Record {
    /// From 1. Players with equal figures share one.
    pub rank: u32,
    /// The player.
    pub name: Name,
    /// The matches that counted.
    pub played: u32,
    /// The matches won.
    pub wins: u32,
    /// What the ranking goes by first.
    pub points: u32,
    /// The rating, if the game has ratings and the player has one.
    pub rating: Option<f64>,
    /// How unsure that rating is.
    pub deviation: Option<f64>,
}

/// The `analysis` message. A chance is from 0 to 1.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Analysis {
    /// The battle's number.
    #[serde(rename = "match")]
    pub id: MatchId,
    /// The names, by seat.
    pub players: Vec<Name>,
    /// Always true: the chances are estimates.
    pub estimated: bool,
    /// Before each turn, and at the end.
    pub turns: Vec<Forecast>,
    /// The decisions that cost most, costliest first.
    pub mistakes: Vec<Mistake>,
    /// By seat: the chance that its own rolls added.
    pub luck: Vec<f64>,
}

/// How a battle stood at one turn.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Forecast {
    /// How many turns had been taken.
    pub turns_taken: u32,
    /// The chance to win, by seat. What is left of 1 is a draw.
    pub chances: Vec<f64>,
}

/// A decision that lowered a player's chance.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Mistake {
    /// The turn's number.
    pub turn: u32,
    /// Who made it.
    pub seat: Seat,
    /// Whether it replaced a fainted Pokémon.
    pub forced: bool,
    /// The move that was made.
    pub played: Move,
    /// The best one.
    pub better: Move,
    /// The chance that `played` left.
    pub chance: f64,
    /// How much higher `better` would have left it.
    pub cost: f64,
}

/// The `versus` message: all the asker's counted battles against one player.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Versus {
    /// The other player.
    pub name: Name,
    /// Those that the asker won.
    pub wins: u32,
    /// Those that the asker lost.
    pub losses: u32,
    /// Those that nobody won.
    pub draws: u32,
}
