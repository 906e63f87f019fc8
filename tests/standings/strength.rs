use batalha_standings::Strengths;
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

fn chance(lead: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-lead / 400.0))
}

#[test]
fn two_bots_differ_by_the_odds_of_their_score_with_one_more_draw() {
    for (wins, losses) in [(75.0, 25.0), (100_000.0, 0.0), (0.0, 0.0)] {
        let fit = Strengths::fit(&[vec![0.0, wins], vec![losses, 0.0]]);
        let lead = 400.0 * f64::log10((wins + 0.5) / (losses + 0.5));
        assert!(
            (fit.elo(0) - 1500.0 - lead / 2.0).abs() < 1e-3
                && (fit.elo(0) + fit.elo(1) - 3000.0).abs() < 1e-3
        );
    }
}

#[test]
fn two_even_bots_are_uncertain_by_68_points_after_100_battles_and_22_after_1000() {
    for (half, margin) in [(50.0, 68.0), (500.0, 22.0)] {
        let fit = Strengths::fit(&[vec![0.0, half], vec![half, 0.0]]);
        assert_eq!((fit.margin(0) + fit.margin(1)).round(), margin);
    }
    let can_tell =
        |wins: f64| Strengths::fit(&[vec![0.0, wins], vec![100.0 - wins, 0.0]]).can_tell_apart(0, 1);
    assert_eq!([can_tell(59.0), can_tell(61.0)], [false, true]);
}

#[test]
fn the_margins_hold_the_true_strengths_95_times_in_100() {
    const TRUTH: [f64; 5] = [1250.0, 1400.0, 1500.0, 1600.0, 1750.0];
    let (mut rng, mut held) = (StdRng::seed_from_u64(1), 0);
    for _ in 0..400 {
        let mut scores = vec![vec![0.0; 5]; 5];
        for (one, other) in (0..5).flat_map(|one| (0..one).map(move |other| (one, other))) {
            let wins = (0..100).filter(|_| rng.random_bool(chance(TRUTH[one] - TRUTH[other]))).count() as f64;
            (scores[one][other], scores[other][one]) = (wins, 100.0 - wins);
        }
        let fit = Strengths::fit(&scores);
        held += (0..5).filter(|&bot| (fit.elo(bot) - TRUTH[bot]).abs() <= fit.margin(bot)).count();
    }
    assert!((1860..=1940).contains(&held), "{held} of 2000");
}

#[test]
fn a_field_in_which_the_better_bot_always_wins_still_fits() {
    let count = 60;
    let scores: Vec<Vec<f64>> = (0..count)
        .map(|one| (0..count).map(|other| if one < other { 1000.0 } else { 0.0 }).collect())
        .collect();
    let fit = Strengths::fit(&scores);
    for (one, own) in scores.iter().enumerate() {
        let expected: f64 = (0..count)
            .filter(|&other| other != one)
            .map(|other| 1001.0 * chance(fit.elo(one) - fit.elo(other)))
            .sum();
        let scored = own.iter().sum::<f64>() + (count - 1) as f64 / 2.0;
        assert!((expected - scored).abs() < 1e-4 && fit.margin(one).is_finite());
    }
}
