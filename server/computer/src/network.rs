//! A small neural network that judges a position. `cargo bench -p batalha-computer -- train` makes its weights.

use std::sync::LazyLock;

use crate::features::{Features, INPUTS};

pub const WIDE: usize = 128;
pub const NARROW: usize = 32;
pub const OUTPUTS: usize = 3;
// Each output is the chance of one thing.
pub const MOVER_WINS: usize = 0;
pub const OTHER_WINS: usize = 1;
pub const SWITCHES: usize = 2;
/// A weight is stored as a 16-bit number of these, with its low byte first.
pub const UNIT: f32 = 1.0 / 4096.0;

const WEIGHTS: &[u8] = include_bytes!("weights.bin");

pub static TRAINED: LazyLock<Network> = LazyLock::new(|| Network::from_bytes(WEIGHTS));

/// For each input, what it adds to each of `N` sums. The last row is added whatever the inputs.
#[derive(Clone)]
pub struct Layer<const N: usize>(pub Vec<[f32; N]>);

#[derive(Clone)]
pub struct Network {
    pub first: Layer<WIDE>,
    pub second: Layer<NARROW>,
    pub last: Layer<OUTPUTS>,
}

/// What each layer gave. Training needs them all.
pub struct Pass {
    pub first: [f32; WIDE],
    pub second: [f32; NARROW],
    pub outputs: [f32; OUTPUTS],
}

impl<const N: usize> Layer<N> {
    fn new(inputs: usize, weight: &mut impl FnMut() -> f32) -> Layer<N> {
        Layer((0..=inputs).map(|_| std::array::from_fn(|_| weight())).collect())
    }

    fn sums(&self, inputs: impl IntoIterator<Item = (usize, f32)>) -> [f32; N] {
        let mut sums = self.0[self.0.len() - 1];
        for (input, value) in inputs {
            for (sum, weight) in sums.iter_mut().zip(&self.0[input]) {
                *sum += value * weight;
            }
        }
        sums
    }
}

impl Network {
    /// Takes each weight from `weight`, layer by layer and row by row.
    pub fn new(mut weight: impl FnMut() -> f32) -> Network {
        Network {
            first: Layer::new(INPUTS, &mut weight),
            second: Layer::new(WIDE, &mut weight),
            last: Layer::new(NARROW, &mut weight),
        }
    }

    fn from_bytes(bytes: &[u8]) -> Network {
        let mut weights = bytes.as_chunks().0.iter().map(|&pair| f32::from(i16::from_le_bytes(pair)) * UNIT);
        // The test below sees to it that none is missing.
        Network::new(|| weights.next().unwrap_or(0.0))
    }

    pub fn run(&self, features: &Features) -> Pass {
        let first = self.first.sums(features.iter().copied()).map(|sum| sum.max(0.0));
        let second = self.second.sums(first.into_iter().enumerate()).map(|sum| sum.max(0.0));
        let outputs = self.last.sums(second.into_iter().enumerate()).map(|sum| 1.0 / (1.0 + (-sum).exp()));
        Pass { first, second, outputs }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_weights_were_trained_for_a_network_of_this_shape() {
        let mut bytes = 0;
        Network::new(|| {
            bytes += 2;
            0.0
        });
        assert_eq!(WEIGHTS.len(), bytes);
    }
}
