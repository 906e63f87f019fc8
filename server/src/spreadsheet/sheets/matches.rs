//! Every finished match that is kept, oldest first.

use std::collections::BTreeMap;

use batalha_protocol::export::Cursor;
use batalha_protocol::records::PastMatch;
use batalha_protocol::{MatchId, Name, TournamentId};
use batalha_words::{Lang, Reason, RoomText, SheetText, Text, TournamentText};
use jiff::tz::TimeZone;

use super::page::{Page, local_time};
use super::tournaments::label;
use crate::spreadsheet::cell::{Cell, Row, yes_or_no};
use crate::store::Store;

const MOST_SEATS: usize = 4;
const MOST_ROWS: usize = 500;
/// The columns before the tournament's, which are all that release 0.2.0 wrote.
const OWN_COLUMNS: usize = MOST_SEATS + 7;

fn header(lang: Lang) -> Vec<String> {
    use RoomText::{
        ColumnGame, ColumnMatch, ColumnPlayer, ColumnReason, ColumnTurns, ColumnVoid, ColumnWinners,
    };
    let mut header = vec![lang.text(ColumnMatch), lang.text(SheetText::ColumnEnded), lang.text(ColumnGame)];
    header.extend((1..=MOST_SEATS).map(|seat| lang.text(ColumnPlayer(seat))));
    header.extend([ColumnWinners, ColumnReason, ColumnTurns, ColumnVoid].map(|text| lang.text(text)));
    header.extend([lang.text(TournamentText::Tournament), lang.text(SheetText::ColumnRound)]);
    header
}

pub fn is_header(found: &[&str], lang: Lang) -> bool {
    found == header(lang) || found == &header(lang)[..OWN_COLUMNS]
}

pub fn is_row(row: &[&str]) -> bool {
    match row.get(OWN_COLUMNS - 1..) {
        Some([void] | [void, "", ""]) => !void.is_empty(),
        Some([void, tournament, round]) => !void.is_empty() && tournament.ends_with(')') && !round.is_empty(),
        _ => false,
    }
}

pub fn page(store: &mut Store, from: Cursor, zone: &TimeZone, lang: Lang) -> Page {
    let latest = store.latest_tournament().unwrap_or(0);
    let mut battles = Battles::of(from.tournament, store);
    let rows = store.matches_after(from.after, MOST_ROWS).into_iter().map(|past| {
        // One tournament runs at a time, so the matches come to each in turn.
        while battles.tournament < latest && battles.by_id.range(past.id..).next().is_none() {
            battles = Battles::of(battles.tournament.max(0) + 1, store);
        }
        let mut row = row(&past, zone, lang);
        row.extend(match battles.round_of(&past, store) {
            Some(round) => [Cell::text(&battles.label), Cell::whole(round)],
            None => [Cell::Empty, Cell::Empty],
        });
        (row, Cursor { after: past.id, tournament: battles.tournament, ..from })
    });
    Page::new(lang.text(Text::Matches), header(lang)).fill(rows, MOST_ROWS, lang)
}

fn row(past: &PastMatch, zone: &TimeZone, lang: Lang) -> Row {
    let name = |seat: usize| past.players.get(seat).map_or("", Name::as_str);
    let winners: Vec<&str> = past.winners.iter().map(|seat| name(seat.index())).collect();
    let ended = local_time(past.ended_at.as_deref(), zone);
    let mut row = vec![Cell::whole(past.id), ended, Cell::text(past.game.as_str())];
    row.extend((0..MOST_SEATS).map(|seat| past.players.get(seat).map_or(Cell::Empty, Cell::text)));
    row.push(if past.void { Cell::Empty } else { Cell::Text(winners.join(" + ")) });
    row.extend([Cell::Text(lang.text(Reason(past.reason))), Cell::whole(past.turns)]);
    row.push(Cell::Text(yes_or_no(lang, past.void)));
    row
}

/// One tournament's battles. A match's own record does not say which tournament it was part of.
#[derive(Default)]
struct Battles {
    tournament: TournamentId,
    label: String,
    /// Each one's round and players.
    by_id: BTreeMap<MatchId, (u32, Vec<Name>)>,
}

impl Battles {
    fn of(id: TournamentId, store: &mut Store) -> Battles {
        let mut battles = Battles { tournament: id, ..Battles::default() };
        let Some(tournament) = store.tournament(id) else { return battles };
        battles.label = label(id, &tournament);
        for (round, meetings) in (1..).zip(tournament.rounds()) {
            for meeting in meetings {
                let players =
                    meeting.players().map(|seed| tournament.entrants()[seed].name.clone()).collect();
                battles.by_id.extend(meeting.battle.map(|battle| (battle, (round, players))));
            }
        }
        battles
    }

    /// A battle that was voided has given its table to the one that was played in its place.
    fn round_of(&self, past: &PastMatch, store: &mut Store) -> Option<u32> {
        let mut since = self.by_id.range(past.id..).peekable();
        let &(&id, &(round, _)) = since.peek()?;
        let is_replayed = past.void
            && store.result(past.id).is_some_and(|(summary, _)| summary.in_tournament)
            && since.any(|(_, (its_round, players))| *its_round == round && *players == past.players);
        (id == past.id || is_replayed).then_some(round)
    }
}
