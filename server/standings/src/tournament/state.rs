//! What is known of a tournament, and who may enter it.

use std::collections::BTreeSet;
use std::ops::Range;

use batalha_protocol::battle::{BattleOptions, Species};
use batalha_protocol::tournament::{Format, Stage};
use batalha_protocol::{ErrorCode, Folded, MatchId, Name, Refusal};
use serde::{Deserialize, Serialize};

use super::entrant::{Entrant, Seed, Status};
use super::meeting::{Meeting, Outcome};

/// What the host chose.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Rules {
    pub name: String,
    pub format: Format,
    pub rounds: Option<u32>,
    pub options: BattleOptions,
    /// Kept here, so that the tournament outlives a change to the host's file.
    pub host_roster: Option<Vec<Species>>,
    pub round_seconds: Option<u32>,
    pub break_seconds: Option<u32>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Tournament {
    pub rules: Rules,
    /// Whether the server has been off for long since, and the host has yet to say that it goes on.
    #[serde(default)]
    pub is_dormant: bool,
    pub(super) stage: Stage,
    pub(super) entrants: Vec<Entrant>,
    /// Fixed when the first round begins.
    pub(super) last_round: u32,
    /// Stored apart, since only the latest ever changes.
    #[serde(skip)]
    pub(super) rounds: Vec<Vec<Meeting>>,
}

impl Tournament {
    pub fn new(rules: Rules) -> Tournament {
        Tournament {
            rules,
            is_dormant: false,
            stage: Stage::Open,
            entrants: Vec::new(),
            last_round: 0,
            rounds: Vec::new(),
        }
    }

    /// Puts a stored tournament together, unless its parts do not fit.
    pub fn with_rounds(self, rounds: Vec<Vec<Meeting>>) -> Option<Tournament> {
        let count = self.entrants.len();
        let has_strangers = rounds.iter().flatten().flat_map(Meeting::players).any(|seed| seed >= count);
        let undecided = rounds.last().into_iter().flatten().filter(|meeting| meeting.outcome.is_none());
        let mut seated = BTreeSet::new();
        let has_double_booking = !undecided.flat_map(Meeting::players).all(|seed| seated.insert(seed));
        let fits = match self.stage {
            Stage::Open => rounds.is_empty(),
            Stage::Running => !rounds.is_empty() && count >= 2,
            Stage::Finished => true,
        };
        let most_rounds = self.rules.format.rounds(count, Some(u32::MAX));
        let is_within_limits = count <= self.rules.format.capacity()
            && rounds.len() <= self.last_round as usize
            && self.last_round <= most_rounds;
        (fits && is_within_limits && !has_strangers && !has_double_booking)
            .then_some(Tournament { rounds, ..self })
    }

    pub fn stage(&self) -> Stage {
        self.stage
    }

    pub fn entrants(&self) -> &[Entrant] {
        &self.entrants
    }

    pub fn seed_of(&self, name: &Name) -> Option<Seed> {
        let name = name.folded();
        self.entrants.iter().position(|entrant| entrant.name.folded() == name)
    }

    /// Says whether anybody had the `old` name.
    pub fn rename(&mut self, old: &Folded, new: &Name) -> bool {
        let named = self.entrants.iter_mut().filter(|entrant| entrant.name.folded() == *old);
        named.map(|entrant| entrant.name = new.clone()).count() > 0
    }

    /// Whether they have not withdrawn.
    pub fn is_playing(&self, seed: Seed) -> bool {
        self.entrants[seed].status == Status::Playing
    }

    /// Those who have not withdrawn.
    pub fn playing(&self) -> Vec<Seed> {
        (0..self.entrants.len()).filter(|&seed| self.is_playing(seed)).collect()
    }

    /// Every round so far.
    pub fn rounds(&self) -> &[Vec<Meeting>] {
        &self.rounds
    }

    /// The number of the latest round to begin, or 0.
    pub fn round(&self) -> u32 {
        self.rounds.len() as u32
    }

    pub fn is_last_round(&self) -> bool {
        self.round() >= self.last_round
    }

    /// The meetings of the latest round. A meeting's place in this list is its table.
    pub fn meetings(&self) -> &[Meeting] {
        self.rounds.last().map_or(&[], Vec::as_slice)
    }

    pub fn table_of(&self, battle: MatchId) -> Option<usize> {
        self.meetings().iter().position(|meeting| meeting.battle == Some(battle))
    }

    /// Their latest meeting in the latest round.
    pub fn meeting_of(&self, seed: Seed) -> Option<Meeting> {
        self.meetings().iter().rfind(|meeting| meeting.has(seed)).copied()
    }

    /// Whether it is running, and every result of the latest round is in.
    pub fn is_between_rounds(&self) -> bool {
        self.stage == Stage::Running && self.meetings().iter().all(|meeting| meeting.outcome.is_some())
    }

    /// Whether it has ended with no battle finished.
    pub fn is_called_off(&self) -> bool {
        let is_finished = |meeting: &Meeting| {
            meeting.battle.is_some()
                && meeting.outcome != Some(Outcome::Closed)
                && meeting.no_shows != [true; 2]
        };
        self.stage == Stage::Finished && !self.rounds.iter().flatten().any(is_finished)
    }

    /// Why the entrant with this `seed`, or somebody new, cannot enter now even if there is room.
    pub(super) fn objection_to(&self, seed: Option<Seed>) -> Option<&'static str> {
        match (self.stage, self.rules.format) {
            _ if seed.is_some_and(|seed| self.is_playing(seed)) => Some("this player has entered already"),
            (Stage::Open, _) => None,
            (Stage::Finished, _) => Some("the tournament is over"),
            (_, Format::Swiss) => self.is_last_round().then_some("the last round has begun"),
            (_, Format::RoundRobin) if seed.is_some() => None,
            (_, Format::RoundRobin | Format::Knockout) => Some("the tournament has begun"),
        }
    }

    pub fn check_entry(&self, name: &Name) -> Result<(), Refusal> {
        let seed = self.seed_of(name);
        if let Some(objection) = self.objection_to(seed) {
            Err(ErrorCode::OutOfPlace.because(objection))
        } else if seed.is_none() && self.entrants.len() >= self.rules.format.capacity() {
            Err(ErrorCode::TournamentFull.into())
        } else {
            Ok(())
        }
    }

    /// Takes an entry that has been checked. Whoever comes back has the record that they left, byes and all.
    pub fn enter(&mut self, name: &Name) {
        match self.seed_of(name) {
            Some(seed) => self.entrants[seed].status = Status::Playing,
            None => self.entrants.push(Entrant { name: name.clone(), status: Status::Playing }),
        }
    }

    /// Before the first round there is no result to keep, so their place is freed.
    pub fn withdraw(&mut self, seed: Seed, status: Status) {
        if self.stage == Stage::Open {
            self.entrants.remove(seed);
        } else {
            self.entrants[seed].status = status;
        }
    }

    /// Those who have entered since the latest round was paired. They are the last seeds.
    pub fn never_paired(&self) -> Range<Seed> {
        let last_paired = self.rounds.iter().flatten().flat_map(Meeting::players).max();
        let first = if self.rules.format == Format::Swiss || self.stage == Stage::Open {
            last_paired.map_or(0, |seed| seed + 1)
        } else {
            self.entrants.len()
        };
        first..self.entrants.len()
    }

    /// Frees the place of somebody who has never been paired.
    pub fn leave_out(&mut self, name: &Name) {
        if let Some(seed) = self.seed_of(name).filter(|seed| self.never_paired().contains(seed)) {
            self.entrants.remove(seed);
        }
    }

    /// What each seat of a meeting scored, in half points.
    pub(super) fn half_points(&self, outcome: Outcome) -> [u32; 2] {
        match outcome {
            Outcome::FirstWon => [2, 0],
            Outcome::SecondWon => [0, 2],
            Outcome::Draw => [1, 1],
            Outcome::Bye if self.rules.format == Format::Swiss => [2, 0],
            Outcome::Bye | Outcome::BothDroppedOut | Outcome::Closed => [0, 0],
        }
    }

    /// By seed: how often they have had seat 1, less how often they have had seat 2.
    pub(super) fn seat_balance(&self) -> Vec<i32> {
        let mut balance = vec![0; self.entrants.len()];
        for meeting in self.rounds.iter().flatten() {
            if let Some(second) = meeting.second {
                balance[meeting.first] += 1;
                balance[second] -= 1;
            }
        }
        balance
    }
}
