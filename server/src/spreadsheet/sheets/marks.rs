//! A row for each student on the class's list.

use std::collections::HashMap;

use batalha_protocol::export::Cursor;
use batalha_protocol::{ErrorCode, Folded, Refusal, TournamentId};
use batalha_words::{Lang, PeopleText, RoomText, SheetText, Text};

use super::page::Page;
use super::tournaments::label;
use crate::class::Student;
use crate::spreadsheet::cell::{Cell, Row};
use crate::store::Store;

/// The column of a tournament that has begun.
struct Places {
    tournament: TournamentId,
    label: String,
    by_name: HashMap<Folded, u32>,
}

/// The columns before the places.
fn fixed_header(lang: Lang) -> Vec<String> {
    vec![
        lang.text(SheetText::ColumnNumber),
        lang.text(SheetText::ColumnFullName),
        lang.text(Text::ColumnName),
        lang.text(SheetText::ColumnDaysPresent),
        lang.text(SheetText::ColumnBattles),
        lang.text(Text::ColumnWins),
        lang.text(Text::ColumnPoints),
        lang.text(RoomText::ColumnRating),
    ]
}

/// After the fixed columns come only places, in the order of their tournaments.
pub fn is_header(found: &[&str], lang: Lang) -> bool {
    let (fixed, start) = (fixed_header(lang), lang.text(SheetText::ColumnPlace("")));
    let Some((first, places)) = found.split_at_checked(fixed.len()) else { return false };
    let tournament_of = |heading: &&str| {
        heading.strip_prefix(&start)?.strip_suffix(')')?.rsplit_once(" (#")?.1.parse::<TournamentId>().ok()
    };
    let tournaments: Option<Vec<_>> = places.iter().map(tournament_of).collect();
    first == fixed && tournaments.is_some_and(|ids| ids.is_sorted_by(|one, next| one < next))
}

pub fn is_row(row: &[&str]) -> bool {
    let [_, full_name, name, days, battles, wins, points, _, places @ ..] = row else { return false };
    let is_whole = |field: &str| field.parse::<u32>().is_ok();
    !full_name.is_empty()
        && !name.is_empty()
        && [days, battles, wins, points].iter().all(|count| is_whole(count))
        && places.iter().all(|place| place.is_empty() || is_whole(place))
}

pub fn page(store: &mut Store, from: Cursor, lang: Lang) -> Result<Page, Refusal> {
    let class = store.class().map_err(|_| ErrorCode::BadOption.because("the class's list cannot be read"))?;
    let class = class.ok_or_else(|| {
        ErrorCode::OutOfPlace
            .because("this server has no class; start it with `--class`, or export `ranking`")
    })?;
    // A tournament that begins meanwhile must not give the later pages a column more.
    let last = if from.rows > 0 { from.tournament } else { TournamentId::MAX };
    let last = store.latest_tournament().unwrap_or(0).min(last);
    let columns: Vec<Places> = (1..=last).filter_map(|id| places(store, id)).collect();
    let tournament = columns.last().map_or(0, |column| column.tournament);
    let mut header = fixed_header(lang);
    header.extend(columns.iter().map(|column| lang.text(SheetText::ColumnPlace(&column.label))));
    let listed = class.students.iter().filter(|student| student.is_listed);
    let rows = (1..).zip(listed).skip(from.rows as usize);
    let rows =
        rows.map(|(rows, student)| (row(student, &columns, store), Cursor { rows, tournament, ..from }));
    let title = format!("{} {}", lang.text(PeopleText::Marks), class.name);
    Ok(Page::new(title, header).fill(rows, usize::MAX, lang))
}

/// They are those of the tournament's own sheet, which has no place for somebody who is banned.
fn places(store: &mut Store, id: TournamentId) -> Option<Places> {
    let tournament = store.tournament(id).filter(|tournament| tournament.round() > 0)?;
    let mut by_name = HashMap::new();
    if !tournament.is_called_off() {
        // Best first, so of two names that were merged the better place counts.
        for placing in tournament.standings(&store.banned_entrants(&tournament)) {
            by_name.entry(placing.name.folded()).or_insert(placing.rank);
        }
    }
    Some(Places { tournament: id, label: label(id, &tournament), by_name })
}

fn row(student: &Student, columns: &[Places], store: &mut Store) -> Row {
    let (number, name) = (student.id.clone().map_or(Cell::Empty, Cell::StudentNumber), student.name.folded());
    let mut row = vec![number, Cell::text(&student.full_name), Cell::text(&student.name)];
    row.push(Cell::whole(store.days_present(&name)));
    row.extend(store.battle_record(&name).map(Cell::whole));
    row.push(store.earned_rating(&name).map_or(Cell::Empty, Cell::Tenths));
    let place = |column: &Places| column.by_name.get(&name).map_or(Cell::Empty, |&rank| Cell::whole(rank));
    row.extend(columns.iter().map(place));
    row
}
