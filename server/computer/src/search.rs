//! Looking ahead on the real rules (expectimax), with the network to judge where each line stops.

use batalha_protocol::Seat;
use batalha_protocol::battle::Outcome;
use batalha_rules::Dice;
use batalha_rules::battle::{Action, BatalhaPokemon, CRITICAL_CHANCE, MISS_CHANCE};

use crate::decision::{by_seat, legal_actions};
use crate::features::{Manner, features};
use crate::habits::Habits;
use crate::network::{MOVER_WINS, Network, OTHER_WINS, SWITCHES};

/// The effort that one step ahead uses up.
const STEP: f32 = 8.0;
/// How many of the best side's moves are looked into, after a glance at them all.
const CONTENDERS: usize = 3;
/// A move less likely than this is not worth a look.
const LEAST_ODDS: f32 = 0.015;
/// What a switch leaves of the best side's chance. Without a cost, it could put off an attack for ever.
const IMPATIENCE: f32 = 0.998;
/// After this many switches in a row the best side attacks, so it is never the one to stall a battle into a draw.
const MOST_SWITCHES: u8 = 14;

/// The chance to win, by seat. What is left of 1 is the chance of a draw.
pub type Chances = [f32; 2];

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

    pub fn chances(self, battle: &BatalhaPokemon, effort: f32) -> Chances {
        let Some(seat) = battle.to_move() else {
            let has_won = |seat| battle.ending().is_some_and(|ending| ending.winners.contains(&seat));
            return Seat::BOTH.map(|seat| f32::from(has_won(seat)));
        };
        let judge = || self.network.run(&features(battle, seat, self.manners)).outputs;
        if effort < STEP {
            let outputs = judge();
            return by_seat(seat, outputs[MOVER_WINS], outputs[OTHER_WINS]);
        }
        match self.manners[seat.index()] {
            Manner::Best => self.best(battle, seat, effort).1,
            Manner::AsBefore(habits) => {
                let moves = likely_moves(battle, seat, habits, judge()[SWITCHES]);
                // Foreseeing a move takes one judgement, and so costs less than choosing one.
                average(
                    moves.map(|(action, odds)| {
                        (odds, self.after(battle, action, odds * (effort - STEP / 2.0)))
                    }),
                )
            }
        }
    }

    /// The move that leaves `seat` the highest chance, and the chances that it leaves. The first wins a tie.
    pub fn best(self, battle: &BatalhaPokemon, seat: Seat, effort: f32) -> (Action, Chances) {
        let mut actions = legal_actions(battle, seat);
        if battle.own_switches(seat) >= MOST_SWITCHES && !battle.is_replacing() {
            actions = vec![Action::Attack];
        }
        let rank = |actions: Vec<Action>, effort: f32| {
            let mut ranked: Vec<_> =
                actions.into_iter().map(|action| (action, self.after(battle, action, effort))).collect();
            ranked.sort_by(|(_, one), (_, other)| other[seat.index()].total_cmp(&one[seat.index()]));
            ranked
        };
        let mut ranked = rank(actions, 0.0);
        ranked.truncate(CONTENDERS);
        let share = (effort - STEP) / ranked.len() as f32;
        if share >= STEP {
            ranked = rank(ranked.into_iter().map(|(action, _)| action).collect(), share);
        }
        ranked.first().copied().unwrap_or((Action::Attack, [0.0; 2]))
    }

    /// The chances that `action` leaves, before any dice are rolled.
    pub fn after(self, battle: &BatalhaPokemon, action: Action, effort: f32) -> Chances {
        if action == Action::Attack {
            let rolled =
                |(outcome, odds)| (odds, self.chances(&played(battle, action, outcome), odds * effort));
            return average(OUTCOMES.into_iter().map(rolled));
        }
        let mut chances = self.chances(&played(battle, action, Outcome::Normal), effort);
        if let Some(seat) = battle.to_move()
            && matches!(self.manners[seat.index()], Manner::Best)
            && !battle.is_replacing()
        {
            chances[seat.index()] *= IMPATIENCE;
        }
        chances
    }
}

/// The moves that `seat` may well make, each with its odds, given the odds that it `switches`.
fn likely_moves(
    battle: &BatalhaPokemon,
    seat: Seat,
    habits: &Habits,
    switches: f32,
) -> impl Iterator<Item = (Action, f32)> {
    let switches = match battle.switches(seat).next() {
        None => 0.0,
        Some(_) if battle.is_replacing() => 1.0,
        Some(_) => switches,
    };
    let by_slot = habits.odds_by_slot(battle, seat);
    let with_odds = move |action| match action {
        Action::Attack => (action, 1.0 - switches),
        Action::Switch(slot) => (action, switches * by_slot[slot.index()]),
    };
    legal_actions(battle, seat).into_iter().map(with_odds).filter(|&(_, odds)| odds >= LEAST_ODDS)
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
