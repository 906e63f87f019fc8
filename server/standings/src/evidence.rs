//! Whether one side scores more than another, by a test that may be stopped at any moment.
//!
//! Gamblers bet shares of their money on each difference. If the sides are even, the bets are fair, and the chance that
//! their money ever grows 40 times is at most 1 in 40. So it is 1 in 20 that either side wrongly seems better.

use std::cmp::Ordering;

/// A small stake finds a small difference, and a large one is quicker for a large one.
const STAKES: [f64; 5] = [0.05, 0.1, 0.2, 0.4, 0.8];
const ENOUGH: f64 = 40.0;

pub struct Evidence {
    /// By stake: the money of whoever bets that the differences are positive, and then negative.
    money: [[f64; STAKES.len()]; 2],
}

impl Default for Evidence {
    fn default() -> Evidence {
        Evidence { money: [[1.0; STAKES.len()]; 2] }
    }
}

impl Evidence {
    /// A `difference` is from -1 to 1.
    pub fn add(&mut self, difference: f64) {
        for (gamblers, sign) in self.money.iter_mut().zip([1.0, -1.0]) {
            for (money, stake) in gamblers.iter_mut().zip(STAKES) {
                *money *= 1.0 + sign * stake * difference;
            }
        }
    }

    /// How the mean difference compares with 0, once that can be told.
    pub fn verdict(&self) -> Option<Ordering> {
        match self.money.map(|gamblers| gamblers.iter().sum::<f64>() / STAKES.len() as f64 >= ENOUGH) {
            [true, _] => Some(Ordering::Greater),
            [_, true] => Some(Ordering::Less),
            _ => None,
        }
    }
}
