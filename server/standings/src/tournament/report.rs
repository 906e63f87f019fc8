//! A tournament as the `tournament` message gives it.

use batalha_protocol::tournament::{Format, Pairing, TournamentReport};
use batalha_protocol::{Name, TournamentId};

use super::entrant::Seed;
use super::knockout;
use super::meeting::Meeting;
use super::state::Tournament;

impl Tournament {
    /// `upcoming` is the next round, if it is known.
    pub fn report(&self, id: TournamentId, upcoming: &[Meeting], hidden: &[Seed]) -> TournamentReport {
        let mut names: Vec<Name> = self.entrants.iter().map(|entrant| entrant.name.clone()).collect();
        for &seed in hidden {
            names[seed] = Name::hidden();
        }
        let mut pairings = Vec::new();
        for (round, meetings) in (1..).zip(&self.rounds) {
            pairings.extend(meetings.iter().map(|meeting| self.pairing(round, meeting, &names)));
        }
        let standings = self.standings(hidden);
        let mut bracket: Vec<Vec<Option<Name>>> = Vec::new();
        if self.rules.format == Format::Knockout && self.round() > 0 {
            for column in knockout::bracket(self) {
                bracket.push(column.into_iter().map(|line| Some(names[line?].clone())).collect());
            }
        }
        // The winner of the final may have been banned since, or have got there without playing.
        if let Some([winner @ Some(_)]) = bracket.last_mut().map(Vec::as_mut_slice) {
            let is_clear = standings.get(1).is_none_or(|second| second.rank > 1) && !self.is_called_off();
            *winner = standings.first().filter(|_| is_clear).map(|first| first.name.clone());
        }
        let rules = &self.rules;
        let planned_rounds = rules.rounds.unwrap_or(rules.format.rounds(names.len(), None));
        TournamentReport {
            id,
            name: rules.name.clone(),
            format: rules.format,
            state: self.stage,
            round: self.round(),
            rounds: if self.round() == 0 { planned_rounds } else { self.last_round },
            standings,
            pairings,
            upcoming: upcoming
                .iter()
                .map(|meeting| self.pairing(self.round() + 1, meeting, &names))
                .collect(),
            bracket,
            options: rules.options,
            round_seconds: rules.round_seconds,
            break_seconds: rules.break_seconds,
            called_off: self.is_called_off(),
            in_break: self.is_between_rounds() && !self.is_last_round(),
        }
    }

    fn pairing(&self, round: u32, meeting: &Meeting, names: &[Name]) -> Pairing {
        let players: Vec<Name> = meeting.players().map(|seed| names[seed].clone()).collect();
        let points = meeting.outcome.map(|outcome| {
            self.half_points(outcome)[..players.len()].iter().map(|&halves| f64::from(halves) / 2.0).collect()
        });
        Pairing { round, players, id: meeting.battle, points }
    }
}
