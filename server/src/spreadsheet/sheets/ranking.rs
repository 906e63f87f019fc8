//! Each game's whole ranking.

use batalha_protocol::GameKind;
use batalha_protocol::export::Cursor;
use batalha_protocol::records::Record;
use batalha_words::{Lang, RoomText, SheetText, Text};

use super::page::Page;
use crate::spreadsheet::cell::{Cell, Row};
use crate::store::{STANDINGS_ROWS, Store};

pub fn header(lang: Lang) -> Vec<String> {
    vec![
        lang.text(RoomText::ColumnRank),
        lang.text(Text::ColumnName),
        lang.text(Text::ColumnPoints),
        lang.text(Text::ColumnWins),
        lang.text(Text::ColumnPlayed),
        lang.text(RoomText::ColumnRating),
        lang.text(SheetText::ColumnDeviation),
        lang.text(RoomText::ColumnGame),
    ]
}

pub fn page(store: &mut Store, from: Cursor, lang: Lang) -> Page {
    let page = Page::new(lang.text(Text::Ranking), header(lang));
    let Some(&game) = GameKind::ALL.get(usize::from(from.games)) else { return page };
    let records = store.standings(game, from.rows);
    let next = match records.len() < STANDINGS_ROWS as usize {
        true => Cursor { games: from.games + 1, ..Cursor::default() },
        false => Cursor { rows: from.rows + STANDINGS_ROWS, ..from },
    };
    let rows = records.iter().map(|record| row(record, game)).collect();
    Page { rows, next: Some(next).filter(|next| usize::from(next.games) < GameKind::ALL.len()), ..page }
}

fn row(record: &Record, game: GameKind) -> Row {
    let mut row = vec![Cell::whole(record.rank), Cell::text(&record.name)];
    row.extend([record.points, record.wins, record.played].map(Cell::whole));
    row.extend([record.rating, record.deviation].map(|figure| figure.map_or(Cell::Empty, Cell::Tenths)));
    row.push(Cell::text(game.as_str()));
    row
}
