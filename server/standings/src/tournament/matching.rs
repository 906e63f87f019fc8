//! The cheapest ways to pair up an even number of places.

use std::collections::BTreeSet;

use integer_blossom::min_weight_perfect_matching;

use super::schedule::Pair;

/// More than any round can cost otherwise.
const FORBIDDEN: i128 = 1 << 80;

/// What each pair of places costs.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Costs {
    size: usize,
    /// Row by row. Only a pair with its earlier place first is read.
    cells: Vec<i128>,
}

impl Costs {
    pub fn new(size: usize, cells: Vec<i128>) -> Costs {
        Costs { size, cells }
    }

    pub fn cheapest(&self) -> Vec<Pair> {
        let partners = min_weight_perfect_matching(&self.cells, self.size);
        partners.into_iter().enumerate().filter(|(place, partner)| place < partner).collect()
    }

    pub fn forbid(&mut self, is_forbidden: impl Fn(Pair) -> bool) {
        for (index, cell) in self.cells.iter_mut().enumerate() {
            if is_forbidden((index / self.size, index % self.size)) {
                *cell = FORBIDDEN;
            }
        }
    }

    /// Tries the rounds from the cheapest up, by Murty's method, until one `is_good` or the `tries` run out.
    pub fn cheapest_that(self, tries: usize, is_good: impl Fn(&[Pair]) -> bool) -> Option<Vec<Pair>> {
        let mut queue = BTreeSet::from_iter(self.candidate());
        for _ in 0..tries {
            let (_, round, mut costs) = queue.pop_first()?;
            if is_good(&round) {
                return Some(round);
            }
            // Any other round lacks this one's first pair, or keeps that and lacks the second, and so on.
            for pair in round {
                let mut without = costs.clone();
                without.forbid(|other| other == pair);
                queue.extend(without.candidate());
                costs.forbid(|other| other != pair && (other.0 == pair.0 || other.1 == pair.0));
            }
        }
        None
    }

    /// The cheapest round with no forbidden pair, behind its cost so that it sorts by that.
    fn candidate(self) -> Option<(i128, Vec<Pair>, Costs)> {
        let round = self.cheapest();
        let total = round.iter().map(|(one, other)| self.cells[one * self.size + other]).sum();
        (total < FORBIDDEN).then_some((total, round, self))
    }
}
