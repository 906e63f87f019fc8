//! The parts of a message that depend on the game being played.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::battle::{BattleOptions, RosterKind, Slot, Species};
use crate::glori::GloriOptions;

/// A game that a server hosts.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum GameKind {
    /// The Pokémon battle.
    #[default]
    Pokemon,
    /// GLORI, the race of pawns.
    Glori,
}

impl GameKind {
    /// Every game, in the order in which lists show them.
    pub const ALL: [GameKind; 2] = [GameKind::Pokemon, GameKind::Glori];

    /// Its name on the wire.
    pub fn as_str(self) -> &'static str {
        match self {
            GameKind::Pokemon => "pokemon",
            GameKind::Glori => "glori",
        }
    }
}

/// A game with every one of its options: the fields `game` and `options` of a message.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "game", content = "options", rename_all = "snake_case")]
pub enum Options {
    /// A Pokémon battle.
    Pokemon(BattleOptions),
    /// A race of GLORI.
    Glori(GloriOptions),
}

impl Options {
    /// The game that these options are for.
    pub fn game(self) -> GameKind {
        match self {
            Options::Pokemon(_) => GameKind::Pokemon,
            Options::Glori(_) => GameKind::Glori,
        }
    }

    /// Whether only a server with a roster file can play them.
    pub fn needs_host_roster(self) -> bool {
        matches!(self, Options::Pokemon(battle) if battle.roster == RosterKind::Host)
    }

    /// How many players a table with these options needs.
    pub fn seats(self) -> usize {
        match self {
            Options::Pokemon(_) => 2,
            Options::Glori(options) => options.players.into(),
        }
    }
}

/// What a request asks for.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Question {
    /// Choose a team, with `order`.
    Order {
        /// The species to choose from.
        roster: Arc<[Species]>,
    },
    /// Take a turn, with `attack` or `switch`.
    Action {
        /// Exactly the slots that would be accepted.
        switch: Vec<Slot>,
    },
    /// Replace a fainted Pokémon, with `switch`.
    Replace {
        /// Exactly the slots that would be accepted.
        switch: Vec<Slot>,
    },
    /// Roll the die, with [`Move::Roll`].
    Roll,
}

/// A player's answer to a request. Its numbers are unchecked: the rules say what is wrong with them.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Move {
    /// Choose a team.
    Order {
        /// Six different positions in the roster, counted from 1.
        slots: Vec<i64>,
    },
    /// Attack with the active Pokémon.
    Attack,
    /// Bring in another Pokémon.
    Switch {
        /// Its slot.
        slot: i64,
    },
    /// Roll the die.
    Roll,
}
