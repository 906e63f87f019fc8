//! The computer player, and the analysis of a battle. This crate is internal: its interface may change in any release.
//!
//! Both see only what any player sees, which is a match's events, and both try moves out on the real rules.

pub mod analysis;
pub mod bad_habit;
pub mod decision;
pub mod duel;
pub mod features;
pub mod habits;
mod hard;
mod impression;
pub mod network;
pub mod search;
pub mod simple;
pub mod team;

use batalha_protocol::battle::TEAM_SIZE;
use batalha_protocol::{Event, GameKind, MatchId, MatchInfo, Move, Question, Seat};
use batalha_rules::battle::Action;
use clap::ValueEnum;
use rand::seq::index;
use rand::{RngExt, SeedableRng};
use serde::{Deserialize, Serialize};

use crate::habits::Habits;

/// The same numbers for a seed in every version of `rand`. Nothing here needs to be unguessable.
type Rng = rand::rngs::Xoshiro256PlusPlus;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Level {
    Easy,
    #[default]
    Normal,
    Hard,
}

/// It keeps nothing between moves, so it can take over a match at any point.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Computer {
    level: Level,
    seed: u64,
    /// Matches are counted from after this one.
    #[serde(skip)]
    matches_before: MatchId,
}

impl Computer {
    pub fn new(level: Level, seed: Option<u64>) -> Computer {
        Computer { level, seed: seed.unwrap_or_else(rand::random), matches_before: 0 }
    }

    /// Makes it play match `first` as it would play match 1, so that a seed repeats on a server with a past.
    pub fn counting_from(self, first: MatchId) -> Computer {
        Computer { matches_before: first.wrapping_sub(1), ..self }
    }

    pub fn level(self) -> Level {
        self.level
    }

    pub fn seed(self) -> u64 {
        self.seed
    }

    /// Its answer to `question`, or `None` if that makes no sense after `events`.
    ///
    /// It is the same for the same seed at the same point of the same match.
    pub fn choose(self, info: &MatchInfo, events: &[Event], seat: Seat, question: &Question) -> Option<Move> {
        match info.table.options.game() {
            GameKind::Pokemon => self.choose_in_battle(info, events, seat, question),
            GameKind::Glori => match question {
                Question::Roll => Some(Move::Roll),
                _ => None,
            },
        }
    }

    fn choose_in_battle(
        self,
        info: &MatchInfo,
        events: &[Event],
        seat: Seat,
        question: &Question,
    ) -> Option<Move> {
        let rng = &mut self.rng_at(info, events, seat);
        if let Question::Order { roster } = question {
            if roster.len() < TEAM_SIZE {
                return None;
            }
            let team = match self.level {
                Level::Easy => index::sample(rng, roster.len(), TEAM_SIZE).into_vec(),
                Level::Normal => team::balanced(roster, rng),
                Level::Hard => team::tested(roster, info.table.options, seat, rng)?,
            };
            return Some(order(team));
        }
        let (past, battle) = decision::replay(info, events)?;
        if battle.to_move() != Some(seat) {
            return None;
        }
        let action = match self.level {
            Level::Easy => simple::easy(&battle, seat, rng),
            Level::Normal => simple::normal(&battle, seat),
            Level::Hard => hard::choose(&battle, seat, &Habits::of(seat.opponent(), &past)),
        };
        Some(to_move(action))
    }

    /// A generator that depends only on the seed, the match, how far it has come, and the seat.
    fn rng_at(self, info: &MatchInfo, events: &[Event], seat: Seat) -> Rng {
        let mut rng = Rng::seed_from_u64(self.seed);
        let number = info.id.wrapping_sub(self.matches_before);
        for part in [number.cast_unsigned(), events.len() as u64, seat.index() as u64] {
            rng = Rng::seed_from_u64(rng.random::<u64>() ^ part);
        }
        rng
    }
}

/// The move that picks the species at these indices of the roster.
pub fn order(indices: impl IntoIterator<Item = usize>) -> Move {
    Move::Order { slots: indices.into_iter().map(|index| index as i64 + 1).collect() }
}

pub fn to_move(action: Action) -> Move {
    match action {
        Action::Attack => Move::Attack,
        Action::Switch(slot) => Move::Switch { slot: slot.into() },
    }
}
