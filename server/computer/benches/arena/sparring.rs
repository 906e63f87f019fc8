//! Quick battles with no match around them, in which each side is a rival or the network itself.

use batalha_computer::habits::Habits;
use batalha_computer::network::Network;
use batalha_computer::search::{Chances, Search};
use batalha_computer::team;
use batalha_protocol::battle::TEAM_SIZE;
use batalha_protocol::{Name, Seat};
use batalha_rules::RandomDice;
use batalha_rules::battle::{Action, BatalhaPokemon, Roster, Time, Treinador};
use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::index;

use crate::rival::Rival;
use crate::script::any_action;

/// The λ of TD(λ): how much of what happened later counts, against what the network says of the next position.
const LAMBDA: f32 = 0.8;

/// How the network plays.
#[derive(Clone, Copy)]
pub struct Sparrer<'a> {
    pub network: &'a Network,
    pub effort: f32,
    /// How often it tries a move at random, to learn what the other moves lead to.
    pub curiosity: f64,
}

/// A decision. The last step of a battle is its end, whose action means nothing.
pub struct Step {
    pub battle: BatalhaPokemon,
    pub habits: [Habits; 2],
    pub action: Action,
    is_experiment: bool,
}

/// A decision, with hindsight.
pub struct Verdict<'a> {
    pub step: &'a Step,
    pub seat: Seat,
    /// What the network thought of the position, and what it should have thought.
    pub thought: Chances,
    pub truth: Chances,
}

/// Either side starts. A team is the strongest species with the odds of `strong`, and else any.
pub fn opening(roster: &Roster, strong: f64, limit: Option<u8>, rng: &mut StdRng) -> BatalhaPokemon {
    let species = roster.species();
    let trainers = [(); 2].map(|()| {
        let team = if rng.random_bool(strong) {
            team::balanced(species, rng)
        } else {
            index::sample(rng, species.len(), TEAM_SIZE).into_vec()
        };
        let team = Time::new(std::array::from_fn(|slot| species[team[slot]].clone())).expect("six species");
        Treinador::new(Name::sanitized(""), team)
    });
    let mut battle = BatalhaPokemon::new(trainers, Seat::at(rng.random_range(0..2)), limit);
    battle.advance(&mut Vec::new());
    battle
}

impl Sparrer<'_> {
    /// It takes each seat that has no rival.
    pub fn play(
        self,
        mut battle: BatalhaPokemon,
        rivals: [Option<&Rival>; 2],
        rng: &mut StdRng,
    ) -> Vec<Step> {
        let mut dice = RandomDice::new(rng.random());
        let mut habits = [Habits::default(), Habits::default()];
        let mut steps = Vec::new();
        while let Some(seat) = battle.to_move() {
            let is_experiment = rivals[seat.index()].is_none() && rng.random_bool(self.curiosity);
            let action = match rivals[seat.index()] {
                Some(rival) => rival.act(&battle, seat, rng),
                None if is_experiment => any_action(&battle, seat, rng),
                None => {
                    Search::against(self.network, seat, &habits[seat.opponent().index()])
                        .best(&battle, seat, self.effort)
                        .0
                }
            };
            steps.push(Step { battle: battle.clone(), habits: habits.clone(), action, is_experiment });
            habits[seat.index()].notice(&battle, seat, action);
            battle.play(seat, action, &mut dice, &mut Vec::new()).expect("a legal move");
        }
        steps.push(Step { battle, habits, action: Action::Attack, is_experiment: false });
        steps
    }
}

/// Goes from the end to the start, with each side taken to keep to its habits, unless it `plays_best`.
pub fn review<'a>(network: &Network, steps: &'a [Step], plays_best: [bool; 2]) -> Vec<Verdict<'a>> {
    let mut verdicts = Vec::new();
    // By how much the position after this one turned out better than the network thought.
    let mut surprise: Chances = [0.0; 2];
    for [step, next] in steps.array_windows().rev() {
        let seat = step.battle.to_move().expect("a decision");
        if step.is_experiment && plays_best[seat.index()] {
            surprise = [0.0; 2];
            continue;
        }
        // The average of all rolls, in place of the one that fell, leaves luck out of the verdict.
        let expected =
            Search::between(network, &next.habits, plays_best).after(&step.battle, step.action, 0.0);
        let truth = [0, 1].map(|seat| expected[seat] + LAMBDA * surprise[seat]);
        let thought = Search::between(network, &step.habits, plays_best).chances(&step.battle, 0.0);
        surprise = [0, 1].map(|seat| truth[seat] - thought[seat]);
        verdicts.push(Verdict { step, seat, thought, truth });
    }
    verdicts
}
