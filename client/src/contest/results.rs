//! What is kept of a contest's battles. It does not depend on the order in which the pairs finish.

use std::collections::BTreeMap;

use batalha_protocol::{Name, Seat};
use batalha_server::class::Student;

use super::battle::Rules;
use super::pair::{Entrant, Game, Played};
use super::transcript::Transcript;
use crate::bots::Field;
use crate::bots::LeftOut;
use crate::sandbox::Sandbox;

/// Of each bot's faults, and of its losses.
pub const MOST_KEPT: usize = 3;
/// It takes more losses than that to show a habit.
const LOSSES_KEPT: usize = 12;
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
    /// How many of them this run has played. The rest are from earlier runs.
    pub played: usize,
    /// By entrant.
    pub records: Vec<Record>,
    pub left_out: Vec<LeftOut>,
    pub class: Option<Vec<Student>>,
    pub sandbox: Sandbox,
}

#[derive(Default)]
pub struct Record {
    /// By opponent.
    pub wins: Vec<u32>,
    pub draws: Vec<u32>,
    pub faults: u32,
    pub unplayed: u32,
    /// By the battle's number and the opponent.
    pub first_faults: BTreeMap<(u32, usize), Transcript>,
    pub first_losses: BTreeMap<(u32, usize), Transcript>,
}

impl Results {
    pub fn new(Field { bots, left_out, class, sandbox }: Field, seed: u64, games_a_pair: u32) -> Results {
        let zeros = vec![0; bots.len()];
        let record = |_| Record { wins: zeros.clone(), draws: zeros.clone(), ..Record::default() };
        let records = bots.iter().map(record).collect();
        let entrants = Entrant::all(bots);
        Results {
            entrants,
            seed,
            games_a_pair,
            games: Vec::new(),
            played: 0,
            records,
            left_out,
            class,
            sandbox,
        }
    }

    pub fn name(&self, entrant: usize) -> &Name {
        &self.entrants[entrant].spec.name
    }

    /// How many battles the whole contest has.
    pub fn planned(&self) -> usize {
        self.entrants.len() * (self.entrants.len() - 1) / 2 * self.games_a_pair as usize
    }

    /// It takes out of the battle any notes that it has no use for.
    pub fn add(&mut self, Played { game, notes }: &mut Played, rules: &Rules) {
        let info = rules.match_info(game.number, game.seats.map(|entrant| self.name(entrant).clone()));
        for (seat, notes) in Seat::BOTH.into_iter().zip(notes) {
            let (own, has_fault) = (seat.index(), game.has_fault[seat.index()]);
            let (record, opponent) = (&mut self.records[game.seats[own]], game.seats[1 - own]);
            record.wins[opponent] += u32::from(game.winner == Some(own));
            record.draws[opponent] += u32::from(game.winner.is_none());
            record.unplayed += u32::from(game.reason.is_none() && game.winner != Some(own));
            record.faults += u32::from(has_fault);

            let key = (game.number, opponent);
            let (kept, most) = if has_fault {
                (&mut record.first_faults, MOST_KEPT)
            } else {
                (&mut record.first_losses, LOSSES_KEPT)
            };
            notes.take_if(|_| kept.range(..key).count() >= most);
            let transcript = |notes| Transcript::new(info.clone(), seat, notes, rules.host_roster.as_ref());
            kept.extend(notes.as_ref().and_then(transcript).map(|transcript| (key, transcript)));
            if kept.len() > most {
                kept.pop_last();
            }
        }
        self.games.push(*game);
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
