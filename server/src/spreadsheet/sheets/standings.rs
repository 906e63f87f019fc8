//! One tournament's standings.

use batalha_protocol::tournament::Placing;
use batalha_protocol::{ErrorCode, Refusal, TournamentId};
use batalha_standings::tournament::Tournament;
use batalha_words::{Lang, RoomText, SheetText, Text, TournamentText};

use super::page::Page;
use crate::spreadsheet::cell::{Cell, Row, yes_or_no};
use crate::store::Store;

pub fn header(lang: Lang) -> Vec<String> {
    vec![
        lang.text(RoomText::ColumnRank),
        lang.text(Text::ColumnName),
        lang.text(Text::ColumnPoints),
        lang.text(Text::ColumnWins),
        lang.text(TournamentText::ColumnDraws),
        lang.text(TournamentText::ColumnLosses),
        lang.text(SheetText::ColumnByes),
        lang.text(TournamentText::ColumnBuchholz),
        lang.text(TournamentText::ColumnBerger),
        lang.text(SheetText::ColumnWithdrawn),
    ]
}

/// No tournament has more entrants than one page holds.
pub fn page(store: &mut Store, id: Option<TournamentId>, lang: Lang) -> Result<Page, Refusal> {
    let tournament = find_tournament(store, id).ok_or(ErrorCode::NoTournament)?;
    let title = format!("{} {}", lang.text(TournamentText::Tournament), tournament.rules.name);
    let (placings, is_called_off) =
        (tournament.standings(&store.banned_entrants(&tournament)), tournament.is_called_off());
    let rows = placings.iter().map(|placing| row(placing, is_called_off, lang)).collect();
    Ok(Page { rows, ..Page::new(title, header(lang)) })
}

/// The one with this `id`, or else the latest that has begun. The next may be open already.
fn find_tournament(store: &mut Store, id: Option<TournamentId>) -> Option<Tournament> {
    if let Some(id) = id {
        return store.tournament(id);
    }
    let mut id = store.latest_tournament()?;
    while id > 1 && store.tournament(id)?.round() == 0 {
        id -= 1;
    }
    store.tournament(id)
}

fn row(placing: &Placing, is_called_off: bool, lang: Lang) -> Row {
    let earned = |figure: f64| if is_called_off { Cell::Empty } else { Cell::Decimal(figure) };
    let mut row = vec![earned(placing.rank.into()), Cell::text(&placing.name), earned(placing.points)];
    row.extend([placing.wins, placing.draws, placing.losses, placing.byes].map(Cell::whole));
    row.extend([placing.buchholz, placing.sonneborn_berger].map(earned));
    row.push(Cell::Text(yes_or_no(lang, placing.withdrawn)));
    row
}
