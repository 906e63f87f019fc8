//! A tournament as each person sees it.

use std::collections::HashMap;

use batalha_protocol::tournament::{Format, RoundOutcome, RoundResult, Stage, TournamentReport};
use batalha_protocol::viewer::{EntryStatus, Part};
use batalha_protocol::{Folded, Name};

use super::entrant::Seed;
use super::knockout;
use super::meeting::{Meeting, Outcome};
use super::standings::tallies;
use super::state::Tournament;

impl Tournament {
    /// The part of somebody who has not entered. While it is open, an absent entrant may make room for them.
    pub fn outsiders_part(&self) -> Part {
        let has_room = self.stage == Stage::Open || self.entrants.len() < self.rules.format.capacity();
        let may_enter = has_room && self.objection_to(None).is_none();
        Part { may_enter, ..Part::default() }
    }

    /// The part of everyone in the standings of `report`. `upcoming` is the next round, if it is known.
    pub fn parts(
        &self,
        report: &TournamentReport,
        upcoming: &[Meeting],
        hidden: &[Seed],
    ) -> HashMap<Folded, Part> {
        let seeds: HashMap<_, _> =
            self.entrants.iter().map(|entrant| entrant.name.as_str()).zip(0..).collect();
        let rounds_won = (self.rules.format == Format::Knockout).then(|| knockout::rounds_won(self));
        let has_ranks = self.round() > 0 && !report.called_off;
        let has_sole_winner = has_ranks && report.standings.get(1).is_none_or(|second| second.rank > 1);
        let (still_to_play, mut parts) = (self.still_to_play(), HashMap::new());
        for (row, placing) in report.standings.iter().enumerate() {
            let Some(&seed) = seeds.get(placing.name.as_str()) else { continue };
            let (now, next) =
                (self.meeting_of(seed), upcoming.iter().find(|meeting| meeting.has(seed)).copied());
            let is_playing_now = now.is_some_and(|meeting| meeting.outcome.is_none());
            let is_out = !is_playing_now && rounds_won.as_ref().is_some_and(|won| won[seed] < self.round());
            let status = match (now, next) {
                _ if self.stage == Stage::Finished && has_sole_winner && row == 0 => EntryStatus::Won,
                _ if self.stage == Stage::Finished => EntryStatus::Finished,
                _ if is_out => EntryStatus::KnockedOut,
                _ if placing.withdrawn => EntryStatus::Withdrawn,
                (_, Some(next)) if next.second.is_some() => EntryStatus::MeetsNext,
                (_, Some(_)) => EntryStatus::ByeNext,
                (None, _) => EntryStatus::Entered,
                _ if report.in_break => EntryStatus::InBreak,
                (Some(now), _) if is_playing_now && now.second.is_some() => EntryStatus::Playing,
                (Some(now), _) if now.battle.is_none() => EntryStatus::Bye,
                _ => EntryStatus::OthersPlaying,
            };
            let opponent =
                next.or(now.filter(|_| is_playing_now)).and_then(|meeting| meeting.opponent_of(seed));
            let part = Part {
                status,
                is_in: self.stage != Stage::Finished && !is_out && !placing.withdrawn,
                is_busy: still_to_play.contains(&seed),
                may_enter: self.objection_to(Some(seed)).is_none()
                    && (self.round() == 0 || !self.is_last_round()),
                row: Some(row),
                rank: has_ranks.then_some(placing.rank),
                points: has_ranks.then_some(placing.points),
                opponent: opponent.map(|other| self.shown_name(other, hidden)),
            };
            parts.insert(placing.name.folded(), part);
        }
        parts
    }

    pub fn results_of(&self, seed: Seed, hidden: &[Seed]) -> Vec<RoundResult> {
        let (tallies, mut results) = (tallies(self), Vec::new());
        for (round, meetings) in (1..).zip(&self.rounds) {
            for meeting in meetings.iter().filter(|meeting| meeting.has(seed)) {
                let taken = meeting
                    .outcome
                    .map(|outcome| self.half_points(outcome)[usize::from(meeting.first != seed)]);
                let outcome = match (meeting.outcome, taken) {
                    (None, _) => RoundOutcome::Playing,
                    (Some(Outcome::Bye), _) => RoundOutcome::Bye,
                    (Some(Outcome::BothDroppedOut | Outcome::Closed), _) => RoundOutcome::NoResult,
                    (_, Some(2)) => RoundOutcome::Won,
                    (_, Some(1)) => RoundOutcome::Drew,
                    _ => RoundOutcome::Lost,
                };
                let opponent = meeting.opponent_of(seed);
                let counts = meeting.outcome.is_some_and(|outcome| outcome != Outcome::Closed);
                let weighed = self.tie_break_opponent(seed, opponent).filter(|_| counts);
                let buchholz = weighed.map(|other| f64::from(tallies[other].half_points) / 2.0);
                let sonneborn_berger =
                    buchholz.zip(taken).map(|(theirs, taken)| theirs * f64::from(taken) / 2.0);
                let opponent = opponent.map(|other| self.shown_name(other, hidden));
                results.push(RoundResult { round, opponent, outcome, buchholz, sonneborn_berger });
            }
        }
        results
    }

    pub fn shown_name(&self, seed: Seed, hidden: &[Seed]) -> Name {
        if hidden.contains(&seed) { Name::hidden() } else { self.entrants[seed].name.clone() }
    }
}
