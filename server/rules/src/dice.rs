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
}

/// Dice that repeat for the same seed.
#[derive(Debug, Clone)]
pub struct RandomDice {
    generator: Xoshiro256PlusPlus,
    fixed_rolls: Arc<[u8]>,
    next_fixed_roll: usize,
}

impl RandomDice {
    pub fn new(seed: u64) -> RandomDice {
        RandomDice {
            generator: SeedableRng::seed_from_u64(seed),
            fixed_rolls: Arc::default(),
            next_fixed_roll: 0,
        }
    }

    /// Makes attacks take `rolls` in a cycle, if there are any.
    pub fn with_fixed_rolls(self, rolls: Arc<[u8]>) -> RandomDice {
        RandomDice { fixed_rolls: rolls, ..self }
    }
}

impl Dice for RandomDice {
    fn percent(&mut self) -> u8 {
        if self.fixed_rolls.is_empty() {
            return self.generator.random_range(0..100);
        }
        let roll = self.fixed_rolls[self.next_fixed_roll % self.fixed_rolls.len()];
        self.next_fixed_roll += 1;
        roll
    }

    fn coin(&mut self) -> bool {
        self.generator.random()
    }

    fn die(&mut self) -> u8 {
        self.generator.random_range(DIE)
    }
}
