//! Telling an earlier file of ours, which may be replaced, from one that holds somebody's work.

use batalha_protocol::export::Sheet;
use batalha_words::Lang;

use super::format::separator;
use super::sheets::{marks, matches, ranking, standings, tournaments};
use super::workbook::is_untouched;

/// Whether `file` is an export of this `sheet`, in either format, to which nobody has added anything.
pub fn is_earlier_export(sheet: Sheet, file: &[u8]) -> bool {
    if is_untouched(sheet, file) {
        return true;
    }
    let text = String::from_utf8_lossy(file);
    match sheet {
        Sheet::Ranking => has_only(&text, ranking::header),
        Sheet::Tournament => has_only(&text, standings::header),
        Sheet::Matches => is_csv_of(&text, matches::is_header, matches::is_row),
        Sheet::Tournaments => has_only(&text, tournaments::header),
        Sheet::Marks => is_csv_of(&text, marks::is_header, marks::is_row),
    }
}

/// Whether `text` is a sheet with this `header`, to which nobody has added a column or a row.
pub fn has_only(text: &str, header: impl Fn(Lang) -> Vec<String>) -> bool {
    // Its rows fill the last column, as a total or a note would not.
    is_csv_of(text, |found, lang| found == header(lang), |row| row.last() != Some(&""))
}

/// In either language.
fn is_csv_of(text: &str, is_header: impl Fn(&[&str], Lang) -> bool, is_row: fn(&[&str]) -> bool) -> bool {
    [Lang::Pt, Lang::En].into_iter().any(|lang| {
        let mut reader =
            csv::ReaderBuilder::new().delimiter(separator(lang) as u8).from_reader(text.as_bytes());
        // The reader refuses a row of another width.
        reader.headers().is_ok_and(|found| is_header(&Vec::from_iter(found), lang))
            && reader.records().all(|row| row.is_ok_and(|row| is_row(&Vec::from_iter(&row))))
    })
}
