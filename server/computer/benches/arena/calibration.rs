//! The analysis's chances, against what came to pass.

use batalha_computer::analysis::analyse;
use batalha_protocol::Seat;

use crate::fight::fight;
use crate::parallel::in_parallel;
use crate::players::{HARD, Player};
use crate::rosters;
use crate::strength::ROWS;

/// The chances are checked before every so many turns.
const TURN_STEP: usize = 10;
/// Earlier seeds were used to choose the analysis's corrections.
const FIRST_SEED: usize = 60_000;
const BANDS: usize = 5;

pub fn calibrate(count: usize) {
    let row = |number: usize| ROWS[number % ROWS.len()];
    table("among the opponents", count * 4, |number| (row(number).1, row(number / ROWS.len())));
    table("of `hard` against them", count * 4, |number| (HARD, row(number)));
}

fn table(
    title: &str,
    count: usize,
    pairing: impl Fn(usize) -> (Player<'static>, (&'static str, Player<'static>, Option<u8>)) + Sync,
) {
    // Each chance that was given, and 1 if that side won.
    let forecasts: Vec<(f64, f64)> = in_parallel(count, |number| {
        let (one, (_, other, limit)) = pairing(number);
        let battle = fight([one, other], limit, rosters::classic, FIRST_SEED + number);
        let mut chances = analyse(&battle.info, &battle.events).expect("a battle").chances;
        chances.pop();
        let results = Seat::BOTH.map(|seat| f64::from(battle.winner == Some(seat)));
        chances
            .into_iter()
            .step_by(TURN_STEP)
            .flat_map(|chances| chances.into_iter().zip(results))
            .collect::<Vec<_>>()
    })
    .concat();
    println!(
        "\n{count} battles {title}:\n\n| chance given | forecasts | mean given | really won |\n|---|---|---|---|"
    );
    for band in 0..BANDS {
        let is_within = |chance: f64| ((chance * BANDS as f64) as usize).min(BANDS - 1) == band;
        let (given, won): (Vec<f64>, Vec<f64>) =
            forecasts.iter().copied().filter(|&(chance, _)| is_within(chance)).unzip();
        let [low, high] = [band, band + 1].map(|edge| edge * 100 / BANDS);
        println!(
            "| {low} to {high}% | {} | {:.1}% | {:.1}% |",
            given.len(),
            100.0 * mean(&given),
            100.0 * mean(&won)
        );
    }
    let errors: Vec<_> = forecasts.iter().map(|(chance, won)| (chance - won).powi(2)).collect();
    println!("\nBrier score: {:.3} (always saying 50% scores 0.250)", mean(&errors));
}

fn mean(numbers: &[f64]) -> f64 {
    numbers.iter().sum::<f64>() / numbers.len() as f64
}
