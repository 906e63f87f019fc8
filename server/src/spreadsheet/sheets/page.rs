//! As much of a sheet as one piece of CSV holds.

use batalha_protocol::export::Cursor;
use batalha_words::Lang;
use jiff::Timestamp;
use jiff::tz::TimeZone;

use crate::spreadsheet::cell::{Cell, Row};
use crate::spreadsheet::format::to_line;

/// Long names end a page early. JSON may double its size.
const ENOUGH_BYTES: usize = 45_000;

pub struct Page {
    pub title: String,
    pub header: Vec<String>,
    pub rows: Vec<Row>,
    pub next: Option<Cursor>,
}

impl Page {
    pub fn new(title: String, header: Vec<String>) -> Page {
        Page { title, header, rows: Vec::new(), next: None }
    }

    /// Takes rows until it has `most`, or enough text. Each comes with the place after it.
    pub fn fill(mut self, rows: impl Iterator<Item = (Row, Cursor)>, most: usize, lang: Lang) -> Page {
        let mut bytes: usize = self.header.iter().map(String::len).sum();
        for (row, after) in rows {
            bytes += to_line(&row, lang).len();
            self.rows.push(row);
            if self.rows.len() == most || bytes > ENOUGH_BYTES {
                self.next = Some(after);
                break;
            }
        }
        self
    }
}

/// `time` is RFC 3339, if it was stored.
pub fn local_time(time: Option<&str>, zone: &TimeZone) -> Cell {
    let time = time.and_then(|time| time.parse::<Timestamp>().ok());
    time.map_or(Cell::Empty, |time| Cell::Time(zone.to_datetime(time)))
}
