//! Looking ahead on the real rules (expectimax), with the network to judge where each line stops.

use batalha_protocol::Seat;
use batalha_protocol::battle::Outcome;
use batalha_rules::Dice;
use batalha_rules::battle::{Action, BatalhaPokemon, CRITICAL_CHANCE, MISS_CHANCE};

use crate::decision::{by_seat, legal_actions};
use crate::features::{Manner, features};
use crate::habits::Habits;
use crate::network::{MOVER_WINS, Network, OTHER_WINS, OUTPUTS, SWITCHES};

/// The effort that one step ahead uses up.
const STEP: f32 = 8.0;
/// How many of the best side's moves are looked into, after a glance at them all.
const CONTENDERS: usize = 3;
/// A move less likely than this is not worth a look.
const LEAST_ODDS: f32 = 0.015;
/// And one less likely than this is not feared, however good it is.
const UNTHINKABLE: f32 = 0.002;
/// At 14, an opponent's move that scores 5 points more than another counts as twice as likely.
const WARINESS: f32 = 14.0;
/// How much better than an attack a switch must look, so that the best side does not dawdle.
const IMPATIENCE: f32 = 0.002;

/// The chance to win, by seat. What is left of 1 is the chance of a draw.
pub type Chances = [f32; 2];

/// What `seat` can expect, where a win is 1 and a draw is half.
pub fn score(chances: Chances, seat: Seat) -> f32 {
    (1.0 + chances[seat.index()] - chances[seat.opponent().index()]) / 2.0
}

/// An `effort` is shared out among the lines by their odds. It is no time, so a result does not depend on the clock.
#[derive(Clone, Copy)]
pub struct Search<'a> {
    pub network: &'a Network,
    /// By seat.
    pub manners: [Manner<'a>; 2],
}

impl<'a> Search<'a> {
    /// For `seat` to play its best against somebody of these habits.
    pub fn against(network: &'a Network, seat: Seat, opponent: &'a Habits) -> Search<'a> {
        Search { network, manners: by_seat(seat, Manner::Best, Manner::AsBefore(opponent)) }
    }

    /// By seat, each side either `plays_best` or keeps to its `habits`.
    pub fn between(network: &'a Network, habits: &'a [Habits; 2], plays_best: [bool; 2]) -> Search<'a> {
        let manner =
            |side: usize| if plays_best[side] { Manner::Best } else { Manner::AsBefore(&habits[side]) };
        Search { network, manners: [0, 1].map(manner) }
    }

    pub fn chances(self, battle: &BatalhaPokemon, effort: f32) -> Chances {
        let Some(seat) = battle.to_move() else {
            let has_won = |seat| battle.ending().is_some_and(|ending| ending.winners.contains(&seat));
            return Seat::BOTH.map(|seat| f32::from(has_won(seat)));
        };
        if effort < STEP {
            let outputs = self.judge(battle, seat);
            return by_seat(seat, outputs[MOVER_WINS], outputs[OTHER_WINS]);
        }
        let Manner::AsBefore(habits) = self.manners[seat.index()] else {
            return self.best(battle, seat, effort).1;
        };
        let mut moves = self.likely_moves(battle, seat, habits);
        // Foreseeing a move takes one judgement, and so costs less than choosing one.
        let mut effort = effort - STEP / 2.0;
        if matches!(self.manners[seat.opponent().index()], Manner::Best) && habits.are_inscrutable() {
            self.beware(battle, seat, &mut moves);
            effort -= STEP / 2.0;
        }
        let total: f32 = moves.iter().map(|(_, odds)| odds).sum();
        let moves = moves.into_iter().map(|(action, odds)| (action, odds / total));
        let likely = moves.filter(|&(_, odds)| odds >= LEAST_ODDS);
        average(likely.map(|(action, odds)| (odds, self.after(battle, action, odds * effort))))
    }

    fn judge(self, battle: &BatalhaPokemon, mover: Seat) -> [f32; OUTPUTS] {
        self.network.run(&features(battle, mover, self.manners)).outputs
    }

    /// Each move of `seat`, with its odds by those `habits`.
    pub fn likely_moves(self, battle: &BatalhaPokemon, seat: Seat, habits: &Habits) -> Vec<(Action, f32)> {
        let switches = match battle.switches(seat).next() {
            None => 0.0,
            Some(_) if battle.is_replacing() => 1.0,
            Some(_) => self.judge(battle, seat)[SWITCHES],
        };
        let by_slot = habits.odds_by_slot(battle, seat);
        let with_odds = |action| match action {
            Action::Attack => (action, 1.0 - switches),
            Action::Switch(slot) => (action, switches * by_slot[slot.index()]),
        };
        legal_actions(battle, seat).into_iter().map(with_odds).collect()
    }

    /// Raises the odds of the moves that are good for `seat`, so that no plan counts on a blunder.
    fn beware(self, battle: &BatalhaPokemon, seat: Seat, moves: &mut Vec<(Action, f32)>) {
        moves.retain(|&(_, odds)| odds >= UNTHINKABLE);
        for (action, odds) in moves {
            *odds *= (WARINESS * score(self.after(battle, *action, 0.0), seat)).exp();
        }
    }

    /// The move that leaves `seat` the highest score, and the chances that it leaves. The first wins a tie.
    pub fn best(self, battle: &BatalhaPokemon, seat: Seat, effort: f32) -> (Action, Chances) {
        let merit = |&(action, chances): &(Action, Chances)| {
            score(chances, seat) + if action == Action::Attack { IMPATIENCE } else { 0.0 }
        };
        let rank = |actions: Vec<Action>, effort: f32| {
            let mut ranked: Vec<_> =
                actions.into_iter().map(|action| (action, self.after(battle, action, effort))).collect();
            ranked.sort_by(|one, other| merit(other).total_cmp(&merit(one)));
            ranked
        };
        let mut ranked = rank(legal_actions(battle, seat), 0.0);
        ranked.truncate(CONTENDERS);
        let share = (effort - STEP) / ranked.len() as f32;
        if share >= STEP {
            ranked = rank(ranked.into_iter().map(|(action, _)| action).collect(), share);
        }
        ranked.first().copied().unwrap_or((Action::Attack, [0.0; 2]))
    }

    /// The chances that `action` leaves, before any dice are rolled.
    pub fn after(self, battle: &BatalhaPokemon, action: Action, effort: f32) -> Chances {
        if action != Action::Attack {
            return self.chances(&played(battle, action, Outcome::Normal), effort);
        }
        let rolled = |(outcome, odds)| (odds, self.chances(&played(battle, action, outcome), odds * effort));
        average(OUTCOMES.into_iter().map(rolled))
    }
}

/// Each part comes with its weight.
fn average(parts: impl Iterator<Item = (f32, Chances)>) -> Chances {
    let (mut total, mut sums) = (0.0, [0.0; 2]);
    for (weight, chances) in parts {
        total += weight;
        sums = [0, 1].map(|seat| sums[seat] + weight * chances[seat]);
    }
    sums.map(|sum| sum / total)
}

const OUTCOMES: [(Outcome, f32); 3] = [
    (Outcome::Miss, MISS_CHANCE as f32 / 100.0),
    (Outcome::Critical, CRITICAL_CHANCE as f32 / 100.0),
    (Outcome::Normal, (100 - MISS_CHANCE - CRITICAL_CHANCE) as f32 / 100.0),
];

/// The battle after a legal `action`, where an attack has that `outcome`.
pub fn played(battle: &BatalhaPokemon, action: Action, outcome: Outcome) -> BatalhaPokemon {
    let mut next = battle.clone();
    if let Some(seat) = battle.to_move() {
        let _ = next.play(seat, action, &mut Loaded(outcome), &mut Vec::new());
    }
    next
}

struct Loaded(Outcome);

impl Dice for Loaded {
    fn percent(&mut self) -> u8 {
        match self.0 {
            Outcome::Miss => 0,
            Outcome::Critical => MISS_CHANCE,
            Outcome::Normal => MISS_CHANCE + CRITICAL_CHANCE,
        }
    }
    fn coin(&mut self) -> bool {
        true
    }
    fn die(&mut self) -> u8 {
        1
    }
}
