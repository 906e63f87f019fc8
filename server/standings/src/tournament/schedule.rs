//! Searches for rounds in which nobody meets twice, whatever the points.

/// Two places in the field, the earlier one first.
pub type Pair = (usize, usize);

/// A set of places, with a bit for each.
type Places = u64;

/// A larger field is not searched. By Dirac's theorem it needs no search for as long as everyone has half of it unmet.
pub const LARGEST_FIELD: usize = Places::BITS as usize;

// A bad early choice can take ages to undo, so many short attempts find more than a long one.
const ATTEMPTS: usize = 12;
const DEAD_ENDS_IN_AN_ATTEMPT: u32 = 200;

/// Who may still meet whom. In an odd field the bye has a place, as a player does.
#[derive(Clone)]
pub struct Unmet {
    /// By place.
    opponents: Vec<Places>,
    /// The places in an order that results do not change. So a search that succeeds now will succeed again after its
    /// first round has been played, since it has already been through that very state.
    order: Vec<usize>,
    /// The place of the bye, if anyone may have it again.
    repeatable_bye: Option<usize>,
}

impl Unmet {
    pub fn new(order: &[usize], repeatable_bye: Option<usize>, have_met: impl Fn(Pair) -> bool) -> Unmet {
        let mut unmet = Unmet { opponents: vec![0; order.len()], order: order.to_vec(), repeatable_bye };
        for later in 0..order.len() {
            for earlier in 0..later {
                unmet.allow((earlier, later));
                if have_met((earlier, later)) {
                    unmet.meet((earlier, later));
                }
            }
        }
        unmet
    }

    pub fn allows(&self, (one, other): Pair) -> bool {
        self.opponents[one] & (1 << other) != 0
    }

    pub fn after(&self, round: &[Pair]) -> Unmet {
        let mut unmet = self.clone();
        round.iter().for_each(|&pair| unmet.meet(pair));
        unmet
    }

    /// The first round of a schedule of that many, if the search finds one.
    pub fn first_of(&self, rounds: usize) -> Option<Vec<Pair>> {
        let tables = self.order.len() / 2;
        (0..ATTEMPTS).find_map(|attempt| {
            let wanted = rounds * tables;
            let mut search = Search { unmet: self.clone(), pairs: Vec::new(), wanted, attempt, dead_ends: 0 };
            search.fills(0).then(|| search.pairs[..tables].to_vec())
        })
    }

    fn allow(&mut self, (one, other): Pair) {
        self.opponents[one] |= 1 << other;
        self.opponents[other] |= 1 << one;
    }

    fn meet(&mut self, (one, other): Pair) {
        if self.repeatable_bye != Some(other) {
            self.opponents[one] &= !(1 << other);
            self.opponents[other] &= !(1 << one);
        }
    }
}

struct Search {
    unmet: Unmet,
    /// The schedule so far, round after round.
    pairs: Vec<Pair>,
    wanted: usize,
    attempt: usize,
    dead_ends: u32,
}

impl Search {
    /// Backtracking: adds a pair, goes on, and takes it back if that leads nowhere. Those `seated` have a pair in the
    /// round that is being filled.
    fn fills(&mut self, seated: Places) -> bool {
        if self.pairs.len() == self.wanted {
            return true;
        }
        let size = self.unmet.order.len();
        let choices = |place: usize| (self.unmet.opponents[place] & !seated).count_ones() as usize;
        let waiting = self.unmet.order.iter().copied().filter(|place| seated & (1 << place) == 0);
        // Whoever has fewest choices goes first, so that a dead end shows early.
        let Some(one) = waiting.min_by_key(|&place| choices(place)) else { return self.fills(0) };
        if !self.has_enough_opponents(seated) {
            return false;
        }
        // The start only has to jump about. Always starting from the top would leave groups cut off from each other.
        let start = (self.wanted - self.pairs.len() + 31 * self.attempt).pow(2) / 7;
        for step in 0..size {
            let other = self.unmet.order[(start + step) % size];
            let pair = (one.min(other), one.max(other));
            if seated & (1 << other) == 0 && self.unmet.allows(pair) {
                self.unmet.meet(pair);
                self.pairs.push(pair);
                if self.fills(seated | (1 << one) | (1 << other)) {
                    return true;
                }
                self.pairs.pop();
                self.unmet.allow(pair);
                self.dead_ends += 1;
                if self.dead_ends > DEAD_ENDS_IN_AN_ATTEMPT {
                    break;
                }
            }
        }
        false
    }

    /// Whether everyone has an opponent for each of their rounds, or there are byes to make up for those that they lack.
    fn has_enough_opponents(&self, seated: Places) -> bool {
        let Unmet { opponents, repeatable_bye, .. } = &self.unmet;
        let rounds = (self.wanted - self.pairs.len()).div_ceil(opponents.len() / 2);
        let rounds_of = |place: usize| rounds - usize::from(seated & (1 << place) != 0);
        let bye = repeatable_bye.map_or(0, |place| 1 << place);
        let lacks =
            |place: usize| rounds_of(place).saturating_sub((opponents[place] & !bye).count_ones() as usize);
        let players = (0..opponents.len()).filter(|&place| Some(place) != *repeatable_bye);
        players.map(lacks).sum::<usize>() <= repeatable_bye.map_or(0, rounds_of)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each round leaves a state from which the search succeeds, so this start is all that a steady field needs.
    #[test]
    fn every_fresh_field_has_a_schedule_of_any_length() {
        for size in (2..=LARGEST_FIELD).step_by(2) {
            let unmet = Unmet::new(&Vec::from_iter(0..size), None, |_| false);
            for rounds in 1..size {
                assert!(unmet.first_of(rounds).is_some(), "{size} in {rounds} rounds");
            }
        }
    }
}
