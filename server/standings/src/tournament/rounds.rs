//! How a tournament moves on: rounds begin, results come in, and it ends.

use batalha_protocol::tournament::{Format, Stage};
use batalha_protocol::{ErrorCode, MatchId, Name, Refusal, Seat};

use super::entrant::{Seed, Status};
use super::meeting::{Meeting, Outcome};
use super::state::Tournament;
use super::{knockout, round_robin, swiss};

impl Tournament {
    /// Seeds the entrants by `rating`, then by order of entry, and begins the first round.
    pub fn start(&mut self, mut rating: impl FnMut(&Name) -> f64) {
        let mut rated: Vec<_> =
            self.entrants.drain(..).map(|entrant| (rating(&entrant.name), entrant)).collect();
        rated.sort_by(|(one, _), (other, _)| other.total_cmp(one));
        self.entrants = rated.into_iter().map(|(_, entrant)| entrant).collect();
        self.last_round = self.rules.format.rounds(self.entrants.len(), self.rules.rounds);
        self.stage = Stage::Running;
        self.begin_round(self.pair());
    }

    /// Whether there are enough entrants for another round. The other formats give walkovers.
    pub fn can_pair(&self) -> bool {
        self.playing().len() >= 2 || (self.stage == Stage::Running && self.rules.format != Format::Swiss)
    }

    /// The next round, if it began now.
    pub fn pair(&self) -> Vec<Meeting> {
        match self.rules.format {
            Format::Swiss => swiss::pair(self),
            Format::RoundRobin => round_robin::pair(self),
            Format::Knockout => knockout::pair(self),
        }
    }

    /// Takes what `pair` gave.
    pub fn begin_round(&mut self, meetings: Vec<Meeting>) {
        self.rounds.push(meetings);
    }

    /// The first table that has neither a battle nor a result.
    pub fn table_to_seat(&self) -> Option<usize> {
        self.meetings().iter().position(|meeting| meeting.battle.is_none() && meeting.outcome.is_none())
    }

    /// The outcome of a meeting that cannot be played.
    pub fn walkover(&self, meeting: Meeting) -> Option<Outcome> {
        let Some(second) = meeting.second else { return Some(Outcome::Bye) };
        match (self.is_playing(meeting.first), self.is_playing(second)) {
            (true, true) => None,
            (true, false) => Some(Outcome::FirstWon),
            (false, true) => Some(Outcome::SecondWon),
            (false, false) => Some(Outcome::BothDroppedOut),
        }
    }

    pub fn seat(&mut self, table: usize, battle: MatchId) {
        if let Some(round) = self.rounds.last_mut() {
            round[table].battle = Some(battle);
        }
    }

    /// A knockout's first draw is played again at a new table, with the seats swapped.
    pub fn score(&mut self, table: usize, outcome: Outcome) {
        let Some(round) = self.rounds.last_mut() else { return };
        round[table].outcome = Some(outcome);
        if let Meeting { first, second: Some(second), .. } = round[table]
            && self.rules.format == Format::Knockout
            && outcome == Outcome::Draw
            && round.iter().filter(|meeting| meeting.has(first)).count() == 1
        {
            round.push(Meeting::new(second, Some(first)));
        }
    }

    pub fn note_no_show(&mut self, table: usize, seat: Seat) {
        if let Some(round) = self.rounds.last_mut() {
            round[table].no_shows[seat.index()] = true;
        }
    }

    /// The table of a battle that may be played again: one of the latest round, even after the end.
    pub fn check_replay(&self, battle: MatchId) -> Result<usize, Refusal> {
        match self.table_of(battle) {
            Some(table) if !self.meetings()[table].players().all(|seed| self.has_own_name(seed)) => {
                Err(ErrorCode::OutOfPlace.because("one of its players has been merged or forgotten"))
            }
            Some(table) if !self.has_been_replayed(table) => Ok(table),
            _ => Err(ErrorCode::OutOfPlace.because("the tournament has gone on from that battle")),
        }
    }

    fn has_own_name(&self, seed: Seed) -> bool {
        let name = &self.entrants[seed].name;
        !name.is_hidden() && self.entrants.iter().filter(|entrant| entrant.name == *name).count() == 1
    }

    /// A knockout's first draw has been, at a later table.
    fn has_been_replayed(&self, table: usize) -> bool {
        let meetings = self.meetings();
        meetings[table + 1..].iter().any(|later| later.has(meetings[table].first))
    }

    /// Forgets a table's battle, and takes back whoever was withdrawn for missing it.
    /// A tournament that had ended goes on for that battle alone.
    pub fn replay(&mut self, table: usize) {
        if self.stage == Stage::Finished {
            (self.stage, self.last_round, self.is_dormant) = (Stage::Running, self.round(), false);
        }
        let Some(round) = self.rounds.last_mut() else { return };
        round[table] = Meeting::new(round[table].first, round[table].second);
        for seed in round[table].players() {
            if self.entrants[seed].status == Status::Absent {
                self.entrants[seed].status = Status::Playing;
            }
        }
    }

    /// Gives each of their finished battles to the opponent. A knockout has gone on from those, so it stays as it is.
    pub fn disqualify(&mut self, seed: Seed) {
        let rounds = self.rounds.iter_mut().filter(|_| self.rules.format != Format::Knockout);
        for meeting in rounds.flatten().filter(|meeting| meeting.has(seed)) {
            if matches!(meeting.outcome, Some(Outcome::FirstWon | Outcome::SecondWon | Outcome::Draw)) {
                meeting.outcome =
                    Some(if meeting.first == seed { Outcome::SecondWon } else { Outcome::FirstWon });
            }
        }
    }

    /// Ends it as it stands, and returns the battles that were under way.
    pub fn finish(&mut self) -> Vec<MatchId> {
        self.stage = Stage::Finished;
        let mut under_way = Vec::new();
        for meeting in
            self.rounds.last_mut().into_iter().flatten().filter(|meeting| meeting.outcome.is_none())
        {
            meeting.outcome = Some(Outcome::Closed);
            under_way.extend(meeting.battle);
        }
        under_way
    }

    /// The entrants for whom it has a battle or a round left.
    pub fn still_to_play(&self) -> Vec<Seed> {
        if self.stage != Stage::Running {
            return Vec::new();
        }
        let rounds_won = (self.rules.format == Format::Knockout).then(|| knockout::rounds_won(self));
        let has_more = |&seed: &Seed| {
            let is_out = rounds_won.as_ref().is_some_and(|won| won[seed] < self.round());
            self.meeting_of(seed).is_some_and(|meeting| meeting.outcome.is_none())
                || !(is_out || self.is_last_round())
        };
        self.playing().into_iter().filter(has_more).collect()
    }
}
