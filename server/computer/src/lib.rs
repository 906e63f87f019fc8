//! The computer player, and the analysis of a battle. This crate is internal: its interface may change in any release.
//!
//! Both see only what any player sees, which is a match's events, and both try moves out on the real rules.

pub mod analysis;
mod belief;
mod hard;
mod match_ups;
mod playout;
mod style;
mod team;

use batalha_protocol::battle::TEAM_SIZE;
use batalha_protocol::{Event, MatchInfo, Move, Question, Seat};
use batalha_rules::Game;
use batalha_rules::battle::{Action, BatalhaPokemon};
use clap::ValueEnum;
use rand::seq::index;
use rand::{RngExt, SeedableRng};
use serde::{Deserialize, Serialize};

use match_ups::MatchUps;
use style::Style;

/// Quick, since playouts draw on it at every move. Nothing here needs to be unguessable.
type Rng = rand::rngs::Xoshiro256PlusPlus;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Level {
    /// Makes any legal move
    Easy,
    /// Picks good match-ups
    #[default]
    Normal,
    /// Learns how you play, and thinks ahead
    Hard,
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

    /// Its answer to `question`, or `None` if that makes no sense after `events`.
    ///
    /// It is the same for the same seed at the same point of the same match.
    pub fn choose(self, info: &MatchInfo, events: &[Event], seat: Seat, question: &Question) -> Option<Move> {
        let parts = [info.id.cast_unsigned(), events.len() as u64, seat.index() as u64];
        let mix = |rng: Rng, part| Rng::seed_from_u64(rng.clone().random::<u64>() ^ part);
        let rng = &mut parts.into_iter().fold(Rng::seed_from_u64(self.seed), mix);
        match question {
            Question::Roll => Some(Move::Roll),
            Question::Order { roster } if roster.len() < TEAM_SIZE => None,
            Question::Order { roster } => Some(order(match self.level {
                Level::Easy => index::sample(rng, roster.len(), TEAM_SIZE).into_vec(),
                Level::Normal => team::balanced(roster, rng),
                Level::Hard => team::tested(roster, info.table.options, seat, rng)?,
            })),
            _ => {
                let (past, battle) = retrace(info, events)?;
                battle.to_move().filter(|&mover| mover == seat)?;
                let match_ups = MatchUps::new(&battle);
                Some(to_move(match self.level {
                    Level::Easy => Style::EASY.act(&battle, &match_ups, seat, rng),
                    Level::Normal => Style::NORMAL.act(&battle, &match_ups, seat, rng),
                    Level::Hard => hard::choose(&battle, &match_ups, seat, &past, rng),
                }))
            }
        }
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

/// What a trainer did, and the battle as it stood before.
struct Decision {
    battle: BatalhaPokemon,
    seat: Seat,
    action: Action,
    event: Event,
}

/// Every decision of a battle so far, and where they have led. Gives `None` if there is no battle.
fn retrace(info: &MatchInfo, events: &[Event]) -> Option<(Vec<Decision>, BatalhaPokemon)> {
    let mut game = Game::new(&info.table, None)?;
    let mut decisions = Vec::new();
    for event in events.iter().filter(|&event| *event != Event::Unknown) {
        let decided = match *event {
            Event::Attacked(attack) => Some((attack.seat, Action::Attack)),
            Event::Switched { seat, slot, .. } => Some((seat, Action::Switch(slot))),
            _ => None,
        };
        if let Some(((seat, action), battle)) = decided.zip(game.battle()) {
            decisions.push(Decision { battle: battle.clone(), seat, action, event: event.clone() });
        }
        game.follow(event).ok()?;
    }
    Some((decisions, game.battle()?.clone()))
}

/// All that `seat` may do now.
fn actions(battle: &BatalhaPokemon, seat: Seat) -> impl Iterator<Item = Action> {
    battle
        .check(seat, Action::Attack)
        .ok()
        .map(|()| Action::Attack)
        .into_iter()
        .chain(battle.switches(seat).map(Action::Switch))
}
