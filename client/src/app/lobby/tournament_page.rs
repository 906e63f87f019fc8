//! The page on which a tournament is followed, by an entrant or on the projector.

use batalha_protocol::MatchId;

use crate::screen::page::Page;
use crate::text::{Lang, Text, TournamentText};
use crate::tournament::{Board, story};

/// The page, and for each of its items the battle to watch, if there is one.
///
/// The full screen draws the board itself. Plain mode prints a page again whenever it changes, so it gets the
/// tables and the standings only if `in_full`.
pub fn of(lang: Lang, board: &Board, is_live: bool, in_full: bool) -> (Page, Vec<Option<MatchId>>) {
    let mut page = Page::new(lang, TournamentText::Tournament, Vec::new(), Text::Back);
    page.clock = story::clock(lang, board);
    page.notes.extend(story::hold_up(lang, board));
    let tables = if is_live || in_full { board.tables() } else { Vec::new() };
    page.items = tables.iter().map(|pairing| story::versus(pairing)).collect();
    if is_live {
        page.board = Some(board.clone());
    } else {
        page.notes.insert(0, story::headline(lang, board));
        if in_full {
            page.notes.extend(story::how_it_works(lang, &board.report));
            page.asides = story::sections(lang, board);
        }
    }
    (page, tables.iter().map(|pairing| pairing.id).collect())
}
