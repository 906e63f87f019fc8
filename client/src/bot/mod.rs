//! The computer player. It sees what any player sees, and nothing more.

mod normal;

use batalha_protocol::battle::{Slot, TEAM_SIZE};
use batalha_protocol::{Move, Question, Seat};
use clap::ValueEnum;
use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, index};
use rand::{RngExt, SeedableRng};
use serde::{Deserialize, Serialize};

use crate::view::View;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Level {
    /// Makes any legal move
    Easy,
    /// Picks good match-ups
    #[default]
    Normal,
}

/// It keeps nothing between moves, so it can take over a match at any point.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Computer {
    level: Level,
    seed: u64,
}

impl Computer {
    pub fn new(level: Level, seed: Option<u64>) -> Computer {
        Computer { level, seed: seed.unwrap_or_else(rand::random) }
    }

    /// Its answer to `question`, or `None` if that makes no sense in this match.
    pub fn choose(self, view: &View, seat: Seat, question: &Question) -> Option<Move> {
        let rng = &mut self.generator(view, seat);
        let switch_to = |slot: Slot| Move::Switch { slot: slot.into() };
        Some(match (self.level, question) {
            (_, Question::Roll) => Move::Roll,
            (_, Question::Order { roster }) if roster.len() < TEAM_SIZE => return None,
            (Level::Easy, Question::Order { roster }) => order(index::sample(rng, roster.len(), TEAM_SIZE)),
            (Level::Easy, Question::Action { switch }) => {
                // Choosing among all slots alike would have it switch five turns in six.
                switch.choose(rng).filter(|_| rng.random_ratio(1, 4)).copied().map_or(Move::Attack, switch_to)
            }
            (Level::Easy, Question::Replace { switch }) => switch_to(*switch.choose(rng)?),
            (Level::Normal, Question::Order { roster }) => order(normal::team(roster, rng)),
            (Level::Normal, Question::Action { .. }) => {
                normal::retreat(view.battle()?, seat).map_or(Move::Attack, switch_to)
            }
            (Level::Normal, Question::Replace { .. }) => {
                switch_to(normal::best_match_up(view.battle()?, seat)?)
            }
            _ => return None,
        })
    }

    /// The same for the same seed at the same point of the same match.
    fn generator(self, view: &View, seat: Seat) -> StdRng {
        let parts =
            [self.seed, view.info().id.cast_unsigned(), view.events().len() as u64, seat.index() as u64];
        let mut seed = [0; 32];
        seed.copy_from_slice(parts.map(u64::to_le_bytes).as_flattened());
        StdRng::from_seed(seed)
    }
}

/// The move that picks the species at these indices of the roster.
pub fn order(indices: impl IntoIterator<Item = usize>) -> Move {
    Move::Order { slots: indices.into_iter().map(|index| index as i64 + 1).collect() }
}
