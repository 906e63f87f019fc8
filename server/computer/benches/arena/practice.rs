//! The battles that the network learns from, and what it should have said of each position in them.

use batalha_computer::features::{Features, Manner, features};
use batalha_computer::habits::{Habits, Situation};
use batalha_computer::network::{Network, OUTPUTS};
use batalha_computer::search::{Chances, Search};
use batalha_computer::team;
use batalha_protocol::battle::TEAM_SIZE;
use batalha_protocol::{Name, Seat};
use batalha_rules::RandomDice;
use batalha_rules::battle::{Action, BatalhaPokemon, Time, Treinador};
use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, SliceRandom, index};
use rand::{RngExt, SeedableRng};

use crate::rosters;
use crate::script::{Script, any_action};

/// The λ of TD(λ): how much of what happened later counts, against what the network says of the next position.
const LAMBDA: f32 = 0.8;
/// How often the network's side tries a move at random, to learn what the other moves lead to.
const CURIOSITY: f64 = 0.04;
/// A very long battle must not outweigh the rest.
const MOST_LESSONS: usize = 200;

pub struct Lesson {
    pub features: Features,
    /// The right answer for each output that has one here.
    pub answers: [Option<f32>; OUTPUTS],
}

struct Step {
    battle: BatalhaPokemon,
    habits: [Habits; 2],
    action: Action,
    is_experiment: bool,
}

/// Plays one battle, in which each side is a script or the network itself, searching with that `effort`.
pub fn practise(network: &Network, effort: f32, seed: u64) -> Vec<Lesson> {
    let rng = &mut StdRng::seed_from_u64(seed);
    let scripts = [0.2, 0.85].map(|odds| if rng.random_bool(odds) { Some(Script::draw(rng)) } else { None });
    let steps = play(network, effort, &scripts, rng);
    let mut lessons = Vec::new();
    // As each of the network's sides saw it, and as the analysis would.
    for seat in Seat::all(2).filter(|seat| scripts[seat.index()].is_none()) {
        lessons.extend(review(network, &steps, Some(seat)));
    }
    if scripts[0].is_some() || rng.random_bool(0.4) {
        lessons.extend(review(network, &steps, None));
    }
    lessons.shuffle(rng);
    lessons.truncate(MOST_LESSONS);
    lessons
}

/// The last step is the end, and its action means nothing.
fn play(network: &Network, effort: f32, scripts: &[Option<Script>; 2], rng: &mut StdRng) -> Vec<Step> {
    let mut battle = opening(rng);
    let mut dice = RandomDice::new(rng.random());
    let mut habits = [Habits::default(), Habits::default()];
    let mut steps = Vec::new();
    while let Some(seat) = battle.to_move() {
        let is_experiment = scripts[seat.index()].is_none() && rng.random_bool(CURIOSITY);
        let action = match &scripts[seat.index()] {
            Some(script) => script.act(&battle, seat, rng),
            None if is_experiment => any_action(&battle, seat, rng),
            None => {
                Search::against(network, seat, &habits[seat.opponent().index()]).best(&battle, seat, effort).0
            }
        };
        steps.push(Step { battle: battle.clone(), habits: habits.clone(), action, is_experiment });
        habits[seat.index()].notice(&battle, seat, action);
        battle.play(seat, action, &mut dice, &mut Vec::new()).expect("a legal move");
    }
    steps.push(Step { battle, habits, action: Action::Attack, is_experiment: false });
    steps
}

fn opening(rng: &mut StdRng) -> BatalhaPokemon {
    let roster = match rng.random_range(0..20) {
        0..8 => rosters::classic(rng),
        8..12 => rosters::full(rng),
        12..15 => rosters::like_the_labs(rng),
        15..19 => rosters::like_a_public_table(rng),
        _ => rosters::wild(rng),
    };
    let species = roster.species();
    let trainers = [(); 2].map(|()| {
        let team = if rng.random() {
            team::balanced(species, rng)
        } else {
            index::sample(rng, species.len(), TEAM_SIZE).into_vec()
        };
        let team = Time::new(std::array::from_fn(|slot| species[team[slot]].clone())).expect("six species");
        Treinador::new(Name::sanitized(""), team)
    });
    let limits =
        [None, None, None, None, Some(1), Some(1), Some(2), Some(2), Some(2), Some(rng.random_range(3..=10))];
    let limit = *limits.choose(rng).expect("a limit");
    let mut battle = BatalhaPokemon::new(trainers, Seat::at(rng.random_range(0..2)), limit);
    battle.advance(&mut Vec::new());
    battle
}

/// Goes from the end to the start, with the seat that is `best`, if any, taken to play its best.
fn review(network: &Network, steps: &[Step], best: Option<Seat>) -> Vec<Lesson> {
    let mut lessons = Vec::new();
    // By how much the position after this one turned out better than the network thought.
    let mut surprise: Chances = [0.0; 2];
    for [step, next] in steps.array_windows().rev() {
        let seat = step.battle.to_move().expect("a decision");
        if step.is_experiment && best == Some(seat) {
            surprise = [0.0; 2];
            continue;
        }
        // The average of all rolls, in place of the one that fell, leaves luck out of the lesson.
        let expected = search(network, next, best).after(&step.battle, step.action, 0.0);
        let truth = [0, 1].map(|seat| expected[seat] + LAMBDA * surprise[seat]);
        let here = search(network, step, best);
        let thought = here.chances(&step.battle, 0.0);
        surprise = [0, 1].map(|seat| truth[seat] - thought[seat]);
        let had_a_choice = best != Some(seat) && Situation::of(&step.battle, seat).is_some();
        let switched = had_a_choice.then_some(f32::from(step.action != Action::Attack));
        lessons.push(Lesson {
            features: features(&step.battle, seat, here.manners),
            answers: [Some(truth[seat.index()]), Some(truth[seat.opponent().index()]), switched],
        });
    }
    lessons
}

fn search<'a>(network: &'a Network, step: &'a Step, best: Option<Seat>) -> Search<'a> {
    match best {
        Some(seat) => Search::against(network, seat, &step.habits[seat.opponent().index()]),
        None => Search { network, manners: step.habits.each_ref().map(Manner::AsBefore) },
    }
}
