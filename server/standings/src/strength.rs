//! How strong each of a contest's bots is: the Bradley-Terry model, fitted by maximum likelihood.

use std::f64::consts::LN_10;

const MEAN: f64 = 1500.0;
/// A lead of 400 points is odds of 10 to 1.
const POINTS_A_UNIT: f64 = 400.0 / LN_10;
/// 95% of a normal distribution is within this many deviations of its mean.
const DEVIATIONS: f64 = 1.96;
/// Far more than any fit takes.
const MOST_STEPS: usize = 100;
const CLOSE_ENOUGH: f64 = 1e-9;

type Matrix = Vec<Vec<f64>>;

pub struct Strengths {
    /// The logarithms of the strengths. They add up to 0.
    units: Vec<f64>,
    covariance: Matrix,
}

impl Strengths {
    /// `scores[a][b]` is what `a` took from `b`: 1 for a win, and a half for a draw.
    ///
    /// Every pair gets one more draw, so that a bot that never won still has a strength.
    pub fn fit(scores: &[Vec<f64>]) -> Strengths {
        let mut fit = Strengths { units: vec![0.0; scores.len()], covariance: Vec::new() };
        // Newton's method.
        for _ in 0..MOST_STEPS {
            let (surprises, information) = fit.compare_with(scores);
            fit.covariance = inverse_at_zero_sum(information);
            let mut largest: f64 = 0.0;
            for (unit, row) in fit.units.iter_mut().zip(&fit.covariance) {
                let step: f64 = row.iter().zip(&surprises).map(|(weight, surprise)| weight * surprise).sum();
                *unit += step;
                largest = largest.max(step.abs());
            }
            if largest < CLOSE_ENOUGH {
                break;
            }
        }
        fit
    }

    pub fn elo(&self, bot: usize) -> f64 {
        MEAN + self.units[bot] * POINTS_A_UNIT
    }

    /// Half of the 95% interval of `elo`.
    pub fn margin(&self, bot: usize) -> f64 {
        DEVIATIONS * self.covariance[bot][bot].sqrt() * POINTS_A_UNIT
    }

    /// Whether the 95% interval of their difference leaves out 0.
    pub fn can_tell_apart(&self, one: usize, other: usize) -> bool {
        let variance =
            self.covariance[one][one] + self.covariance[other][other] - 2.0 * self.covariance[one][other];
        (self.units[one] - self.units[other]).abs() > DEVIATIONS * variance.sqrt()
    }

    /// By how much each bot scored more than this fit expects, and how sharply that changes with each strength.
    fn compare_with(&self, scores: &[Vec<f64>]) -> (Vec<f64>, Matrix) {
        let count = scores.len();
        let (mut surprises, mut information) = (vec![0.0; count], vec![vec![0.0; count]; count]);
        for one in 0..count {
            for other in (0..count).filter(|&other| other != one) {
                let games = scores[one][other] + scores[other][one] + 1.0;
                let chance = 1.0 / (1.0 + (self.units[other] - self.units[one]).exp());
                surprises[one] += scores[one][other] + 0.5 - games * chance;
                information[one][other] = -games * chance * (1.0 - chance);
                information[one][one] += games * chance * (1.0 - chance);
            }
        }
        (surprises, information)
    }
}

/// Adding the same to every strength changes nothing, so the information has no ordinary inverse. With a constant
/// added to each cell it has one, and that gives the inverse for strengths that add up to 0.
fn inverse_at_zero_sum(mut matrix: Matrix) -> Matrix {
    let share = 1.0 / matrix.len() as f64;
    matrix.iter_mut().flatten().for_each(|cell| *cell += share);
    // Gauss-Jordan, in place. The matrix is positive definite, so no pivot is 0.
    for step in 0..matrix.len() {
        let pivot = std::mem::replace(&mut matrix[step][step], 1.0);
        matrix[step].iter_mut().for_each(|cell| *cell /= pivot);
        let pivot_row = matrix[step].clone();
        for (_, row) in matrix.iter_mut().enumerate().filter(|&(index, _)| index != step) {
            let factor = std::mem::replace(&mut row[step], 0.0);
            row.iter_mut().zip(&pivot_row).for_each(|(cell, above)| *cell -= factor * above);
        }
    }
    matrix.iter_mut().flatten().for_each(|cell| *cell -= share);
    matrix
}
