use serde::{Deserialize, Serialize};

use crate::battle::{Attack, Slot, Species, Stats, TEAM_SIZE};
use crate::glori::{RaceStart, RaceStats, Roll};
use crate::seat::Seat;

/// An event with its place in the match's log.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Numbered {
    /// What happened.
    #[serde(flatten)]
    pub event: Event,
    /// Counts the match's events from 1, with no gaps.
    pub seq: u32,
}

/// Something that happened in a match. Events alone are enough to draw it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event {
    /// Both trainers have chosen, and their teams are now public.
    Started {
        /// Who takes the first turn.
        first: Seat,
        /// The teams, by seat.
        teams: Box<[[Species; TEAM_SIZE]; 2]>,
    },
    /// A turn begins.
    Turn {
        /// Counts turns from 1.
        number: u32,
        /// Whose turn it is.
        seat: Seat,
    },
    /// The active Pokémon attacked.
    Attacked(Attack),
    /// A trainer brought in another Pokémon.
    Switched {
        /// The trainer.
        seat: Seat,
        /// The Pokémon that came in.
        slot: Slot,
        /// Whether it replaces one that fainted, which takes no turn.
        forced: bool,
    },
    /// A Pokémon is down to 0 HP.
    Fainted {
        /// Its trainer.
        seat: Seat,
        /// Its slot.
        slot: Slot,
    },
    /// The figures of a battle that had started, just before `ended`.
    Stats(Stats),
    /// A race begins.
    RaceStarted(Box<RaceStart>),
    /// A player rolled the die, and their pawn moved.
    Rolled(Roll),
    /// A lost turn has come round.
    Skipped {
        /// Whose it was.
        seat: Seat,
    },
    /// A player has their place in a race.
    Finished {
        /// The player.
        seat: Seat,
        /// Counted from 1.
        place: u8,
    },
    /// The figures of a race, just before `ended`.
    RaceStats(Box<RaceStats>),
    /// The last event of every match.
    Ended(Ending),
    /// An event of a later server.
    #[serde(other)]
    #[cfg_attr(feature = "schema", schemars(skip))]
    Unknown,
}

/// How a match ended.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Ending {
    /// Empty for a draw.
    pub winners: Vec<Seat>,
    /// Why it ended.
    pub reason: EndReason,
}

/// Why a match ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum EndReason {
    /// All six of a trainer's Pokémon fainted.
    Knockout,
    /// A race was run to its end.
    Finished,
    /// A player gave up.
    Forfeit,
    /// A player left a request unanswered for the turn time.
    Timeout,
    /// A player went away and did not come back.
    Abandoned,
    /// A draw: too many switches in a row.
    EndlessSwitching,
    /// A draw: the last turn allowed ended with no winner.
    TurnLimit,
    /// A reason of a later server.
    #[serde(other)]
    #[cfg_attr(feature = "schema", schemars(skip))]
    Unknown,
}

impl EndReason {
    /// Whether a player dropped out, rather than the game running its course.
    pub fn is_drop_out(self) -> bool {
        matches!(self, EndReason::Forfeit | EndReason::Timeout | EndReason::Abandoned)
    }
}
