use std::sync::Arc;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::glori::board::DIE;

/// All the chance in a game.
pub trait Dice {
    /// An attack's roll, uniform in 0–99.
    fn percent(&mut self) -> u8;
    /// A fair coin.
    fn coin(&mut self) -> bool;
    /// A die, uniform in 1–6.
    fn die(&mut self) -> u8;
    /// A die that is not loaded, for a tie that the loaded one would never break.
    fn fair_die(&mut self) -> u8 {
        self.die()
    }
}

/// Dice that repeat for the same seed.
#[derive(Debug, Clone)]
pub struct RandomDice {
    generator: Xoshiro256PlusPlus,
    rolls: Loaded,
    dice: Loaded,
}

/// Numbers that are taken in a cycle, in place of chance.
#[derive(Debug, Clone, Default)]
struct Loaded {
    numbers: Arc<[u8]>,
    taken: usize,
}

impl Loaded {
    fn take(&mut self) -> Option<u8> {
        let number = self.numbers[self.taken.checked_rem(self.numbers.len())?];
        self.taken += 1;
        Some(number)
    }
}

impl RandomDice {
    pub fn new(seed: u64) -> RandomDice {
        RandomDice {
            generator: SeedableRng::seed_from_u64(seed),
            rolls: Loaded::default(),
            dice: Loaded::default(),
        }
    }

    /// Makes attacks take `rolls`, and GLORI's die show `dice`. An empty list leaves that to chance.
    pub fn loaded(self, rolls: Arc<[u8]>, dice: Arc<[u8]>) -> RandomDice {
        RandomDice {
            rolls: Loaded { numbers: rolls, taken: 0 },
            dice: Loaded { numbers: dice, taken: 0 },
            ..self
        }
    }
}

impl Dice for RandomDice {
    fn percent(&mut self) -> u8 {
        self.rolls.take().unwrap_or_else(|| self.generator.random_range(0..100))
    }

    fn coin(&mut self) -> bool {
        self.generator.random()
    }

    fn die(&mut self) -> u8 {
        self.dice.take().unwrap_or_else(|| self.fair_die())
    }

    fn fair_die(&mut self) -> u8 {
        self.generator.random_range(DIE)
    }
}
