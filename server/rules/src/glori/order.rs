//! Rolling for who moves first.

use std::cmp::{Ordering, Reverse};

use batalha_protocol::Seat;
use batalha_protocol::glori::{GloriOptions, Mode, OrderRoll, RaceStart};

use super::board;
use super::teams::PAIRS;

/// A loaded die can tie for ever, so after this many rolls the order is left to chance.
pub(super) const MOST_LOADED_ROLLS: u32 = 60;

/// The start of a race, or `None` if `dice` run out before the order is settled.
pub(super) fn start(options: GloriOptions, dice: impl Iterator<Item = u8>) -> Option<RaceStart> {
    let mut roll_off = RollOff { dice, rounds: Vec::new() };
    let seats: Vec<_> = Seat::all(options.players.into()).collect();
    let order = match options.mode {
        Mode::Singles => roll_off.singles(seats)?,
        Mode::Pairs => roll_off.pairs(&seats)?,
    };
    Some(RaceStart {
        board: (board::START..=board::FINISH).map(board::colour).collect(),
        pawns: board::PAWNS.into_iter().take(order.len()).collect(),
        order,
        order_rolls: roll_off.rounds,
    })
}

/// The rolls that settle the order.
struct RollOff<D> {
    dice: D,
    rounds: Vec<Vec<OrderRoll>>,
}

impl<D: Iterator<Item = u8>> RollOff<D> {
    /// Highest first. Those tied roll again among themselves, and the highest tie is settled before any other.
    fn singles(&mut self, seats: Vec<Seat>) -> Option<Vec<Seat>> {
        // Groups of seats that are tied so far, in order.
        let mut groups = vec![seats];
        while let Some(tied) = groups.iter().position(|group| group.len() > 1) {
            let mut rolls = self.round(&groups[tied])?;
            rolls.sort_by_key(|roll| Reverse(roll.die));
            let smaller_groups = rolls
                .chunk_by(|one, next| one.die == next.die)
                .map(|same_die| same_die.iter().map(|roll| roll.seat).collect());
            groups.splice(tied..=tied, smaller_groups);
        }
        Some(groups.concat())
    }

    /// The pair with the higher sum first. On a tie all roll again.
    fn pairs(&mut self, seats: &[Seat]) -> Option<Vec<Seat>> {
        loop {
            let rolls = self.round(seats)?;
            let sum = |pair: [Seat; 2]| {
                rolls.iter().filter(|roll| pair.contains(&roll.seat)).map(|roll| roll.die).sum::<u8>()
            };
            let [one, other] = PAIRS;
            match sum(one).cmp(&sum(other)) {
                Ordering::Greater => return Some([one, other].concat()),
                Ordering::Less => return Some([other, one].concat()),
                Ordering::Equal => {}
            }
        }
    }

    /// Each of `seats` rolls once.
    fn round(&mut self, seats: &[Seat]) -> Option<Vec<OrderRoll>> {
        let mut rolls = Vec::new();
        for &seat in seats {
            let die = self.dice.next()?;
            if !board::DIE.contains(&die) {
                return None;
            }
            rolls.push(OrderRoll { seat, die });
        }
        self.rounds.push(rolls.clone());
        Some(rolls)
    }
}
