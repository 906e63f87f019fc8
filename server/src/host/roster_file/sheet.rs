//! Finds the sheet in a file's text: its delimiter, its header and its rows.

use batalha_words::{RosterText, Sentence};

use super::cells::{BadCell, is_digits};
use super::columns::Column;
use crate::csv_file::decode::is_json;
use crate::csv_file::header::{likeliest_header, without_sep_line};
use crate::csv_file::reader::{Row, RowReader, letter};

pub struct Sheet {
    delimiter: u8,
    /// How many cells the header has, blank ones included.
    width: usize,
    /// Where each of `Column::ALL` is.
    positions: [usize; Column::ALL.len()],
}

impl Sheet {
    /// The header is the first of the rows that name the most columns, under any delimiter. Also gives the rows below it.
    pub fn parse(text: &str) -> Result<(Sheet, RowReader<'_>), Vec<Sentence>> {
        let refusal = |text| vec![Sentence::of(text)];
        let table = without_sep_line(text);
        let (delimiter, number) = likeliest_header(table, Column::ALL.len(), Row::columns_named)
            .ok_or_else(|| refusal(RosterText::Empty))?;
        let mut rows = RowReader::new(table, delimiter);
        let header = rows.skip_to(number).ok_or_else(|| refusal(RosterText::Empty))?;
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
            Ok((Sheet { delimiter, width: header.width(), positions }, rows))
        } else {
            Err(faults)
        }
    }

    /// Refuses a row whose cells may not be under the right headings.
    pub fn check_shape(&self, row: &Row) -> Result<(), Sentence> {
        row.check_quotes()?;
        if row.width() <= self.width {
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
    /// How many of the roster's columns this row has a heading for.
    fn columns_named(&self) -> usize {
        let mut is_named = [false; Column::ALL.len()];
        for (column, _) in self.texts().filter(|text| !text.is_empty()).filter_map(Column::with_heading) {
            is_named[column as usize] = true;
        }
        is_named.into_iter().filter(|&is_named| is_named).count()
    }

    fn position_of(&self, column: Column) -> Result<usize, Sentence> {
        let mut found = Vec::new();
        for (position, heading) in self.texts().enumerate().filter(|(_, text)| !text.is_empty()) {
            if let Some((named, rank)) = Column::with_heading(heading)
                && named == column
            {
                found.push((rank, position));
                found.sort();
                found.truncate(2);
            }
        }
        let row = self.number;
        match found[..] {
            [(best, first), (next, second), ..] if best == next => Err(Sentence::by(|lang| {
                lang.text(RosterText::ColumnTwice(row, &letter(second), &lang.text(column), &letter(first)))
            })),
            [(_, position), ..] => Ok(position),
            [] => Err(Sentence::by(|lang| lang.text(RosterText::MissingColumn(row, &lang.text(column))))),
        }
    }
}
