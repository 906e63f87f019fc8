//! Every tournament, oldest first.

use batalha_protocol::export::Cursor;
use batalha_protocol::tournament::{PastTournament, Stage};
use batalha_protocol::{Name, TournamentId};
use batalha_standings::tournament::Tournament;
use batalha_words::{FormatName, Lang, PeopleText, RoomText, SheetText, Text, TournamentText};
use jiff::tz::TimeZone;

use super::page::{Page, local_time};
use crate::spreadsheet::cell::{Cell, Row};
use crate::store::Store;

/// Each row takes working out a tournament's standings.
const MOST_ROWS: usize = 20;

/// What the other sheets call it. Many have the same name.
pub fn label(id: TournamentId, tournament: &Tournament) -> String {
    format!("{} (#{id})", tournament.rules.name)
}

pub fn header(lang: Lang) -> Vec<String> {
    vec![
        lang.text(TournamentText::Tournament),
        lang.text(Text::ColumnName),
        lang.text(SheetText::ColumnDate),
        lang.text(TournamentText::Format),
        lang.text(SheetText::ColumnState),
        lang.text(RoomText::ColumnWinners),
        lang.text(SheetText::ColumnRounds),
        lang.text(SheetText::ColumnEntrants),
    ]
}

pub fn page(store: &mut Store, from: Cursor, zone: &TimeZone, lang: Lang) -> Page {
    let ids = from.tournament.max(0).saturating_add(1)..=store.latest_tournament().unwrap_or(0);
    let rows = ids.filter_map(|id| {
        Some((row(&store.past_tournament(id)?, zone, lang), Cursor { tournament: id, ..from }))
    });
    Page::new(lang.text(PeopleText::AllTournaments), header(lang)).fill(rows, MOST_ROWS, lang)
}

fn row(past: &PastTournament, zone: &TimeZone, lang: Lang) -> Row {
    let state = match past.state {
        _ if past.called_off => lang.text(TournamentText::CalledOff),
        Stage::Open => lang.text(TournamentText::TakingEntries),
        Stage::Running => lang.text(SheetText::UnderWay),
        Stage::Finished => lang.text(TournamentText::Over),
    };
    let winners: Vec<&str> = past.winners.iter().map(Name::as_str).collect();
    vec![
        Cell::whole(past.id),
        Cell::text(&past.name),
        local_time(past.played_at.as_deref(), zone),
        Cell::Text(lang.text(FormatName(past.format))),
        Cell::Text(state),
        Cell::Text(winners.join(" + ")),
        Cell::whole(past.rounds),
        Cell::Whole(past.entrants as i64),
    ]
}
