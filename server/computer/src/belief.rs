//! Noticing how somebody plays.

use batalha_protocol::Seat;
use batalha_rules::battle::Action;
use rand::RngExt;

use crate::decision::Decision;
use crate::match_ups::MatchUps;
use crate::rng::Rng;
use crate::style::{Habit, Pick, Style};

/// Each with its weight before anything is known.
const HABITS: [(Habit, f32); 8] = [
    (Habit::Never, 0.30),
    (Habit::Runs(1.0), 0.25),
    (Habit::Runs(0.5), 0.08),
    (Habit::Dodges, 0.10),
    (Habit::Retreats, 0.10),
    (Habit::Seeks, 0.07),
    (Habit::Wanders(0.25), 0.05),
    (Habit::Wanders(0.8), 0.05),
];
const PICKS: [(Pick, f32); 5] = [
    (Pick::First, 0.15),
    (Pick::ByElement, 0.25),
    (Pick::ByDamage, 0.25),
    (Pick::ByDuel, 0.2),
    (Pick::Any, 0.15),
];

/// How often somebody acts out of style. One odd move must not rule a style out.
const SLIP: f32 = 0.03;
/// How likely they are to have taken up another style since their last decision.
const CHANGE: f32 = 0.02;
/// Older decisions than these have been forgotten anyway.
const MEMORY: usize = 60;

/// How likely a player is to have each style.
pub struct Belief(Vec<(Style, f32)>);

impl Belief {
    pub fn of_a_stranger() -> Belief {
        Belief(
            HABITS
                .iter()
                .flat_map(|&(habit, one)| PICKS.map(|(pick, other)| (Style { habit, pick }, one * other)))
                .collect(),
        )
    }

    /// What the decisions of `seat` suggest, by Bayes' rule.
    pub fn of(seat: Seat, decisions: &[Decision], match_ups: &MatchUps) -> Belief {
        let prior = Belief::of_a_stranger();
        let mut belief = Belief::of_a_stranger();
        let own: Vec<_> = decisions
            .iter()
            .filter(|decision| decision.seat == seat && decision.battle.switches(seat).next().is_some())
            .collect();
        for decision in &own[own.len().saturating_sub(MEMORY)..] {
            for (style, weight) in &mut belief.0 {
                *weight *= likelihood(*style, decision, match_ups);
            }
            let total: f32 = belief.0.iter().map(|(_, weight)| weight).sum();
            for ((_, weight), (_, at_first)) in belief.0.iter_mut().zip(&prior.0) {
                *weight = (1.0 - CHANGE) * *weight / total + CHANGE * at_first;
            }
        }
        belief
    }

    pub fn sample(&self, rng: &mut Rng) -> Style {
        let mut left = rng.random::<f32>();
        for &(style, weight) in &self.0 {
            left -= weight;
            if left < 0.0 {
                return style;
            }
        }
        // Rounding can leave the weights just short of 1.
        Style::NORMAL
    }
}

/// How likely a player of `style` was to decide so.
fn likelihood(style: Style, Decision { battle, seat, action, .. }: &Decision, match_ups: &MatchUps) -> f32 {
    let switch = SLIP + (1.0 - 2.0 * SLIP) * style.switch_chance(battle, match_ups, *seat);
    let Action::Switch(slot) = *action else { return 1.0 - switch };
    let any = 1.0 / battle.switches(*seat).count() as f32;
    // People weigh match-ups in more ways than there are picks, so another slot is only a mild surprise.
    let this_slot = match style.favourite(battle, match_ups, *seat) {
        Some(favourite) if favourite == slot => 0.15 * any + 0.85,
        Some(_) => 0.15 * any,
        None => any,
    };
    switch * this_slot
}
