//! What an attack does.

use batalha_protocol::battle::{Element, Outcome, Species};

/// Of every 100 rolls, how many miss.
#[doc(alias = "CHANCE_FALHA_CRITICA")]
pub const MISS_CHANCE: u8 = 5;
/// Of every 100 rolls, how many are critical.
#[doc(alias = "CHANCE_CRITICO")]
pub const CRITICAL_CHANCE: u8 = 10;

const DEFENSE_DIVISOR: u16 = 2;
const MINIMUM_BASE: u16 = 1;
const NEUTRAL_MULTIPLIER: u32 = 1;
const ADVANTAGE_MULTIPLIER: u32 = 2;
const CRITICAL_MULTIPLIER: u32 = 2;

/// The damage that one species deals another, before the roll.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Damage {
    base: u32,
    multiplier: u32,
}

impl Damage {
    #[doc(alias = "calcularDano")]
    pub fn between(attacker: &Species, target: &Species) -> Damage {
        let base = attacker.attack.saturating_sub(target.defense / DEFENSE_DIVISOR).max(MINIMUM_BASE);
        Damage { base: base.into(), multiplier: type_multiplier(attacker.element, target.element) }
    }

    pub fn base(self) -> u32 {
        self.base
    }

    pub fn multiplier(self) -> u32 {
        self.multiplier
    }

    pub fn has_advantage(self) -> bool {
        self.multiplier > NEUTRAL_MULTIPLIER
    }

    /// The damage once the roll is known.
    pub fn on(self, outcome: Outcome) -> u32 {
        match outcome {
            Outcome::Miss => 0,
            Outcome::Normal => self.base * self.multiplier,
            Outcome::Critical => self.base * self.multiplier * CRITICAL_MULTIPLIER,
        }
    }
}

/// Water beats fire, fire beats grass, and grass beats water. Nothing resists.
#[doc(alias = "calcularMultiplicadorTipo")]
pub fn type_multiplier(attacker: Element, target: Element) -> u32 {
    use Element::{Fire, Grass, Water};
    match (attacker, target) {
        (Water, Fire) | (Fire, Grass) | (Grass, Water) => ADVANTAGE_MULTIPLIER,
        _ => NEUTRAL_MULTIPLIER,
    }
}

/// The lowest rolls of 0–99 miss, the next ones are critical, and the rest are normal.
pub fn outcome_of_roll(roll: u8) -> Outcome {
    if roll < MISS_CHANCE {
        Outcome::Miss
    } else if roll < MISS_CHANCE + CRITICAL_CHANCE {
        Outcome::Critical
    } else {
        Outcome::Normal
    }
}
