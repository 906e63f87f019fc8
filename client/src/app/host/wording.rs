//! A class and the past tournaments in words, for both the desk and `admin`.

use batalha_protocol::hosting::{ClassRoll, Presence, RollRow};
use batalha_protocol::printable;
use batalha_protocol::tournament::{PastTournament, Stage, TournamentReport};

use crate::app::records::history;
use crate::text::{FormatName, Lang, PeopleText, RoomText, Text, TournamentText, join_names, spread};
use crate::tournament::story;

pub fn presence(presence: Presence) -> PeopleText<'static> {
    match presence {
        Presence::Here => PeopleText::IsHere,
        Presence::WasHere => PeopleText::WasHere,
        Presence::Missing => PeopleText::IsMissing,
    }
}

pub fn attendance(lang: Lang, class: &ClassRoll) -> String {
    let here = class.students.iter().filter(|row| row.presence == Presence::Here).count();
    lang.text(PeopleText::HereOf(here, class.students.len()))
}

/// A student's full name, any number, and whether they have come.
pub fn student(lang: Lang, row: &RollRow) -> String {
    let details = [Some(row.full_name.clone()), row.id.clone(), Some(lang.text(presence(row.presence)))];
    printable(&details.into_iter().flatten().collect::<Vec<_>>().join(" · "))
}

/// Its name, and on a second line when it was played and how it stands.
pub fn tournament(lang: Lang, row: &PastTournament) -> String {
    let outcome = match row.state {
        Stage::Open => lang.text(TournamentText::TakingEntries),
        Stage::Running => lang.text(RoomText::BeingPlayed),
        Stage::Finished if row.called_off => lang.text(TournamentText::CalledOff),
        Stage::Finished => lang.text(Text::VictoryOf(&join_names(&row.winners, ", "))),
    };
    let details =
        [lang.text(FormatName(row.format)), lang.text(TournamentText::Entered(row.entrants)), outcome];
    let details: Vec<_> =
        row.played_at.as_deref().and_then(history::local_time).into_iter().chain(details).collect();
    format!("#{} {}\n{}", row.id, printable(&row.name), details.join(" · "))
}

pub fn standings(lang: Lang, report: &TournamentReport) -> Vec<String> {
    story::standings(lang, report).iter().map(|row| spread(row, story::TABLE_WIDTH)).collect()
}
