use batalha_protocol::tournament::{Format, OpenTournament, TournamentReport, USUAL_BREAK};
use serde_json::{Map, Value};

use crate::text::{Lang, TournamentText};

/// What an estimate allows for a round with no clock.
const ROUND_WITHOUT_CLOCK: u32 = 8 * 60;

/// What a host chooses of a tournament.
#[derive(Debug, Clone)]
pub struct Plan {
    pub name: String,
    pub format: Format,
    pub rounds: Option<u32>,
    pub round_seconds: Option<u32>,
    pub break_seconds: Option<u32>,
    pub options: Option<Map<String, Value>>,
}

impl Plan {
    /// What an estimate is for, before people have come.
    pub const A_CLASS: usize = 30;
    /// With this and the usual break, a class of 30 plays a Swiss in 32 minutes.
    pub const ROUND_SECONDS: u32 = 6 * 60;

    pub fn usual(lang: Lang, format: Format) -> Plan {
        Plan {
            name: lang.text(TournamentText::UsualName),
            format,
            rounds: None,
            round_seconds: Some(Plan::ROUND_SECONDS),
            break_seconds: Some(USUAL_BREAK),
            options: None,
        }
    }

    /// The plan of a tournament that is open.
    pub fn of(report: &TournamentReport) -> Plan {
        Plan {
            name: report.name.clone(),
            format: report.format,
            rounds: (report.standings.len() >= 2).then_some(report.rounds),
            round_seconds: report.round_seconds,
            break_seconds: report.break_seconds,
            options: None,
        }
    }

    pub fn order(&self) -> OpenTournament {
        let mut order = OpenTournament::default();
        order.name.clone_from(&self.name);
        order.format = self.format.as_str().to_owned();
        order.rounds = self.rounds.filter(|_| self.format == Format::Swiss).map(i64::from);
        order.options.clone_from(&self.options);
        order.round_seconds = self.round_seconds.map(i64::from);
        order.break_seconds = Some(self.break_seconds.map(i64::from));
        order
    }

    /// How long it will take with this many `entrants`, in words.
    pub fn estimate(&self, lang: Lang, entrants: usize) -> String {
        if entrants > self.format.capacity() {
            return lang.text(TournamentText::TakesAtMost(self.format.capacity()));
        }
        let rounds = self.format.rounds(entrants, self.rounds);
        let round = u64::from(self.round_seconds.unwrap_or(ROUND_WITHOUT_CLOCK));
        let pause = u64::from(self.break_seconds.unwrap_or(USUAL_BREAK));
        let minutes = (u64::from(rounds) * (round + pause)).saturating_sub(pause).div_ceil(60);
        // A knockout's draw is played again.
        let is_bounded =
            self.round_seconds.is_some() && self.break_seconds.is_some() && self.format != Format::Knockout;
        lang.text(if is_bounded {
            TournamentText::AtMost(entrants, rounds, minutes)
        } else {
            TournamentText::About(entrants, rounds, minutes)
        })
    }
}
