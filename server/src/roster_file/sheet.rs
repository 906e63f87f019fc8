//! Finds the sheet in a file's text: its delimiter, its header and its rows.

use std::cmp::Reverse;

use batalha_words::Sentence;
use csv::{ReaderBuilder, StringRecord};

use super::cells::{BadCell, is_digits};
use super::columns::{Column, letter};
use super::decode::is_json;
use super::text::RosterText;

const DELIMITERS: [u8; 3] = *b",;\t";

pub struct Sheet {
    delimiter: u8,
    /// How many cells the header has, blank ones included.
    width: usize,
    /// Where each of `Column::ALL` is.
    positions: [usize; Column::ALL.len()],
    /// The rows below the header that hold anything.
    pub rows: Vec<Row>,
}

pub struct Row {
    /// As a spreadsheet numbers it.
    pub number: usize,
    cells: StringRecord,
    has_open_quote: bool,
}

impl Sheet {
    /// The header is the first of the rows that name the most columns, under any delimiter.
    pub fn parse(text: &str) -> Result<Sheet, Vec<Sentence>> {
        let refusal = |text| vec![Sentence::of(text)];
        let mut candidates = Vec::new();
        for delimiter in DELIMITERS {
            let mut rows = split_rows(without_sep_line(text), delimiter);
            if let Some(index) = likeliest_header(&rows) {
                let below = rows.split_off(index + 1);
                candidates.push((delimiter, rows.remove(index), below));
            }
        }
        let (delimiter, header, rows) = candidates
            .into_iter()
            .min_by_key(|(_, header, _)| (Reverse(header.columns_named()), header.number))
            .ok_or_else(|| refusal(RosterText::Empty))?;
        match header.columns_named() {
            ..5 if is_json(text) => return Err(refusal(RosterText::Json)),
            0 if text.contains('\0') => return Err(refusal(RosterText::NotText)),
            0 if !header.has_open_quote => return Err(refusal(RosterText::NoHeader)),
            _ => header.check_quotes().map_err(|fault| vec![fault])?,
        }
        let mut positions = [0; Column::ALL.len()];
        let mut faults = Vec::new();
        for column in Column::ALL {
            match header.position_of(column) {
                Ok(position) => positions[column as usize] = position,
                Err(fault) => faults.push(fault),
            }
        }
        if faults.is_empty() {
            Ok(Sheet { delimiter, width: header.cells.len(), positions, rows })
        } else {
            Err(faults)
        }
    }

    /// Refuses a row whose cells may not be under the right headings.
    pub fn check_shape(&self, row: &Row) -> Result<(), Sentence> {
        row.check_quotes()?;
        if row.cells.len() <= self.width {
            return Ok(());
        }
        // A spare delimiter at the end is harmless, unless an unquoted `105,5` has pushed an empty cell there.
        let last_stat = Column::STATS.into_iter().map(|stat| self.position(stat)).max().unwrap_or(0);
        let is_shifted = self.delimiter == b',' && is_digits(row.cell(last_stat + 1));
        if is_shifted || row.texts().skip(self.width).any(|text| !text.is_empty()) {
            return Err(Sentence::of(RosterText::ExtraCells(
                row.number,
                &letter(self.width),
                self.delimiter.into(),
            )));
        }
        Ok(())
    }

    pub fn cell<'a>(&self, row: &'a Row, column: Column) -> &'a str {
        row.cell(self.position(column))
    }

    pub fn read<T>(
        &self,
        row: &Row,
        column: Column,
        parse: fn(&str) -> Result<T, BadCell>,
    ) -> Result<T, Sentence> {
        let text = self.cell(row, column);
        let value = if text.is_empty() { Err(BadCell::Empty) } else { parse(text) };
        value.map_err(|fault| {
            let letter = letter(self.position(column));
            Sentence::by(|lang| {
                lang.text(RosterText::InCell(
                    row.number,
                    &letter,
                    &lang.text(column),
                    &fault.explain(lang, text),
                ))
            })
        })
    }

    fn position(&self, column: Column) -> usize {
        self.positions[column as usize]
    }
}

impl Row {
    fn cell(&self, position: usize) -> &str {
        self.cells.get(position).map_or("", tidy)
    }

    fn texts(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(tidy)
    }

    /// How many of the roster's columns this row has a heading for.
    fn columns_named(&self) -> usize {
        let named: Vec<_> = self.texts().filter_map(Column::with_heading).map(|(column, _)| column).collect();
        Column::ALL.iter().filter(|column| named.contains(column)).count()
    }

    fn position_of(&self, column: Column) -> Result<usize, Sentence> {
        let mut found = Vec::new();
        for (position, heading) in self.texts().enumerate() {
            if let Some((named, rank)) = Column::with_heading(heading)
                && named == column
            {
                found.push((rank, position));
            }
        }
        found.sort();
        let row = self.number;
        match found[..] {
            [(best, first), (next, second), ..] if best == next => Err(Sentence::by(|lang| {
                lang.text(RosterText::ColumnTwice(row, &letter(second), &lang.text(column), &letter(first)))
            })),
            [(_, position), ..] => Ok(position),
            [] => Err(Sentence::by(|lang| lang.text(RosterText::MissingColumn(row, &lang.text(column))))),
        }
    }

    fn check_quotes(&self) -> Result<(), Sentence> {
        if self.has_open_quote {
            let letter = letter(self.cells.len().saturating_sub(1));
            return Err(Sentence::of(RosterText::OpenQuote(self.number, &letter)));
        }
        Ok(())
    }
}

/// The index of the first of the rows that name the most columns.
fn likeliest_header(rows: &[Row]) -> Option<usize> {
    let most = rows.iter().map(Row::columns_named).max()?;
    rows.iter().position(|row| row.columns_named() == most)
}

/// Excel hides this line, so it is no row. The header shows which delimiter is really in use.
fn without_sep_line(text: &str) -> &str {
    match text.split_once('\n') {
        Some((first, rest)) if first.trim_start_matches('"').to_lowercase().starts_with("sep=") => rest,
        _ => text,
    }
}

/// The rows that hold anything.
fn split_rows(text: &str, delimiter: u8) -> Vec<Row> {
    // The reader does not report a quote that is never closed, so add a line: an open quote will swallow it.
    const LAST_LINE: &str = "end";
    let text = format!("{text}\n{LAST_LINE}");
    let mut reader = ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let mut rows = Vec::new();
    let mut number = 0;
    // With flexible rows of text that is in memory, the reader has no way to fail.
    for cells in reader.records().flatten() {
        // The reader skips blank lines, which a spreadsheet counts.
        let start = cells.position().map_or(0, |position| position.byte() as usize);
        let blank_lines = text.bytes().skip(start).take_while(|&byte| byte == b'\n').count();
        number += blank_lines + 1;
        if cells.iter().any(|cell| !tidy(cell).is_empty()) {
            rows.push(Row { number, cells, has_open_quote: false });
        }
    }
    if let Some(last) = rows.last_mut() {
        if last.cells.as_slice() == LAST_LINE {
            rows.pop();
        } else {
            last.has_open_quote = true;
        }
    }
    rows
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
