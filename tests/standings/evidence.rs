//! The test behind `--compare`, on made-up differences.

use std::cmp::Ordering;

use batalha_standings::Evidence;
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

/// The verdict on 400 comparisons of up to 1,000 rounds, with how many rounds each took. In half of the rounds the
/// sides differ, and then the new one is ahead with this `chance`.
fn verdicts(chance: f64) -> Vec<(Option<Ordering>, usize)> {
    let mut random = StdRng::seed_from_u64(1);
    let compare = |_| {
        let (mut evidence, mut rounds) = (Evidence::default(), 0);
        while evidence.verdict().is_none() && rounds < 1000 {
            let difference = if random.random_bool(chance) { 0.5 } else { -0.5 };
            evidence.add(if random.random() { difference } else { 0.0 });
            rounds += 1;
        }
        (evidence.verdict(), rounds)
    };
    (0..400).map(compare).collect()
}

#[test]
fn even_sides_seem_to_differ_at_most_one_time_in_twenty() {
    let wrong = verdicts(0.5).iter().filter(|(verdict, _)| verdict.is_some()).count();
    assert!((1..=20).contains(&wrong), "{wrong}");
}

#[test]
fn a_real_difference_is_found_and_a_larger_one_sooner() {
    let rounds = |chance, expected| {
        let verdicts = verdicts(chance);
        assert!(verdicts.iter().all(|&(verdict, _)| verdict == Some(expected)));
        verdicts.iter().map(|&(_, rounds)| rounds).sum::<usize>()
    };
    assert!(rounds(0.1, Ordering::Less) * 3 < rounds(0.65, Ordering::Greater));
}
