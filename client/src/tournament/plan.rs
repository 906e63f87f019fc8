use batalha_protocol::tournament::{
    Estimate, Format, OpenTournament, Schedule, TournamentReport, USUAL_BREAK, USUAL_ROUND,
};
use serde_json::{Map, Value};

use crate::text::{Lang, TournamentText};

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

    pub fn usual(lang: Lang, format: Format) -> Plan {
        Plan {
            name: lang.text(TournamentText::UsualName),
            format,
            rounds: None,
            round_seconds: Some(USUAL_ROUND),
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
        let &Plan { format, rounds, round_seconds, break_seconds, .. } = self;
        let schedule = Schedule { format, entrants: entrants as u32, rounds, round_seconds, break_seconds };
        let Estimate { rounds, minutes, at_most, capacity } = schedule.estimate();
        lang.text(if entrants > capacity {
            TournamentText::TakesAtMost(capacity)
        } else if at_most {
            TournamentText::AtMost(entrants, rounds, minutes)
        } else {
            TournamentText::About(entrants, rounds, minutes)
        })
    }
}
