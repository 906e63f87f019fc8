//! Splits a text into rows. It holds one at a time, since a row takes many times the memory of its text.

use std::io::{Chain, Read};

use batalha_words::{RosterText, Sentence};
use csv::{ReaderBuilder, StringRecord};

/// The csv crate does not report a quote that is never closed, so this is added: an open quote will swallow it.
const LAST_LINE: &str = "\nend";

pub struct RowReader<'a> {
    text: &'a str,
    csv: csv::Reader<Chain<&'a [u8], &'a [u8]>>,
    row: Row,
}

#[derive(Default)]
pub struct Row {
    /// As a spreadsheet numbers it.
    pub number: usize,
    pub has_open_quote: bool,
    cells: StringRecord,
}

impl<'a> RowReader<'a> {
    pub fn new(text: &'a str, delimiter: u8) -> RowReader<'a> {
        let bytes = text.as_bytes().chain(LAST_LINE.as_bytes());
        let mut csv = ReaderBuilder::new().delimiter(delimiter).flexible(true).from_reader(bytes);
        // With a header given, every row is read as data, and no copy of the first is kept.
        csv.set_headers(StringRecord::new());
        RowReader { text, csv, row: Row::default() }
    }

    /// The next row that holds anything.
    pub fn next_row(&mut self) -> Option<&Row> {
        // With flexible rows of text that is in memory, the reader has no way to fail.
        while self.csv.read_record(&mut self.row.cells).ok()? {
            // The reader skips blank lines, which a spreadsheet counts.
            let start = self.row.cells.position().map_or(0, |position| position.byte() as usize);
            self.row.number += self.text.bytes().skip(start).take_while(|&byte| byte == b'\n').count() + 1;
            if self.csv.position().byte() as usize == self.text.len() + LAST_LINE.len() {
                self.row.has_open_quote = self.row.cells.as_slice().ends_with(LAST_LINE);
                return self.row.has_open_quote.then_some(&self.row);
            } else if self.row.texts().any(|text| !text.is_empty()) {
                return Some(&self.row);
            }
        }
        None
    }

    pub fn skip_to(&mut self, number: usize) -> Option<&Row> {
        while self.next_row()?.number < number {}
        Some(&self.row)
    }
}

impl Row {
    /// How many cells it has, blank ones included.
    pub fn width(&self) -> usize {
        self.cells.len()
    }

    pub fn cell(&self, position: usize) -> &str {
        self.cells.get(position).map_or("", tidy)
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(tidy)
    }

    pub fn check_quotes(&self) -> Result<(), Sentence> {
        if self.has_open_quote {
            let letter = letter(self.width().saturating_sub(1));
            return Err(Sentence::of(RosterText::OpenQuote(self.number, &letter)));
        }
        Ok(())
    }
}

/// Drops the spaces around a cell, and the quotes that the reader leaves when a space comes before them.
fn tidy(cell: &str) -> &str {
    let text = cell.trim();
    let unquoted = text.strip_prefix('"').and_then(|text| text.strip_suffix('"'));
    match unquoted {
        Some(inner) if cell.starts_with(' ') => inner.trim(),
        _ => text,
    }
}

/// The column at `position`, counted from 0, as a spreadsheet letters it.
pub fn letter(position: usize) -> String {
    let mut letters = if position >= 26 { letter(position / 26 - 1) } else { String::new() };
    letters.push(char::from(b'A' + (position % 26) as u8));
    letters
}
