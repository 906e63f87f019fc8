//! Answering `export`. CSV is made a piece at a time, so that the hub is never held up. A workbook can only be made
//! whole, and is kept while it is sent.

use base64::prelude::{BASE64_STANDARD, Engine};
use batalha_protocol::export::{Cursor, Export, FileFormat, MOST_ROWS_FOR_PLAYERS, Piece, Sheet};
use batalha_protocol::{ErrorCode, Refusal};
use batalha_words::Lang;
use jiff::Timestamp;
use jiff::fmt::temporal::DateTimeParser;
use jiff::tz::TimeZone;

use super::format::{to_csv, to_line};
use super::sheets::page::Page;
use super::sheets::{marks, matches, ranking, standings, tournaments};
use super::workbook::{MOST_ROWS, to_workbook};
use crate::store::Store;

/// Base64 makes them a third more.
const WORKBOOK_BYTES_IN_A_PIECE: usize = 72_000;

/// A workbook of which the asker has yet to get the last piece.
pub struct Download {
    question: Export,
    file: String,
    bytes: Vec<u8>,
}

/// The `date`, in seconds since 1970, is for the file's name. `download` is the asker's own.
pub fn export(
    store: &mut Store,
    question: &Export,
    date: i64,
    is_host: bool,
    download: &mut Option<Box<Download>>,
) -> Result<Piece, Refusal> {
    if question.sheet == Sheet::Marks && !is_host {
        return Err(ErrorCode::NotHost.because("only a host gets the marks"));
    }
    let lang = if question.lang == "pt" { Lang::Pt } else { Lang::En };
    let zone = time_zone(question.time_zone.as_deref())?;
    let format = question.format.unwrap_or_default();
    if let (FileFormat::Xlsx, Some(from)) = (format, question.from) {
        return piece_of_workbook(download, &Export { from: None, ..question.clone() }, from.bytes);
    }
    let mut page_at = |from| match question.sheet {
        Sheet::Ranking => Ok(ranking::page(store, from, lang)),
        Sheet::Matches => Ok(matches::page(store, from, &zone, lang)),
        Sheet::Tournament => standings::page(store, question.tournament, lang),
        Sheet::Tournaments => Ok(tournaments::page(store, from, &zone, lang)),
        Sheet::Marks => marks::page(store, from, lang),
    };
    let mut page = page_at(question.from.unwrap_or_default())?;
    let time = Timestamp::from_second(date).unwrap_or_default().to_zoned_datetime(zone.clone());
    let file =
        format!("batalha-{}-{}.{}", slug(&page.title), time.strftime("%Y-%m-%d-%H%M%S"), format.as_str());
    if format == FileFormat::Csv {
        let mut text = if question.from.is_none() { to_csv(&[page.header], lang) } else { String::new() };
        text.extend(page.rows.iter().map(|row| to_line(row, lang)));
        return Ok(Piece { file, text, rows: page.rows.len(), next: page.next });
    }
    while let Some(from) = page.next {
        check_size(&page, is_host)?;
        let more = page_at(from)?;
        page.rows.extend(more.rows);
        page.next = more.next;
    }
    check_size(&page, is_host)?;
    // What follows the first word is a tournament's name, which may hold what a tab's must not.
    let tab = page.title.split(' ').next().unwrap_or_default();
    let bytes = to_workbook(question.sheet, tab, &page.header, &page.rows)
        .map_err(|error| ErrorCode::BadOption.because(format!("no workbook can hold it: {error}")))?;
    *download = Some(Box::new(Download { question: question.clone(), file, bytes }));
    Ok(Piece { rows: page.rows.len(), ..piece_of_workbook(download, question, 0)? })
}

fn check_size(page: &Page, is_host: bool) -> Result<(), Refusal> {
    match page.rows.len() {
        rows if rows > MOST_ROWS_FOR_PLAYERS && !is_host => {
            Err(ErrorCode::NotHost.because("only a host gets so long a workbook; ask for `csv`"))
        }
        rows if rows > MOST_ROWS => {
            Err(ErrorCode::BadOption.because("no workbook has so many rows; ask for `csv`"))
        }
        _ => Ok(()),
    }
}

/// The last piece ends the `download`.
fn piece_of_workbook(
    download: &mut Option<Box<Download>>,
    question: &Export,
    start: usize,
) -> Result<Piece, Refusal> {
    let workbook =
        download.take_if(|workbook| workbook.question == *question && start < workbook.bytes.len());
    let workbook = workbook
        .ok_or_else(|| ErrorCode::OutOfPlace.because("that workbook is gone; ask again with no `from`"))?;
    let end = workbook.bytes.len().min(start + WORKBOOK_BYTES_IN_A_PIECE);
    let (file, text) = (workbook.file.clone(), BASE64_STANDARD.encode(&workbook.bytes[start..end]));
    let next = (end < workbook.bytes.len()).then(|| Cursor { bytes: end, ..Cursor::default() });
    *download = next.map(|_| workbook);
    Ok(Piece { file, text, rows: 0, next })
}

fn time_zone(name: Option<&str>) -> Result<TimeZone, Refusal> {
    let Some(name) = name else { return Ok(TimeZone::system()) };
    let zone = DateTimeParser::new().parse_time_zone(name);
    zone.map_err(|_| ErrorCode::BadOption.because("no such `time_zone` is known"))
}

/// Only what any system takes in a file's name.
fn slug(title: &str) -> String {
    let mut plain = deunicode::deunicode(title).to_lowercase();
    plain.truncate(80);
    let words = plain.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-")
}
