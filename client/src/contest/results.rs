//! What is kept of a contest's battles. It does not depend on the order in which the pairs finish.

use std::collections::BTreeMap;

use batalha_protocol::{EndReason, Name};

use super::pair::{Entrant, Played};
use crate::bots::Fault;

/// Of each bot's faults, and of its losses.
pub const MOST_KEPT: usize = 3;
pub const REPLAYS: &str = "replays";
pub const FAULT: &str = "-fault-";
pub const LOSS: &str = "-loss-";

/// Where in the report's folder a bot's `FAULT` or `LOSS` can be replayed. They count from 1.
pub fn replay_path(stem: &str, kind: &str, number: usize) -> String {
    format!("{REPLAYS}/{stem}{kind}{number}.jsonl")
}

pub struct Results {
    pub entrants: Vec<Entrant>,
    pub seed: u64,
    pub games_a_pair: u32,
    pub games: Vec<Game>,
    /// By entrant.
    pub records: Vec<Record>,
}

pub struct Game {
    pub seats: [usize; 2],
    pub number: u32,
    pub winner: Option<usize>,
    /// `None` if it was lost unplayed.
    pub reason: Option<EndReason>,
    pub turns: u32,
    pub has_fault: [bool; 2],
}

#[derive(Default)]
pub struct Record {
    /// By opponent.
    pub wins: Vec<u32>,
    pub draws: Vec<u32>,
    pub faults: u32,
    pub unplayed: u32,
    /// Each with its replay, by the battle's number and the opponent.
    pub first_faults: BTreeMap<(u32, usize), (Fault, String)>,
    pub first_losses: BTreeMap<(u32, usize), String>,
}

impl Results {
    pub fn new(entrants: Vec<Entrant>, seed: u64, games_a_pair: u32) -> Results {
        let zeros = vec![0; entrants.len()];
        let record = |_| Record { wins: zeros.clone(), draws: zeros.clone(), ..Record::default() };
        Results {
            records: entrants.iter().map(record).collect(),
            entrants,
            seed,
            games_a_pair,
            games: Vec::new(),
        }
    }

    pub fn name(&self, entrant: usize) -> &Name {
        &self.entrants[entrant].spec.name
    }

    /// How many battles the whole contest has.
    pub fn planned(&self) -> usize {
        self.entrants.len() * (self.entrants.len() - 1) / 2 * self.games_a_pair as usize
    }

    pub fn add(&mut self, Played { seats, number, winner, mut battle }: Played) {
        let mut game = Game { seats, number, winner, reason: None, turns: 0, has_fault: [false; 2] };
        for seat in [0, 1] {
            let (record, opponent) = (&mut self.records[seats[seat]], seats[1 - seat]);
            record.wins[opponent] += u32::from(winner == Some(seat));
            record.draws[opponent] += u32::from(winner.is_none());
            record.unplayed += u32::from(battle.is_none() && winner != Some(seat));
            let Some(battle) = &mut battle else { continue };
            (game.reason, game.turns) = (battle.ending().map(|ending| ending.reason), battle.turns());
            if let Some(fault) = battle.faults[seat].take() {
                game.has_fault[seat] = true;
                record.faults += 1;
                keep_if_early(&mut record.first_faults, (number, opponent), || (fault, battle.replay()));
            } else if winner == Some(1 - seat) {
                keep_if_early(&mut record.first_losses, (number, opponent), || battle.replay());
            }
        }
        self.games.push(game);
    }

    /// The share of the points that `one` took from `other`, if they have met.
    pub fn share(&self, one: usize, other: usize) -> Option<f64> {
        let both = self.score(one, other) + self.score(other, one);
        (both > 0.0).then(|| self.score(one, other) / both)
    }

    /// A draw is half a win.
    pub fn score(&self, one: usize, other: usize) -> f64 {
        f64::from(self.records[one].wins[other]) + f64::from(self.records[one].draws[other]) / 2.0
    }
}

fn keep_if_early<T>(kept: &mut BTreeMap<(u32, usize), T>, key: (u32, usize), make: impl FnOnce() -> T) {
    if kept.range(..key).count() < MOST_KEPT {
        kept.insert(key, make());
    }
    if kept.len() > MOST_KEPT {
        kept.pop_last();
    }
}
