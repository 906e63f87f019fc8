//! What each decision and each roll of a battle did to the chances.
//!
//! A chance is that of winning if both sides go on playing as they had by then. Nothing that came later
//! has a say in it, except in telling whether a side is `hard`.

use batalha_protocol::{Event, MatchInfo, Seat, records};
use batalha_rules::battle::{Action, BatalhaPokemon};

use crate::decision::{Decision, legal_actions, replay};
use crate::impression::{Impression, is_endgame};
use crate::search::{played, score};
use crate::to_move;

/// For each move that a trainer had.
const EFFORT: f32 = 100.0;
/// With so few moves to choose from, this much often sees to the end.
const ENDGAME_EFFORT: f32 = 1000.0;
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
    let mut impression = Impression::knowing_hard(&decisions);
    for decision @ Decision { battle, seat, .. } in &decisions {
        // A replacement comes before the turn, and is a decision too.
        if analysis.chances.len() == battle.turns_taken() as usize {
            analysis.chances.push(chances(&impression, battle));
        }
        // First, so that what a move left is judged as the next turn's chances are.
        impression.notice(decision);
        analysis.mistakes.extend(mistake(&impression, decision));
        analysis.luck[seat.index()] += luck(&impression, decision);
    }
    analysis.chances.truncate(end.turns_taken() as usize);
    analysis.chances.push(chances(&impression, &end));
    analysis.mistakes.sort_by(|one, other| other.cost.total_cmp(&one.cost));
    analysis.mistakes.truncate(MOST_MISTAKES);
    Some(analysis)
}

/// One side's mistakes alone, judged by habits alone, which is much quicker than a whole analysis.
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
    let (mut impression, mut mistakes) = (Impression::default(), Vec::new());
    for decision in &decisions {
        impression.notice(decision);
        if decision.seat == seat {
            mistakes.extend(mistake(&impression, decision));
        }
    }
    mistakes.sort_by(|one, other| other.cost.total_cmp(&one.cost));
    Review { seat, decisions, mistakes }
}

fn effort(battle: &BatalhaPokemon) -> f32 {
    if is_endgame(battle) { ENDGAME_EFFORT } else { EFFORT }
}

fn chances(impression: &Impression, battle: &BatalhaPokemon) -> [f64; 2] {
    impression.calibrated(impression.search(battle).chances(battle, effort(battle)), battle).map(f64::from)
}

fn mistake(impression: &Impression, decision: &Decision) -> Option<Mistake> {
    let Decision { battle, seat, action, .. } = decision;
    let search = impression.search(battle);
    let after = |action| impression.calibrated(search.after(battle, action, effort(battle)), battle);
    let others = legal_actions(battle, *seat).into_iter().filter(|other| other != action);
    let (better, would_leave) = others
        .map(|other| (other, after(other)))
        .max_by(|(_, one), (_, other)| score(*one, *seat).total_cmp(&score(*other, *seat)))?;
    let left = after(*action);
    let [chance, most] = [left, would_leave].map(|chances| f64::from(chances[seat.index()]));
    // Giving up a chance to win is no mistake if it saves as much of a chance to lose.
    let is_costly =
        (most - chance).min((score(would_leave, *seat) - score(left, *seat)).into()) >= LEAST_COST;
    is_costly.then(|| Mistake { decision: decision.clone(), better, chance, cost: most - chance })
}

/// What an attack's roll gave its side, against the average of all rolls.
fn luck(impression: &Impression, Decision { battle, seat, event, .. }: &Decision) -> f64 {
    let Event::Attacked(attack) = event else { return 0.0 };
    let search = impression.search(battle);
    let expected = impression.calibrated(search.after(battle, Action::Attack, 0.0), battle);
    let rolled =
        impression.calibrated(search.chances(&played(battle, Action::Attack, attack.outcome), 0.0), battle);
    f64::from(rolled[seat.index()] - expected[seat.index()])
}
