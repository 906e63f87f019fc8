//! An opponent that learns by trial what to do (policy gradient). It goes by what a player can see at a glance.

use std::collections::HashMap;

use batalha_computer::decision::legal_actions;
use batalha_computer::duel::Duel;
use batalha_protocol::Seat;
use batalha_protocol::battle::Slot;
use batalha_rules::battle::{Action, BatalhaPokemon};
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

const RATE: f32 = 0.25;

/// A few facts that come together in a switch. The first number says which facts they are.
type Cue = [i32; 6];

#[derive(Debug, Clone, Default)]
pub struct Learner {
    /// How much each cue draws it to a switch. An attack has no cues.
    weights: HashMap<Cue, f32>,
    /// The squares of each cue's corrections so far. The more it has had, the less the next one counts (AdaGrad).
    corrections: HashMap<Cue, f32>,
}

impl Learner {
    pub fn act(&self, battle: &BatalhaPokemon, seat: Seat, rng: &mut StdRng) -> Action {
        self.odds(battle, seat).choose_weighted(rng, |&(_, odds)| odds).expect("a legal move").0
    }

    /// Makes `chosen` likelier where the battle stands so, or less likely if the `reward` is negative.
    pub fn reinforce(&mut self, battle: &BatalhaPokemon, seat: Seat, chosen: Action, reward: f32) {
        let mut gradient = HashMap::<Cue, f32>::new();
        for (action, odds) in self.odds(battle, seat) {
            for cue in cues(battle, seat, action) {
                *gradient.entry(cue).or_default() += reward * (f32::from(action == chosen) - odds);
            }
        }
        for (cue, slope) in gradient {
            let corrections = self.corrections.entry(cue).or_insert(1e-4);
            *corrections += slope * slope;
            *self.weights.entry(cue).or_default() += RATE * slope / corrections.sqrt();
        }
    }

    /// Ends a course of learning. It keeps more closely to what it prefers, by this factor, and is ready for another.
    pub fn settle(&mut self, factor: f32) {
        self.weights.values_mut().for_each(|weight| *weight *= factor);
        self.corrections.clear();
    }

    /// Each legal move, with how likely it is to make it (softmax).
    fn odds(&self, battle: &BatalhaPokemon, seat: Seat) -> Vec<(Action, f32)> {
        let appeal = |action| cues(battle, seat, action).iter().filter_map(|cue| self.weights.get(cue)).sum();
        let appeals: Vec<(Action, f32)> =
            legal_actions(battle, seat).into_iter().map(|action| (action, appeal(action))).collect();
        let most = appeals.iter().map(|&(_, appeal)| appeal).fold(f32::MIN, f32::max);
        let total: f32 = appeals.iter().map(|(_, appeal)| (appeal - most).exp()).sum();
        appeals.into_iter().map(|(action, appeal)| (action, (appeal - most).exp() / total)).collect()
    }
}

fn cues(battle: &BatalhaPokemon, seat: Seat, action: Action) -> Vec<Cue> {
    let Action::Switch(slot) = action else { return Vec::new() };
    let (now, next) = (Duel::now(battle, seat), Duel::of(battle, seat, slot));
    // A replacement is a case of its own, whatever has fainted.
    let edge = if battle.is_replacing() { 2 } else { now.edge };
    let [own_run, foes_run] = [seat, seat.opponent()].map(|seat| battle.own_switches(seat).min(3).into());
    let [own, foes] = [seat, seat.opponent()].map(|seat| battle.trainer(seat).team());
    let [own_left, foes_left] = [own, foes].map(|team| team.standing() as i32);
    let lead = (i32::from(own.health()) - i32::from(foes.health())).clamp(-24, 24) / 8;
    let mut cues = vec![
        [0, edge, next.edge, 0, 0, 0],
        [1, edge, next.edge, own_run, foes_run, hunters(battle, seat, slot).min(1)],
        [2, edge, next.edge, next.hits_to_win().min(4), next.hits_to_faint().min(5), 0],
        [3, edge, next.edge, lead, battle.switches_in_a_row() as i32 / 12, 0],
        [4, edge, next.edge, own_left, foes_left, 0],
        [5, edge, next.edge, hunters(battle, seat, slot), next.hp * 4 / i32::from(own.get(slot).max_hp()), 0],
    ];
    if !battle.is_replacing() {
        cues.push([6, edge, next.edge, now.hits_to_win().min(4), now.hits_to_faint().min(4), own_run]);
    }
    cues
}

/// How many of the opponent's Pokémon have the advantage over the one in `slot`.
fn hunters(battle: &BatalhaPokemon, seat: Seat, slot: Slot) -> i32 {
    let prey = battle.trainer(seat).team().get(slot);
    let foes = battle.trainer(seat.opponent()).team().members();
    foes.filter(|(_, foe)| !foe.has_fainted() && Duel::between(foe, prey).edge > 0).count() as i32
}
