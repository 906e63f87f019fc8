//! The exact value of every position that a battle can still reach, if both sides play their best.
//!
//! It is quick with two Pokémon a side. It shares only the rules with the computer.

use std::collections::HashMap;

use batalha_protocol::Seat;
use batalha_protocol::battle::Slot;
use batalha_rules::RandomDice;
use batalha_rules::battle::{Action, BatalhaPokemon};

/// A roll that misses, a critical one and a normal one, each with the odds of its kind.
const ROLLS: [(u8, f64); 3] = [(0, 0.05), (5, 0.10), (15, 0.85)];

/// All that bears on what can follow, but for the limit of 1,000 turns.
#[derive(PartialEq, Eq, Hash)]
struct Key {
    /// By seat: each HP, the active slot, and the switches that count against a limit.
    sides: [([u16; 6], usize, u8); 2],
    mover: Option<usize>,
    switches_in_a_row: u32,
}

struct Position {
    battle: BatalhaPokemon,
    /// Each legal move, with the numbers and the odds of the positions that it may lead to.
    moves: Vec<(Action, Vec<(usize, f64)>)>,
    /// Seat 1's chance to win, and half the chance of a draw.
    value: f64,
}

#[derive(Default)]
pub struct Solution {
    numbers: HashMap<Key, usize>,
    positions: Vec<Position>,
}

impl Solution {
    pub fn of(battle: &BatalhaPokemon) -> Solution {
        let mut solution = Solution::default();
        solution.number(battle.clone());
        let mut next = 0;
        while next < solution.positions.len() {
            solution.list_moves(next);
            next += 1;
        }
        // Two misses lead back to the same position, so the values are worked out again until they stop changing.
        while solution.sweep() > 1e-9 {}
        solution
    }

    /// What the best play gives `seat`.
    pub fn score(&self, battle: &BatalhaPokemon, seat: Seat) -> f64 {
        let value = self.positions[self.numbers[&key(battle)]].value;
        if seat == Seat::FIRST { value } else { 1.0 - value }
    }

    /// How much less `action` gives than the best move.
    pub fn cost(&self, battle: &BatalhaPokemon, action: Action) -> f64 {
        let position = &self.positions[self.numbers[&key(battle)]];
        let (_, outcomes) = position.moves.iter().find(|&&(other, _)| other == action).unwrap();
        (position.value - self.average(outcomes)).abs()
    }

    fn number(&mut self, battle: BatalhaPokemon) -> usize {
        *self.numbers.entry(key(&battle)).or_insert_with(|| {
            let winner = battle.ending().and_then(|ending| ending.winners.first());
            let value = winner.map_or(0.5, |&seat| f64::from(seat == Seat::FIRST));
            self.positions.push(Position { battle, moves: Vec::new(), value });
            self.positions.len() - 1
        })
    }

    fn list_moves(&mut self, number: usize) {
        let battle = self.positions[number].battle.clone();
        let Some(seat) = battle.to_move() else { return };
        for action in Slot::ALL.map(Action::Switch).into_iter().chain([Action::Attack]) {
            let rolls: &[_] = if action == Action::Attack { &ROLLS } else { &[(0, 1.0)] };
            if battle.check(seat, action).is_ok() {
                let outcomes = rolls.iter().map(|&(roll, odds)| {
                    let (mut next, mut dice) =
                        (battle.clone(), RandomDice::new(0).loaded([roll].into(), [].into()));
                    next.play(seat, action, &mut dice, &mut Vec::new()).unwrap();
                    (self.number(next), odds)
                });
                let outcomes = outcomes.collect();
                self.positions[number].moves.push((action, outcomes));
            }
        }
    }

    /// Gives the largest change.
    fn sweep(&mut self) -> f64 {
        let mut change = 0.0_f64;
        for number in (0..self.positions.len()).rev() {
            let Position { battle, moves, value } = &self.positions[number];
            let better = if battle.to_move() == Some(Seat::FIRST) { f64::max } else { f64::min };
            if let Some(best) = moves.iter().map(|(_, outcomes)| self.average(outcomes)).reduce(better) {
                change = change.max((best - value).abs());
                self.positions[number].value = best;
            }
        }
        change
    }

    fn average(&self, outcomes: &[(usize, f64)]) -> f64 {
        outcomes.iter().map(|&(number, odds)| odds * self.positions[number].value).sum()
    }
}

fn key(battle: &BatalhaPokemon) -> Key {
    let has_limit = battle.max_switches().is_some();
    let side = |seat| {
        let trainer = battle.trainer(seat);
        let switches = if has_limit { battle.own_switches(seat) } else { 0 };
        (Slot::ALL.map(|slot| trainer.team().get(slot).hp()), trainer.active_slot().index(), switches)
    };
    Key {
        sides: Seat::BOTH.map(side),
        mover: battle.to_move().map(Seat::index),
        switches_in_a_row: battle.switches_in_a_row(),
    }
}
