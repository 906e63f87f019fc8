//! The search for a network's worst opponents, among scripts and by learning.

use batalha_computer::search::score;
use batalha_protocol::Seat;
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use crate::learner::Learner;
use crate::parallel::in_parallel;
use crate::rival::Rival;
use crate::rosters::Draw;
use crate::script::Script;
use crate::sparring::{Sparrer, Step, opening, review};

/// The rival's seat.
const HUNTER: Seat = Seat::SECOND;
/// How many battles a learner watches before it plays.
const WATCHED: usize = 200;
/// It plays this many battles, then learns from them, and so on.
const ROUND: usize = 20;

#[derive(Clone, Copy)]
pub struct Hunt<'a> {
    pub prey: Sparrer<'a>,
    pub roster: Draw,
    pub limit: Option<u8>,
    /// About how many battles go into each opponent that it finds.
    pub battles: usize,
}

pub struct Found {
    pub rival: Rival,
    pub limit: Option<u8>,
}

impl Hunt<'_> {
    /// The worst script, a learner that began by copying that script, and one that began by copying the network.
    pub fn run(self, rng: &mut StdRng) -> [Found; 3] {
        let script = self.worst_script(rng);
        let [pupil, mimic] = [Some(&script), None].map(|model| self.learner(model, rng));
        [script, pupil, mimic].map(|rival| Found { rival, limit: self.limit })
    }

    /// In each heat the worse half of the scripts drop out, and the others get twice the battles.
    fn worst_script(self, rng: &mut StdRng) -> Rival {
        let mut field: Vec<_> =
            (0..self.battles / 32).map(|_| (0.0, Rival::Script(Script::draw(rng)))).collect();
        let mut battles = 4;
        while field.len() > 1 {
            for (points, script) in &mut field {
                for steps in self.play(Some(script), battles, rng) {
                    *points += hunters_score(&steps);
                }
            }
            field.sort_by(|(one, _), (other, _)| f32::total_cmp(other, one));
            field.truncate(field.len() / 2);
            battles *= 2;
        }
        field.pop().expect("a script").1
    }

    fn learner(self, model: Option<&Rival>, rng: &mut StdRng) -> Rival {
        let mut learner = Learner::default();
        for step in self.play(model, WATCHED, rng).iter().flatten() {
            if step.battle.to_move() == Some(HUNTER) {
                learner.reinforce(&step.battle, HUNTER, step.action, 1.0);
            }
        }
        learner.settle(0.7);
        for _ in 0..self.battles / ROUND {
            for steps in self.play(Some(&Rival::Learner(learner.clone())), ROUND, rng) {
                // A move is good if things then went better than the network had expected.
                for verdict in review(self.prey.network, &steps, Seat::BOTH.map(|seat| seat != HUNTER)) {
                    if verdict.seat == HUNTER {
                        let reward = score(verdict.truth, HUNTER) - score(verdict.thought, HUNTER);
                        learner.reinforce(&verdict.step.battle, HUNTER, verdict.step.action, reward);
                    }
                }
            }
        }
        learner.settle(2.0);
        Rival::Learner(learner)
    }

    fn play(self, rival: Option<&Rival>, battles: usize, rng: &mut StdRng) -> Vec<Vec<Step>> {
        let seeds: Vec<u64> = (0..battles).map(|_| rng.random()).collect();
        in_parallel(battles, |number| {
            let rng = &mut StdRng::seed_from_u64(seeds[number]);
            self.prey.play(opening(&(self.roster)(rng), 1.0, self.limit, rng), [None, rival], rng)
        })
    }
}

fn hunters_score(steps: &[Step]) -> f32 {
    let ending = steps.last().and_then(|end| end.battle.ending()).expect("an end");
    ending.winners.first().map_or(0.5, |&winner| f32::from(winner == HUNTER))
}
