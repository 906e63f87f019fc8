//! What each decision and each roll of a battle did to the chances.
//!
//! A chance is that of winning if both sides go on in the habits that they had shown by then. Nothing that came
//! later has a say in it.

use batalha_protocol::{Event, MatchInfo, Seat, records};
use batalha_rules::battle::{Action, BatalhaPokemon};

use crate::decision::{Decision, legal_actions, replay};
use crate::features::Manner;
use crate::habits::Habits;
use crate::network::TRAINED;
use crate::search::{Chances, Search, played};
use crate::to_move;

/// For each move that a trainer had.
const EFFORT: f32 = 100.0;
/// A smaller loss than this is within the estimates' error.
const LEAST_COST: f64 = 0.05;
const MOST_MISTAKES: usize = 5;

#[derive(Debug)]
pub struct Analysis {
    /// Before each turn, and last at the end.
    pub chances: Vec<[f64; 2]>,
    /// The costliest first.
    pub mistakes: Vec<Mistake>,
    /// By seat: the chance that its own rolls added, beyond what average ones would have.
    pub luck: [f64; 2],
}

#[derive(Debug)]
pub struct Mistake {
    pub decision: Decision,
    pub better: Action,
    /// The chance to win that it left.
    pub chance: f64,
    /// How much higher the better move would have left it.
    pub cost: f64,
}

impl Analysis {
    /// The form that other programs read, as JSON.
    pub fn report(&self, info: &MatchInfo) -> records::Analysis {
        let turns = (0..)
            .zip(&self.chances)
            .map(|(taken, chances)| records::Forecast { turns_taken: taken, chances: chances.into() });
        let mistakes = self.mistakes.iter().map(|Mistake { decision, better, chance, cost }| {
            let Decision { battle, seat, action, .. } = decision;
            let (turn, forced) = (battle.turns_taken() + 1, battle.is_replacing());
            records::Mistake {
                turn,
                seat: *seat,
                forced,
                played: to_move(*action),
                better: to_move(*better),
                chance: *chance,
                cost: *cost,
            }
        });
        let players = info.table.players.clone();
        records::Analysis {
            id: info.id,
            players,
            estimated: true,
            turns: turns.collect(),
            mistakes: mistakes.collect(),
            luck: self.luck.into(),
        }
    }
}

/// Gives `None` if no move of a battle was made.
pub fn analyse(info: &MatchInfo, events: &[Event]) -> Option<Analysis> {
    let (decisions, end) = replay(info, events)?;
    if decisions.is_empty() {
        return None;
    }
    let mut analysis = Analysis { chances: Vec::new(), mistakes: Vec::new(), luck: [0.0; 2] };
    let mut habits = [Habits::default(), Habits::default()];
    for decision @ Decision { battle, seat, action, .. } in &decisions {
        // A replacement comes before the turn, and is a decision too.
        if analysis.chances.len() == battle.turns_taken() as usize {
            analysis.chances.push(chances(as_before(&habits), battle));
        }
        // First, so that what a move left is judged as the next turn's chances are.
        habits[seat.index()].notice(battle, *seat, *action);
        analysis.mistakes.extend(mistake(as_before(&habits), decision));
        analysis.luck[seat.index()] += luck(as_before(&habits), decision);
    }
    analysis.chances.truncate(end.turns_taken() as usize);
    analysis.chances.push(chances(as_before(&habits), &end));
    analysis.mistakes.sort_by(|one, other| other.cost.total_cmp(&one.cost));
    analysis.mistakes.truncate(MOST_MISTAKES);
    Some(analysis)
}

/// One side's mistakes alone, which are much quicker to find than a whole analysis.
#[derive(Debug)]
pub struct Review {
    pub seat: Seat,
    /// Of both sides.
    pub decisions: Vec<Decision>,
    /// All of them, the costliest first.
    pub mistakes: Vec<Mistake>,
}

pub fn review(info: &MatchInfo, events: &[Event], seat: Seat) -> Review {
    let decisions = replay(info, events).map(|(decisions, _)| decisions).unwrap_or_default();
    let (mut habits, mut mistakes) = ([Habits::default(), Habits::default()], Vec::new());
    for decision in &decisions {
        habits[decision.seat.index()].notice(&decision.battle, decision.seat, decision.action);
        if decision.seat == seat {
            mistakes.extend(mistake(as_before(&habits), decision));
        }
    }
    mistakes.sort_by(|one, other| other.cost.total_cmp(&one.cost));
    Review { seat, decisions, mistakes }
}

fn as_before(habits: &[Habits; 2]) -> Search<'_> {
    Search { network: &TRAINED, manners: habits.each_ref().map(Manner::AsBefore) }
}

fn chances(search: Search<'_>, battle: &BatalhaPokemon) -> [f64; 2] {
    at_most_one(search.chances(battle, EFFORT))
}

/// The network gives each side's chance by itself, so the two can add up to a little over 1.
fn at_most_one(chances: Chances) -> [f64; 2] {
    let chances = chances.map(f64::from);
    let total = (chances[0] + chances[1]).max(1.0);
    chances.map(|chance| chance / total)
}

fn mistake(search: Search<'_>, decision: &Decision) -> Option<Mistake> {
    let Decision { battle, seat, action, .. } = decision;
    let chance_after = |action| at_most_one(search.after(battle, action, EFFORT))[seat.index()];
    let others = legal_actions(battle, *seat).into_iter().filter(|other| other != action);
    let (better, most) = others
        .map(|other| (other, chance_after(other)))
        .max_by(|(_, one), (_, other)| one.total_cmp(other))?;
    let chance = chance_after(*action);
    if most - chance < LEAST_COST {
        return None;
    }
    Some(Mistake { decision: decision.clone(), better, chance, cost: most - chance })
}

/// What an attack's roll gave its side, against the average of all rolls.
fn luck(search: Search<'_>, Decision { battle, seat, event, .. }: &Decision) -> f64 {
    let Event::Attacked(attack) = event else { return 0.0 };
    let expected = search.after(battle, Action::Attack, 0.0);
    let rolled = search.chances(&played(battle, Action::Attack, attack.outcome), 0.0);
    f64::from(rolled[seat.index()] - expected[seat.index()])
}
