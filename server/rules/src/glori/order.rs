//! Rolling for who moves first.

use std::cmp::Reverse;

use batalha_protocol::Seat;
use batalha_protocol::glori::{GloriOptions, Mode, OrderRoll, RaceStart};

use super::board;
use super::teams::PAIRS;

/// The start of a race, or `None` if `dice` run out before the order is settled.
pub(super) fn start(options: GloriOptions, dice: impl Iterator<Item = u8>) -> Option<RaceStart> {
    let mut draw = Draw { dice, rounds: Vec::new() };
    let seats: Vec<_> = Seat::all(options.players.into()).collect();
    let order = match options.mode {
        Mode::Singles => draw.singles(seats)?,
        Mode::Pairs => draw.pairs(&seats)?,
    };
    Some(RaceStart {
        board: (board::START..=board::FINISH).map(board::colour).collect(),
        pawns: board::PAWNS.into_iter().take(order.len()).collect(),
        order,
        order_rolls: draw.rounds,
    })
}

struct Draw<D> {
    dice: D,
    rounds: Vec<Vec<OrderRoll>>,
}

impl<D: Iterator<Item = u8>> Draw<D> {
    /// Highest first. Those tied roll again among themselves, and the highest tie is settled before any other.
    fn singles(&mut self, seats: Vec<Seat>) -> Option<Vec<Seat>> {
        let mut groups = vec![seats];
        while let Some(tied) = groups.iter().position(|group| group.len() > 1) {
            let mut rolls = self.round(&groups[tied])?;
            rolls.sort_by_key(|roll| Reverse(roll.die));
            let split = rolls.chunk_by(|one, next| one.die == next.die);
            groups.splice(tied..=tied, split.map(|group| group.iter().map(|roll| roll.seat).collect()));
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
            if sum(PAIRS[0]) != sum(PAIRS[1]) {
                let mut pairs = PAIRS;
                pairs.sort_by_key(|&pair| Reverse(sum(pair)));
                return Some(pairs.concat());
            }
        }
    }

    fn round(&mut self, seats: &[Seat]) -> Option<Vec<OrderRoll>> {
        let roll = |&seat| {
            self.dice.next().filter(|die| board::DIE.contains(die)).map(|die| OrderRoll { seat, die })
        };
        let rolls: Vec<_> = seats.iter().map(roll).collect::<Option<_>>()?;
        self.rounds.push(rolls.clone());
        Some(rolls)
    }
}
