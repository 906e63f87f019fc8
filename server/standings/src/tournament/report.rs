//! A tournament as the `tournament` message gives it.

use batalha_protocol::tournament::{Format, Pairing, TournamentReport};
use batalha_protocol::{Name, TournamentId};

use super::entrant::Seed;
use super::knockout;
use super::meeting::Meeting;
use super::state::Tournament;

/// Stands for a hidden entrant in the pairings, which their opponents still need.
const HIDDEN_NAME: &str = "***";

impl Tournament {
    /// `upcoming` is the next round, if it is known.
    pub fn report(&self, id: TournamentId, upcoming: &[Meeting], hidden: &[Seed]) -> TournamentReport {
        let mut names: Vec<Name> = self.entrants.iter().map(|entrant| entrant.name.clone()).collect();
        for &seed in hidden {
            names[seed] = Name::sanitized(HIDDEN_NAME);
        }
        let mut pairings = Vec::new();
        for (round, meetings) in (1..).zip(&self.rounds) {
            pairings.extend(meetings.iter().map(|meeting| self.pairing(round, meeting, &names)));
        }
        let mut bracket = Vec::new();
        if self.rules.format == Format::Knockout && self.round() > 0 {
            for column in knockout::bracket(self) {
                bracket.push(column.into_iter().map(|line| Some(names[line?].clone())).collect());
            }
        }
        let rules = &self.rules;
        let planned_rounds = rules.rounds.unwrap_or(rules.format.rounds(names.len(), None));
        TournamentReport::new(
            id,
            rules.name.clone(),
            rules.format,
            self.stage,
            self.round(),
            if self.round() == 0 { planned_rounds } else { self.last_round },
            self.standings(hidden),
            pairings,
            upcoming.iter().map(|meeting| self.pairing(self.round() + 1, meeting, &names)).collect(),
            bracket,
            rules.options,
            rules.round_seconds,
            rules.break_seconds,
            false,
        )
    }

    fn pairing(&self, round: u32, meeting: &Meeting, names: &[Name]) -> Pairing {
        let players: Vec<Name> = meeting.players().map(|seed| names[seed].clone()).collect();
        let points = meeting.outcome.map(|outcome| {
            self.half_points(outcome)[..players.len()].iter().map(|&halves| f64::from(halves) / 2.0).collect()
        });
        Pairing::new(round, players, meeting.battle, points)
    }
}
