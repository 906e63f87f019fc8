//! Finds the table in a file's text: its delimiter, its header and its rows.

use std::cmp::Reverse;

use csv::{ReaderBuilder, StringRecord};

use super::cells::is_digits;
use super::columns::{Column, Letter};
use super::error::{BadCell, RosterError};

const DELIMITERS: [u8; 3] = *b",;\t";

pub struct Table {
    delimiter: u8,
    /// How many cells the header has, blank ones included.
    width: usize,
    /// Where each of `Column::ALL` is.
    positions: [usize; Column::ALL.len()],
    /// Those below the header that hold anything.
    pub rows: Vec<Row>,
}

pub struct Row {
    /// As a spreadsheet numbers it.
    pub number: usize,
    cells: StringRecord,
    has_open_quote: bool,
}

impl Table {
    /// The header is the first of the rows that name the most columns, under any delimiter.
    pub fn find(text: &str) -> Result<Table, RosterError> {
        if text.trim().is_empty() {
            return Err(RosterError::Empty);
        }
        let mut candidates = Vec::new();
        for delimiter in DELIMITERS {
            let mut rows = split(without_sep_line(text), delimiter)?.into_iter();
            let best = rows.as_slice().iter().enumerate().min_by_key(|(_, row)| Reverse(row.columns_named()));
            if let Some(header) = best.map(|(index, _)| index).and_then(|index| rows.nth(index)) {
                candidates.push((delimiter, header, rows));
            }
        }
        let (delimiter, header, rows) = candidates
            .into_iter()
            .min_by_key(|(_, header, _)| (Reverse(header.columns_named()), header.number))
            .ok_or(RosterError::NoHeader)?;
        if header.columns_named() == 0 && text.contains('\0') {
            return Err(RosterError::NotText);
        }
        header.check_quotes()?;
        if header.columns_named() == 0 {
            return Err(RosterError::NoHeader);
        }
        let mut positions = [0; Column::ALL.len()];
        for column in Column::ALL {
            positions[column as usize] = header.position_of(column)?;
        }
        Ok(Table { delimiter, width: header.cells.len(), positions, rows: rows.collect() })
    }

    /// Refuses a row whose cells may not be under the right headings.
    pub fn check_shape(&self, row: &Row) -> Result<(), RosterError> {
        row.check_quotes()?;
        if row.cells.len() <= self.width {
            return Ok(());
        }
        // A spare delimiter at the end is harmless, unless an unquoted `105,5` has pushed an empty cell there.
        let last_stat = Column::STATS.into_iter().map(|stat| self.position(stat)).max().unwrap_or(0);
        let is_shifted = self.delimiter == b',' && is_digits(row.cell(last_stat + 1));
        if is_shifted || row.texts().skip(self.width).any(|text| !text.is_empty()) {
            let (letter, delimiter) = (Letter(self.width), self.delimiter.into());
            return Err(RosterError::ExtraCells { row: row.number, letter, delimiter });
        }
        Ok(())
    }

    pub fn read<T>(
        &self,
        row: &Row,
        column: Column,
        parse: fn(&str) -> Result<T, BadCell>,
    ) -> Result<T, RosterError> {
        let text = row.cell(self.position(column));
        let value = if text.is_empty() { Err(BadCell::Empty) } else { parse(text) };
        value.map_err(|cause| self.blame(row, column, cause))
    }

    pub fn blame(&self, row: &Row, column: Column, cause: BadCell) -> RosterError {
        let position = self.position(column);
        let text = row.cell(position).to_owned();
        RosterError::Cell { row: row.number, letter: Letter(position), column, text, cause }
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

    fn columns_named(&self) -> usize {
        let named: Vec<Column> = self.texts().filter_map(Column::headed).collect();
        Column::ALL.iter().filter(|column| named.contains(column)).count()
    }

    fn position_of(&self, column: Column) -> Result<usize, RosterError> {
        let mut found = (0..self.cells.len()).filter(|&at| Column::headed(self.cell(at)) == Some(column));
        let row = self.number;
        match (found.next(), found.next()) {
            (Some(only), None) => Ok(only),
            (Some(first), Some(second)) => {
                Err(RosterError::ColumnTwice { row, column, first: Letter(first), second: Letter(second) })
            }
            (None, _) => Err(RosterError::MissingColumn { row, column }),
        }
    }

    fn check_quotes(&self) -> Result<(), RosterError> {
        if self.has_open_quote {
            let letter = Letter(self.cells.len().saturating_sub(1));
            return Err(RosterError::OpenQuote { row: self.number, letter });
        }
        Ok(())
    }
}

/// Excel hides this line, so it is no row. The header shows which delimiter is really in use.
fn without_sep_line(text: &str) -> &str {
    match text.split_once('\n') {
        Some((first, rest)) if first.trim_start_matches('"').to_lowercase().starts_with("sep=") => rest,
        _ => text,
    }
}

/// The rows that hold anything.
fn split(text: &str, delimiter: u8) -> Result<Vec<Row>, RosterError> {
    // The reader closes an open quote silently at the end. This line is a record of its own only if none is open.
    const LAST_LINE: &str = "end";
    let text = format!("{text}\n{LAST_LINE}");
    let mut reader = ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let mut rows = Vec::new();
    let mut number = 0;
    for cells in reader.records() {
        let cells = cells?;
        // The reader skips blank lines, which a spreadsheet counts.
        let start = cells.position().map_or(0, |position| position.byte() as usize);
        let blank_lines = text.bytes().skip(start).take_while(|&byte| byte == b'\n').count();
        number += blank_lines + 1;
        if cells.iter().any(|cell| !tidy(cell).is_empty()) {
            rows.push(Row { number, cells, has_open_quote: false });
        }
    }
    if let Some(last) = rows.pop().filter(|last| last.cells.as_slice() != LAST_LINE) {
        rows.push(Row { has_open_quote: true, ..last });
    }
    Ok(rows)
}

/// Drops the spaces around a cell, and the quotes that the reader leaves when a space comes before them.
fn tidy(cell: &str) -> &str {
    let text = cell.trim();
    let unquoted = text.strip_prefix('"').and_then(|text| text.strip_suffix('"'));
    unquoted.filter(|_| cell.starts_with(' ')).map_or(text, str::trim)
}
