//! Finds the sheet in a file's text: its delimiter, its header and its rows.

use std::cmp::Reverse;

use csv::{ReaderBuilder, StringRecord};

use super::cells::{BadCell, is_digits};
use super::columns::{Column, Letter};
use super::error::RosterError;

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
    pub fn parse(text: &str) -> Result<Sheet, RosterError> {
        if text.trim().is_empty() {
            return Err(RosterError::Empty);
        }
        let mut candidates = Vec::new();
        for delimiter in DELIMITERS {
            let mut rows = split_rows(without_sep_line(text), delimiter)?;
            if let Some(index) = likeliest_header(&rows) {
                let below = rows.split_off(index + 1);
                candidates.push((delimiter, rows.remove(index), below));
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
        Ok(Sheet { delimiter, width: header.cells.len(), positions, rows })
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
            return Err(RosterError::ExtraCells {
                row: row.number,
                letter: Letter(self.width),
                delimiter: self.delimiter.into(),
            });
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
        value.map_err(|cause| self.cell_error(row, column, cause))
    }

    pub fn cell_error(&self, row: &Row, column: Column, cause: BadCell) -> RosterError {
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

    /// How many of the roster's columns this row has a heading for.
    fn columns_named(&self) -> usize {
        let named: Vec<Column> = self.texts().filter_map(Column::with_heading).collect();
        Column::ALL.iter().filter(|column| named.contains(column)).count()
    }

    fn position_of(&self, column: Column) -> Result<usize, RosterError> {
        let mut found =
            (0..self.cells.len()).filter(|&at| Column::with_heading(self.cell(at)) == Some(column));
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
fn split_rows(text: &str, delimiter: u8) -> Result<Vec<Row>, RosterError> {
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
    if let Some(last) = rows.last_mut() {
        if last.cells.as_slice() == LAST_LINE {
            rows.pop();
        } else {
            last.has_open_quote = true;
        }
    }
    Ok(rows)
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
