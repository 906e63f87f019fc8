//! What each decision and each roll of a battle did to the chances.
//!
//! A chance is the share of playouts that a side wins if both go on in the styles that they showed in this battle.

use batalha_protocol::battle::Outcome;
use batalha_protocol::{Event, MatchInfo, Seat, records};
use batalha_rules::RandomDice;
use batalha_rules::battle::{Action, BatalhaPokemon, CRITICAL_CHANCE, MISS_CHANCE};
use rand::SeedableRng;

use crate::belief::Belief;
use crate::decision::{Decision, legal_actions, replay};
use crate::match_ups::MatchUps;
use crate::playout::Playouts;
use crate::rng::Rng;
use crate::to_move;

/// The moves tried out for one estimate, in a battle of usual length. A longer one gets fewer.
const WORK: usize = 24_000;
const CONFIRMING_WORK: usize = 80_000;
const USUAL_DECISIONS: usize = 100;
const FEWEST_PLAYOUTS: u64 = 30;
const MOST_PLAYOUTS: u64 = 1500;
/// A smaller loss than this is within the estimates' noise.
const LEAST_COST: f64 = 0.05;
const MOST_MISTAKES: usize = 5;

/// The chance to win, by seat. What is left of 1 is the chance of a draw.
pub type Chances = [f64; 2];

#[derive(Debug)]
pub struct Analysis {
    /// Before each turn, and last at the end.
    pub chances: Vec<Chances>,
    /// The costliest first.
    pub mistakes: Vec<Mistake>,
    /// By seat: the chance that its own rolls added, beyond what average ones would have.
    pub luck: [f64; 2],
}

#[derive(Debug)]
pub struct Mistake {
    /// The battle as it stood.
    pub battle: BatalhaPokemon,
    pub seat: Seat,
    pub played: Action,
    pub better: Action,
    /// The chance to win that it left.
    pub chance: f64,
    /// How much higher the better move would have left it.
    pub cost: f64,
}

impl Analysis {
    /// The form that other programs read, as JSON.
    pub fn report(&self, info: &MatchInfo) -> records::Analysis {
        let turns =
            (0..).zip(&self.chances).map(|(taken, chances)| records::Forecast::new(taken, chances.into()));
        let mistakes = self.mistakes.iter().map(|Mistake { battle, seat, played, better, chance, cost }| {
            let (turn, forced) = (battle.turns_taken() + 1, battle.is_replacing());
            records::Mistake::new(turn, *seat, forced, to_move(*played), to_move(*better), *chance, *cost)
        });
        let players = info.table.players.clone();
        records::Analysis::new(info.id, players, true, turns.collect(), mistakes.collect(), self.luck.into())
    }
}

/// Gives `None` if no move of a battle was made. `progress` gets each tenth that is done, as a percentage.
pub fn analyse(info: &MatchInfo, events: &[Event], mut progress: impl FnMut(usize)) -> Option<Analysis> {
    let (decisions, end) = replay(info, events)?;
    if decisions.is_empty() {
        return None;
    }
    let match_ups = MatchUps::new(&end);
    let mut judge = Judge::new(&decisions, &match_ups);
    let mut analysis = Analysis { chances: Vec::new(), mistakes: Vec::new(), luck: [0.0; 2] };
    for (done, decision) in (1..).zip(&decisions) {
        if !decision.battle.is_replacing() {
            analysis.chances.push(judge.chances(&decision.battle, None, 0));
        }
        analysis.mistakes.extend(judge.mistake(decision));
        analysis.luck[decision.seat.index()] += judge.luck(decision);
        let tenths = |done: usize| done * 10 / decisions.len();
        if tenths(done) > tenths(done - 1) {
            progress(tenths(done) * 10);
        }
    }
    analysis.chances.push(judge.chances(&end, None, 0));
    analysis.mistakes = judge.confirm(analysis.mistakes);
    Some(analysis)
}

/// Only the chances before each `step`th turn, which is far quicker.
pub fn chances(info: &MatchInfo, events: &[Event], step: usize) -> Option<Vec<Chances>> {
    let (decisions, end) = replay(info, events)?;
    let match_ups = MatchUps::new(&end);
    let mut judge = Judge::new(&decisions, &match_ups);
    let turns = decisions.iter().filter(|decision| !decision.battle.is_replacing()).step_by(step);
    Some(turns.map(|decision| judge.chances(&decision.battle, None, 0)).collect())
}

struct Judge<'a> {
    beliefs: [Belief; 2],
    playouts: Playouts<'a>,
    work: usize,
}

impl<'a> Judge<'a> {
    fn new(decisions: &[Decision], match_ups: &'a MatchUps) -> Judge<'a> {
        Judge {
            beliefs: [Seat::FIRST, Seat::SECOND].map(|seat| Belief::of(seat, decisions, match_ups)),
            playouts: Playouts::new(match_ups),
            work: WORK * USUAL_DECISIONS / decisions.len().max(USUAL_DECISIONS),
        }
    }

    /// Estimates of one `series` use the same dice, so most of the noise cancels when two are compared.
    fn chances(&mut self, battle: &BatalhaPokemon, first: Option<Action>, series: u64) -> Chances {
        let mut wins = [0.0; 2];
        let mut count = 0;
        let mut work = 0;
        while count < FEWEST_PLAYOUTS || (work < self.work && count < MOST_PLAYOUTS) {
            let seed = series * MOST_PLAYOUTS + count;
            let rng = &mut Rng::seed_from_u64(!seed);
            let finish = self.playouts.run(
                battle,
                first,
                self.beliefs.each_ref().map(|belief| belief.sample(rng)),
                seed,
            );
            if let Some(seat) = finish.winner {
                wins[seat.index()] += 1.0;
            }
            count += 1;
            work += finish.work;
        }
        wins.map(|wins| wins / count as f64)
    }

    fn mistake(&mut self, Decision { battle, seat, action, .. }: &Decision) -> Option<Mistake> {
        let tried: Vec<_> = legal_actions(battle, *seat)
            .into_iter()
            .map(|action| (action, self.chances(battle, Some(action), 0)[seat.index()]))
            .collect();
        // The highest chance, and the first of those that tie.
        let &(better, most) = tried.iter().min_by(|one, other| other.1.total_cmp(&one.1))?;
        let &(_, chance_as_played) = tried.iter().find(|(tried, _)| tried == action)?;
        let cost = most - chance_as_played;
        if cost <= 0.0 {
            return None;
        }
        Some(Mistake {
            battle: battle.clone(),
            seat: *seat,
            played: *action,
            better,
            chance: most - cost,
            cost,
        })
    }

    /// The largest of many noisy costs are too high, so they are measured again, at length and on fresh luck.
    fn confirm(&mut self, mut suspects: Vec<Mistake>) -> Vec<Mistake> {
        let costliest_first = |one: &Mistake, other: &Mistake| other.cost.total_cmp(&one.cost);
        suspects.sort_by(costliest_first);
        suspects.truncate(2 * MOST_MISTAKES);
        self.work = CONFIRMING_WORK;
        for Mistake { battle, seat, played, better, chance, cost } in &mut suspects {
            let [with, without] =
                [*better, *played].map(|action| self.chances(battle, Some(action), 1)[seat.index()]);
            *chance = without;
            *cost = with - without;
        }
        suspects.sort_by(costliest_first);
        suspects.into_iter().filter(|mistake| mistake.cost >= LEAST_COST).take(MOST_MISTAKES).collect()
    }

    /// What an attack's roll gave its side, against the average of all rolls.
    fn luck(&mut self, Decision { battle, seat, event, .. }: &Decision) -> f64 {
        let Event::Attacked(attack) = event else { return 0.0 };
        let normal = MISS_CHANCE + CRITICAL_CHANCE;
        let rolls = [
            (Outcome::Miss, 0, MISS_CHANCE),
            (Outcome::Critical, MISS_CHANCE, CRITICAL_CHANCE),
            (Outcome::Normal, normal, 100 - normal),
        ];
        let share = |(outcome, roll, percent): (Outcome, u8, u8)| {
            let mut after = battle.clone();
            let dice = &mut RandomDice::new(0).with_fixed_rolls([roll].into());
            after.play(*seat, Action::Attack, dice, &mut Vec::new()).ok()?;
            let happened = if outcome == attack.outcome { 1.0 } else { 0.0 };
            let surprise = happened - f64::from(percent) / 100.0;
            Some(surprise * self.chances(&after, None, 0)[seat.index()])
        };
        rolls.into_iter().filter_map(share).sum()
    }
}
