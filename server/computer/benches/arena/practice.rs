//! The battles that the network learns from, and what it should have said of each position in them.

use batalha_computer::features::{Features, features};
use batalha_computer::habits::Situation;
use batalha_computer::network::{Network, OUTPUTS};
use batalha_computer::search::Search;
use batalha_rules::battle::{Action, Roster};
use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use crate::hunt::Found;
use crate::rival::Rival;
use crate::rosters;
use crate::script::Script;
use crate::sparring::{Sparrer, Step, Verdict, opening, review};

const CURIOSITY: f64 = 0.02;
/// The share of the battles that are against an opponent that a hunt has found.
const AGAINST_THE_FOUND: f64 = 0.2;
/// A very long battle must not outweigh the rest.
const MOST_LESSONS: usize = 200;

pub struct Lesson {
    pub features: Features,
    /// The right answer for each output that has one here.
    pub answers: [Option<f32>; OUTPUTS],
}

/// Plays one battle, in which each side is a script, one of the `found`, or the network searching with that `effort`.
pub fn practise(network: &Network, effort: f32, found: &[Found], seed: u64) -> Vec<Lesson> {
    let rng = &mut StdRng::seed_from_u64(seed);
    let scripts = [0.25, 0.85].map(|odds| rng.random_bool(odds).then(|| Rival::Script(Script::draw(rng))));
    let (rivals, limit) = match found.choose(rng) {
        Some(found) if rng.random_bool(AGAINST_THE_FOUND) => ([None, Some(&found.rival)], found.limit),
        _ => (scripts.each_ref().map(Option::as_ref), any_limit(rng)),
    };
    let sparrer = Sparrer { network, effort, curiosity: CURIOSITY };
    let steps = sparrer.play(opening(&any_roster(rng), 0.6, limit, rng), rivals, rng);
    // As each of the network's sides saw it, and as the analysis would.
    let views = match rivals.map(|rival| rival.is_none()) {
        [true, true] => vec![[true, false], [false, true], [true, true]],
        // The analysis mostly sees habits in players who are no match for the network.
        view if view != [false; 2] && rng.random_bool(0.1) => vec![view, [false; 2]],
        view => vec![view],
    };
    let mut lessons: Vec<_> =
        views.into_iter().flat_map(|view| lessons_of(network, &steps, view, rng)).collect();
    lessons.shuffle(rng);
    lessons.truncate(MOST_LESSONS);
    lessons
}

fn any_roster(rng: &mut StdRng) -> Roster {
    match rng.random_range(0..20) {
        0..8 => rosters::classic(rng),
        8..12 => rosters::full(rng),
        12..15 => rosters::like_the_labs(rng),
        15..19 => rosters::like_a_public_table(rng),
        _ => rosters::wild(rng),
    }
}

fn any_limit(rng: &mut StdRng) -> Option<u8> {
    match rng.random_range(0..10) {
        0..4 => None,
        4..6 => Some(1),
        6..9 => Some(2),
        _ => Some(rng.random_range(3..=10)),
    }
}

fn lessons_of(network: &Network, steps: &[Step], plays_best: [bool; 2], rng: &mut StdRng) -> Vec<Lesson> {
    let lesson = |Verdict { step, seat, truth, .. }| {
        let had_a_choice = !plays_best[seat.index()] && Situation::of(&step.battle, seat).is_some();
        let switched = had_a_choice.then_some(f32::from(step.action != Action::Attack));
        Lesson {
            features: features(
                &step.battle,
                seat,
                Search::between(network, &step.habits, plays_best).manners,
            ),
            answers: [Some(truth[seat.index()]), Some(truth[seat.opponent().index()]), switched],
        }
    };
    // The positions of a long stand-off are much alike, so a few of them are enough.
    let is_new = |verdict: &Verdict<'_>| verdict.step.battle.switches_in_a_row() < 6 || rng.random_bool(0.3);
    review(network, steps, plays_best).into_iter().filter(is_new).map(lesson).collect()
}
