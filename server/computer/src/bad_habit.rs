//! The kind of mistake that costs a player most across several battles. Each kind is one wrong or missing line in a bot.

use batalha_rules::battle::Action;

use crate::analysis::{Mistake, Review};
use crate::decision::Decision;
use crate::duel::Duel;

/// A mistake that was made in fewer battles than this may be chance.
const LEAST_BATTLES: usize = 3;
/// Of the chance to win, in an average battle.
const LEAST_COST: f64 = 0.04;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BadHabit {
    /// It brings in one that the foe's element beats, when it has one that beats the foe's.
    BringsInTheBeaten,
    /// It brings in a worse element than it could.
    OverlooksElements,
    StaysWhenBeaten,
    LeavesWhenWinning,
    SkipsKnockouts,
    /// It leaves an even match-up for one that is no better.
    SwitchesForNothing,
}

#[derive(Debug)]
pub struct Finding<'a> {
    pub habit: BadHabit,
    /// How often it did so, of the `occasions` on which it could have.
    pub times: usize,
    pub occasions: usize,
    /// How many of those times were mistakes, and what they cost in all.
    pub mistakes: usize,
    pub cost: f64,
    /// The costliest, and which of the reviews has it.
    pub example: (usize, &'a Mistake),
}

/// Gives `None` unless a habit is both frequent and costly.
pub fn costliest(reviews: &[Review]) -> Option<Finding<'_>> {
    use BadHabit::*;
    let find = |habit: BadHabit| habit.find_in(reviews);
    // The second includes the first, which says more.
    let picking = find(BringsInTheBeaten).or_else(|| find(OverlooksElements));
    let others = [StaysWhenBeaten, LeavesWhenWinning, SkipsKnockouts, SwitchesForNothing].map(find);
    // Staying is charged again on each turn that it lasts, though one switch would mend them all. So it weighs less.
    let weight = |found: &Finding<'_>| found.cost / if found.habit == StaysWhenBeaten { 3.0 } else { 1.0 };
    others.into_iter().chain([picking]).flatten().max_by(|one, other| weight(one).total_cmp(&weight(other)))
}

impl BadHabit {
    fn find_in(self, reviews: &[Review]) -> Option<Finding<'_>> {
        let (mut times, mut occasions, mut battles, mut mistakes) = (0, 0, 0, Vec::new());
        for (index, review) in reviews.iter().enumerate() {
            let mistakes_before = mistakes.len();
            for decision in review.decisions.iter().filter(|decision| decision.seat == review.seat) {
                let is_shown_by = |action| self.is_shown_by(action, decision, review);
                let Some(is_shown) = is_shown_by(decision.action) else { continue };
                occasions += 1;
                times += usize::from(is_shown);
                let is_to_blame = |mistake: &&Mistake| {
                    mistake.decision.events_before == decision.events_before
                        && is_shown
                        && is_shown_by(mistake.better) != Some(true)
                };
                mistakes.extend(review.mistakes.iter().find(is_to_blame).map(|mistake| (index, mistake)));
            }
            battles += usize::from(mistakes.len() > mistakes_before);
        }
        let cost: f64 = mistakes.iter().map(|(_, mistake)| mistake.cost).sum();
        let example = *mistakes.iter().max_by(|(_, one), (_, other)| one.cost.total_cmp(&other.cost))?;
        let is_frequent = battles >= LEAST_BATTLES && times as f64 >= self.least_share() * occasions as f64;
        let is_costly = cost >= LEAST_COST * reviews.len() as f64;
        let finding = Finding { habit: self, times, occasions, mistakes: mistakes.len(), cost, example };
        (is_frequent && is_costly).then_some(finding)
    }

    /// Of its occasions. Picking blindly brings in the beaten one up to half of the time.
    fn least_share(self) -> f64 {
        if self == BadHabit::BringsInTheBeaten { 0.8 } else { 0.25 }
    }

    /// Whether `action` would show this habit in the place of the `decision`, or `None` if that is no occasion for it.
    fn is_shown_by(self, action: Action, decision: &Decision, review: &Review) -> Option<bool> {
        let Decision { battle, seat, .. } = decision;
        let edge_of = |slot| Duel::of(battle, *seat, slot).edge;
        let edges = || battle.switches(*seat).map(edge_of);
        let (worst, best) = (edges().min()?, edges().max()?);
        let brought_in = if let Action::Switch(slot) = action { Some(edge_of(slot)) } else { None };
        let now = Duel::now(battle, *seat);
        let staying = if battle.is_replacing() { worst } else { now.edge };
        // Where it should not have switched at all, the fault is not in whom it picked.
        let had_cause = battle.is_replacing() || (now.edge <= 0 && now.hits_to_win() > 1);
        let (is_occasion, is_shown) = match self {
            BadHabit::BringsInTheBeaten => (worst < 0 && best.max(staying) > 0, brought_in? < 0),
            BadHabit::OverlooksElements => (had_cause && worst < best, brought_in? < best),
            _ if battle.is_replacing() => return None,
            BadHabit::SkipsKnockouts => (now.hits_to_win() == 1, brought_in.is_some()),
            BadHabit::LeavesWhenWinning => (now.edge > 0, brought_in.is_some()),
            _ if now.hits_to_win() == 1 => return None,
            BadHabit::StaysWhenBeaten => {
                (now.edge < 0 && best >= 0 && !chose_the_match_up(decision, review), brought_in.is_none())
            }
            BadHabit::SwitchesForNothing => (now.edge == 0, brought_in.is_some_and(|edge| edge <= 0)),
        };
        is_occasion.then_some(is_shown)
    }
}

/// If so, the mistake was in bringing the Pokémon in, and staying only follows from it.
fn chose_the_match_up(decision: &Decision, review: &Review) -> bool {
    let earlier = review.decisions.iter().take_while(|other| other.events_before < decision.events_before);
    earlier
        .filter(|other| other.action != Action::Attack)
        .last()
        .is_some_and(|last| last.seat == decision.seat)
}
