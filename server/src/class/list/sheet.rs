//! A workbook's sheet, written out as CSV, so that every list is then read in one way.

use batalha_words::{ClassListText, Sentence};

use super::limits::MAX_BYTES;

#[derive(Default)]
pub struct Sheet {
    pub name: String,
    /// Its rows have the numbers that they have in the workbook.
    pub csv: String,
    /// Where the last cell was put, counted from 0.
    row: usize,
    column: usize,
}

impl Sheet {
    pub fn named(name: String) -> Sheet {
        Sheet { name, ..Sheet::default() }
    }

    /// Cells must come in reading order. Those that are skipped count against the limit too.
    pub fn put(&mut self, row: usize, column: usize, text: &str) -> Result<(), Sentence> {
        if (row, column) <= (self.row, self.column) && !self.csv.is_empty() {
            return Err(ClassListText::DamagedWorkbook.into());
        }
        let (new_rows, new_columns) =
            if row == self.row { (0, column - self.column) } else { (row - self.row, column) };
        if new_rows.saturating_add(new_columns).saturating_add(self.csv.len() + text.len()) > MAX_BYTES {
            return Err(ClassListText::SheetTooBig(row.saturating_add(1)).into());
        }
        self.csv += &"\n".repeat(new_rows);
        self.csv += &";".repeat(new_columns);
        self.csv += &format!("\"{}\"", text.replace('"', "\"\""));
        (self.row, self.column) = (row, column);
        Ok(())
    }
}

/// What a library says of a broken workbook would not help a teacher, and might quote a cell.
pub fn damaged<Cause>(_: Cause) -> Sentence {
    ClassListText::DamagedWorkbook.into()
}
