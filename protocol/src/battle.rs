//! The nouns of the Pokémon battle.

use std::fmt;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::error::ErrorCode;
use crate::name::Name;
use crate::seat::Seat;

/// How many Pokémon a team has.
#[doc(alias = "TAMANHO_TIME")]
pub const TEAM_SIZE: usize = 6;

/// A Pokémon's element.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Element {
    /// Beats fire.
    Water,
    /// Beats grass.
    Fire,
    /// Beats water.
    Grass,
}

/// A row of a roster.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Species {
    /// Unique in its roster.
    pub name: Name,
    /// Decides the multiplier.
    pub element: Element,
    /// The maximum HP.
    pub hp: u16,
    /// Adds to the damage dealt.
    pub attack: u16,
    /// Half of it is taken off the damage received.
    pub defense: u16,
}

/// A Pokémon's place in its team, from 1 to 6.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(try_from = "i64")]
pub struct Slot(#[cfg_attr(feature = "schema", schemars(range(min = 1, max = TEAM_SIZE)))] u8);

impl Slot {
    /// The slot that starts the battle.
    pub const FIRST: Slot = Slot(1);
    /// Every slot, in order.
    pub const ALL: [Slot; TEAM_SIZE] = [Slot(1), Slot(2), Slot(3), Slot(4), Slot(5), Slot(6)];

    /// Where this slot stands in a team, counted from 0.
    pub fn index(self) -> usize {
        usize::from(self.0 - 1)
    }
}

impl TryFrom<i64> for Slot {
    type Error = ErrorCode;

    fn try_from(number: i64) -> Result<Slot, ErrorCode> {
        Slot::ALL.into_iter().find(|&slot| i64::from(slot) == number).ok_or(ErrorCode::BadSlot)
    }
}

impl From<Slot> for i64 {
    fn from(slot: Slot) -> i64 {
        slot.0.into()
    }
}

impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// What the roll made of an attack.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    /// No damage.
    Miss,
    /// Twice the damage.
    Critical,
    /// Base times multiplier.
    Normal,
}

/// The `attacked` event.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Attack {
    /// The attacker's seat.
    pub seat: Seat,
    /// The damage before the multiplier and the roll.
    pub base: u32,
    /// 2 with the element's advantage, else 1.
    pub multiplier: u32,
    /// What the roll made of it.
    pub outcome: Outcome,
    /// The full figure, even where the target had less HP left.
    pub damage: u32,
    /// The target's HP afterwards.
    pub hp: u16,
}

/// The `stats` event.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Stats {
    /// Attacks and voluntary switches.
    pub turns: u32,
    /// Critical attacks by both trainers.
    pub criticals: u32,
    /// Misses by both trainers.
    pub misses: u32,
    /// The Pokémon that removed the most HP: all of them on a tie, none if no HP was removed.
    pub top_damage: Vec<TopDamage>,
}

/// A Pokémon, and the HP that it removed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct TopDamage {
    /// Its trainer's seat.
    pub seat: Seat,
    /// Its slot.
    pub slot: Slot,
    /// The HP removed.
    pub damage: u32,
}

/// What whoever opens a battle's table may set.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct BattleOptions {
    /// The species to choose from.
    pub roster: RosterKind,
    /// Who takes the first turn.
    pub first: First,
    /// After this many voluntary switches with no attack of their own, a trainer must attack.
    pub max_switches: Option<u8>,
}

impl BattleOptions {
    /// The values that `max_switches` may take.
    pub const SWITCH_LIMITS: RangeInclusive<u8> = 1..=10;
    /// For a tournament, and after a draw: enough to dodge, too little to run for ever.
    pub const USUAL_SWITCH_LIMIT: u8 = 2;
}

/// The `roster` option.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum RosterKind {
    /// Six species, so that choosing is only ordering.
    #[default]
    Classic,
    /// Twelve species.
    Full,
    /// The species in the server's roster file.
    Host,
}

/// The `first` option.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum First {
    /// Whoever sat down first.
    #[default]
    Seat1,
    /// A coin decides.
    Random,
}

/// A battle as one trainer sees it: the `state` of a request.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct BattleState {
    /// The number of the latest `turn` event.
    pub turn: u32,
    /// The receiver's side.
    pub me: Side,
    /// The other.
    pub foe: Side,
}

/// One trainer's Pokémon.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Side {
    /// The slot of the one that is fighting, or has just fainted.
    pub active: Slot,
    /// All six, in slot order.
    pub team: Vec<Fighter>,
}

/// A Pokémon in a battle.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Fighter {
    /// Its species' name.
    pub name: Name,
    /// Decides the multiplier.
    pub element: Element,
    /// What is left. At 0 it has fainted.
    pub hp: u16,
    /// What it began with.
    pub max_hp: u16,
    /// Adds to the damage dealt.
    pub attack: u16,
    /// Half of it is taken off the damage received.
    pub defense: u16,
}
