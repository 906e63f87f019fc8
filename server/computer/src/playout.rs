//! Playing a battle out to its end, on the real rules.

use batalha_protocol::{Event, Seat};
use batalha_rules::RandomDice;
use batalha_rules::battle::{Action, BatalhaPokemon};
use rand::{RngExt, SeedableRng};

use crate::match_ups::MatchUps;
use crate::rng::Rng;
use crate::style::Style;

/// A host's roster can make battles very long. After this many moves, the HP that is left decides.
const HORIZON: usize = 150;
/// Setting a playout up takes about as long as this many moves.
const SET_UP: usize = 5;

pub struct Playouts<'a> {
    match_ups: &'a MatchUps,
    events: Vec<Event>,
}

pub struct Finish {
    pub winner: Option<Seat>,
    /// Seat 1's share of its HP, less seat 2's.
    lead: f32,
    /// The moves that it took. Thinking is limited by these rather than by a clock, so that a seed repeats.
    pub work: usize,
}

impl Finish {
    /// A win is worth 1, and so is a whole team's HP, which tells two moves apart in far fewer playouts.
    fn worth(&self, seat: Seat) -> f32 {
        let win = if self.winner == Some(seat) { 1.0 } else { 0.0 };
        let lead = if seat == Seat::FIRST { self.lead } else { -self.lead };
        win + lead
    }
}

impl<'a> Playouts<'a> {
    pub fn new(match_ups: &'a MatchUps) -> Playouts<'a> {
        Playouts { match_ups, events: Vec::new() }
    }

    /// Plays any `first` action, and then each seat in its style. Moves are compared on the same `seed`, so that
    /// they meet the same luck.
    pub fn run(
        &mut self,
        start: &BatalhaPokemon,
        mut first: Option<Action>,
        styles: [Style; 2],
        seed: u64,
    ) -> Finish {
        let mut battle = start.clone();
        let rng = &mut Rng::seed_from_u64(seed);
        // Each seat has its own dice, so that a switch does not hand its luck to the other.
        let mut dice = [RandomDice::new(rng.random()), RandomDice::new(rng.random())];
        let mut work = SET_UP;
        for _ in 0..HORIZON {
            let Some(seat) = battle.to_move() else { break };
            let action =
                first.take().unwrap_or_else(|| styles[seat.index()].act(&battle, self.match_ups, seat, rng));
            self.events.clear();
            work += 1;
            if battle.play(seat, action, &mut dice[seat.index()], &mut self.events).is_err() {
                break;
            }
        }
        let lead = health(&battle, Seat::FIRST) - health(&battle, Seat::SECOND);
        let winner = match battle.ending() {
            Some(ending) => ending.winners.first().copied(),
            None if lead > 0.0 => Some(Seat::FIRST),
            None => Some(Seat::SECOND),
        };
        Finish { winner, lead, work }
    }
}

/// The share of its team's HP that `seat` has left.
fn health(battle: &BatalhaPokemon, seat: Seat) -> f32 {
    let mut left = 0.0;
    let mut full = 0.0;
    for (_, pokemon) in battle.trainer(seat).team().members() {
        left += f32::from(pokemon.hp());
        full += f32::from(pokemon.max_hp());
    }
    left / full
}

/// Puts what belongs to `seat` and what belongs to its opponent in seat order.
pub fn by_seat<T>(seat: Seat, own: T, other: T) -> [T; 2] {
    if seat == Seat::FIRST { [own, other] } else { [other, own] }
}

/// The best of `candidates`, for about `budget` work. Each round drops the worse half, so most of the work goes
/// into the close calls. `trial` plays one out for `seat` on a seed.
pub fn best<T>(
    candidates: Vec<T>,
    seat: Seat,
    budget: usize,
    rng: &mut Rng,
    mut trial: impl FnMut(&T, u64) -> Finish,
) -> Option<T> {
    let mut field: Vec<(T, f32)> = candidates.into_iter().map(|candidate| (candidate, 0.0)).collect();
    let rounds = field.len().next_power_of_two().ilog2() as usize;
    while field.len() > 1 {
        let mut spent = 0;
        while spent < budget / rounds {
            let seed = rng.random();
            for (candidate, total) in &mut field {
                let finish = trial(candidate, seed);
                *total += finish.worth(seat);
                spent += finish.work;
            }
        }
        field.sort_by(|one, other| other.1.total_cmp(&one.1));
        field.truncate(field.len().div_ceil(2));
    }
    field.pop().map(|(candidate, _)| candidate)
}
