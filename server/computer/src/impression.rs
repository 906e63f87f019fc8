//! What the analysis makes of the two sides.

use batalha_protocol::Seat;
use batalha_rules::battle::{Action, BatalhaPokemon};

use crate::decision::Decision;
use crate::habits::Habits;
use crate::hard;
use crate::network::TRAINED;
use crate::search::{Chances, Search};

/// How many times likelier a side's moves must be from `hard` than from somebody of its habits.
const CONVINCING: f32 = 100.0;
/// From this much, no more moves are checked, since each check costs as much as a move of `hard`.
const CERTAIN: f32 = 1e6;
/// The network practised against stronger opponents than most, so it is too cautious. This power makes up for that.
const BOLDNESS: f32 = 1.1;
/// And `hard` looks further ahead than in that practice, so its battles take this power instead,
const BOLDNESS_WITH_HARD: f32 = 1.25;
/// and its opponent has only this share of the chance given.
const AGAINST_HARD: f32 = 0.55;
/// It also holds a stand-off for longer. When every turn is a switch, a draw's odds grow by this many times their size.
const STAND_OFF: f32 = 4.0;
/// What is left of a turn's weight after the next.
const MEMORY: f32 = 0.9;

#[derive(Default)]
pub struct Impression {
    /// These two are by seat.
    habits: [Habits; 2],
    is_hard: [bool; 2],
    /// The share of the latest turns that were switches.
    switching: f32,
}

impl Impression {
    /// A replay does not say who is `hard`, so its `decisions` tell. Finding out midway would make the chances jump.
    pub fn knowing_hard(decisions: &[Decision]) -> Impression {
        Impression { is_hard: Seat::BOTH.map(|seat| plays_as_hard(seat, decisions)), ..Impression::default() }
    }

    pub fn notice(&mut self, decision: &Decision) {
        self.habits[decision.seat.index()].notice(&decision.battle, decision.seat, decision.action);
        if !decision.battle.is_replacing() {
            let switched = f32::from(decision.action != Action::Attack);
            self.switching = MEMORY * self.switching + (1.0 - MEMORY) * switched;
        }
    }

    /// Looks ahead with each side playing as it seems to. In an endgame, both are taken to play their best.
    pub fn search(&self, battle: &BatalhaPokemon) -> Search<'_> {
        Search::between(&TRAINED, &self.habits, self.is_hard.map(|is_hard| is_hard || is_endgame(battle)))
    }

    /// A search's chances, brought in line with how battles really end.
    pub fn calibrated(&self, chances: Chances, battle: &BatalhaPokemon) -> Chances {
        // The network gives each side's chance by itself, so the two can add up to a little over 1.
        let mut outcomes = [chances[0], chances[1], (1.0 - chances[0] - chances[1]).max(0.0)];
        // In an endgame, the chances come mostly from looking ahead.
        if !is_endgame(battle) {
            let draw = 1.0 + STAND_OFF * self.switching.powi(2);
            let (power, weights) = match self.is_hard {
                [false, true] => (BOLDNESS_WITH_HARD, [AGAINST_HARD, 1.0, draw]),
                [true, false] => (BOLDNESS_WITH_HARD, [1.0, AGAINST_HARD, draw]),
                _ => (BOLDNESS, [1.0; 3]),
            };
            outcomes = std::array::from_fn(|index| outcomes[index].powf(power) * weights[index]);
        }
        [outcomes[0], outcomes[1]].map(|chance| chance / outcomes.iter().sum::<f32>())
    }
}

fn plays_as_hard(seat: Seat, decisions: &[Decision]) -> bool {
    let (mut so_far, mut evidence) = (Impression::default(), 1.0);
    for decision @ Decision { battle, action, .. } in decisions {
        if decision.seat == seat && evidence < CERTAIN {
            if hard::choose(battle, seat, &so_far.habits[seat.opponent().index()]) != *action {
                return false;
            }
            let by_habit = Search::between(&TRAINED, &so_far.habits, [false; 2]);
            let moves = by_habit.likely_moves(battle, seat, &so_far.habits[seat.index()]);
            evidence /= moves.into_iter().find(|(other, _)| other == action).map_or(1.0, |(_, odds)| odds);
        }
        so_far.notice(decision);
    }
    evidence >= CONVINCING
}

/// Whether neither side has more than two Pokémon left.
pub fn is_endgame(battle: &BatalhaPokemon) -> bool {
    Seat::BOTH.into_iter().all(|seat| battle.trainer(seat).team().standing() <= 2)
}
