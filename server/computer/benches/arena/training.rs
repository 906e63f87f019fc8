//! Teaching the network, from random weights, by gradient descent on its own practice.

use batalha_computer::network::{Layer, Network, OUTPUTS, UNIT};
use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use crate::hunt::Hunt;
use crate::parallel::in_parallel;
use crate::practice::{Lesson, practise};
use crate::rosters;
use crate::sparring::Sparrer;

/// The network plays this many battles, then learns from them, and so on.
const ROUND: usize = 200;

/// After this many battles it hunts for its worst opponents, who then join its practice.
const HUNT_EVERY: usize = 50_000;

/// Each stage's battles, the effort of the network's search in them, and its first rate of learning, which falls to
/// 0. Searching is slow, but without it the network would learn the chances of a weaker player than `hard`.
const STAGES: [(usize, f32, f32); 2] = [(550_000, 0.0, 0.008), (300_000, 100.0, 0.004)];

/// Gives the bytes of `weights.bin`.
pub fn train() -> Vec<u8> {
    let rng = &mut StdRng::seed_from_u64(0);
    let mut network = Network::new(|| rng.random_range(-0.1..0.1));
    let mut found = Vec::new();
    for (battles, effort, first_rate) in STAGES {
        for done in (0..battles).step_by(ROUND) {
            if done > 0 && done % HUNT_EVERY == 0 {
                let prey = Sparrer { network: &network, effort: 0.0, curiosity: 0.0 };
                for limit in [None, Some(2)] {
                    found.extend(Hunt { prey, roster: rosters::classic, limit, battles: 4000 }.run(rng));
                }
            }
            let seeds: [u64; ROUND] = rng.random();
            let practice = in_parallel(ROUND, |number| practise(&network, effort, &found, seeds[number]));
            let mut lessons: Vec<_> = practice.into_iter().flatten().collect();
            lessons.shuffle(rng);
            for lesson in &lessons {
                learn(&mut network, lesson, first_rate * (1.0 - done as f32 / battles as f32));
            }
        }
    }
    let weights =
        [network.first.0.as_flattened(), network.second.0.as_flattened(), network.last.0.as_flattened()];
    weights.concat().iter().flat_map(|weight| ((weight / UNIT).round() as i16).to_le_bytes()).collect()
}

/// One step of backpropagation, on the cross-entropy of each output.
fn learn(network: &mut Network, Lesson { features, answers }: &Lesson, rate: f32) {
    let pass = network.run(features);
    let errors: [f32; OUTPUTS] =
        std::array::from_fn(|output| answers[output].map_or(0.0, |answer| pass.outputs[output] - answer));
    let second = blame(&network.last, &pass.second, &errors);
    let first = blame(&network.second, &pass.first, &second);
    adjust(&mut network.last, pass.second.into_iter().enumerate(), &errors, rate);
    adjust(&mut network.second, pass.first.into_iter().enumerate(), &second, rate);
    adjust(&mut network.first, features.iter().copied(), &first, rate);
}

/// Each input's part in a layer's `errors`. One that was cut off at 0 had none.
fn blame<const I: usize, const N: usize>(layer: &Layer<N>, inputs: &[f32; I], errors: &[f32; N]) -> [f32; I] {
    std::array::from_fn(|input| {
        if inputs[input] > 0.0 {
            layer.0[input].iter().zip(errors).map(|(weight, error)| weight * error).sum()
        } else {
            0.0
        }
    })
}

fn adjust<const N: usize>(
    layer: &mut Layer<N>,
    inputs: impl Iterator<Item = (usize, f32)>,
    errors: &[f32; N],
    rate: f32,
) {
    let constant = (layer.0.len() - 1, 1.0);
    for (input, value) in inputs.chain([constant]) {
        for (weight, error) in layer.0[input].iter_mut().zip(errors) {
            *weight -= rate * value * error;
        }
    }
}
