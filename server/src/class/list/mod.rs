//! A class's list, as a school's system exports it or a teacher types it.

mod cells;
mod columns;
mod limits;
mod ods;
mod rows;
mod sheet;
mod workbook;
mod xlsx;

use std::path::Path;

use batalha_protocol::printable;
use batalha_words::{ClassListText, RosterText, Sentence};

use crate::csv_file::decode;
use crate::csv_file::header::without_sep_line;
use crate::error::ServerError;
pub use cells::is_a_suffix;
use limits::{MAX_BYTES, MAX_MIB};
use rows::Origin;
pub use rows::{List, Listed};

pub fn read(path: &Path) -> Result<List, ServerError> {
    let bytes = decode::start_of_file(path, MAX_BYTES as u64 + 1);
    bytes.and_then(|bytes| parse(&bytes)).map_err(|fault| refusal(path, &fault))
}

pub fn refusal(path: &Path, fault: &Sentence) -> ServerError {
    let file = printable(&path.to_string_lossy());
    ServerError::Usage(Sentence::by(|lang| lang.text(ClassListText::BadList(&file, &lang.text(fault)))))
}

/// A file is judged by what it holds, since school systems call web pages and CSV files `.xls`.
fn parse(bytes: &[u8]) -> Result<List, Sentence> {
    if bytes.len() > MAX_BYTES {
        Err(RosterText::TooBig(MAX_MIB).into())
    } else if bytes.starts_with(decode::OLD_WORKBOOK) {
        Err(ClassListText::OldWorkbook.into())
    } else if bytes.starts_with(decode::ZIP) {
        parse_workbook(bytes)
    } else {
        let text = decode::text(bytes);
        check_is_a_table(&text)?;
        rows::read(without_sep_line(&text), Origin::Text)
    }
}

/// Reads the first sheet that has a header, or else the first of all.
fn parse_workbook(bytes: &[u8]) -> Result<List, Sentence> {
    let mut sheets = workbook::sheets(bytes)?;
    sheets.retain(|sheet| !sheet.csv.is_empty());
    let with_header = sheets.iter().find(|sheet| columns::find_header(&sheet.csv).is_some());
    let sheet = with_header.or(sheets.first()).ok_or(ClassListText::NoStudents)?;
    let mut list = rows::read(&sheet.csv, Origin::Workbook)?;
    if sheets.len() > 1 {
        list.notices.push(ClassListText::OnlyThisSheet(&printable(&sheet.name)).into());
    }
    Ok(list)
}

/// Since a list needs no header, the lines of any other text would pass for names.
fn check_is_a_table(text: &str) -> Result<(), Sentence> {
    let lower_case = text.trim_start().to_lowercase();
    let has_markup = ["<html", "<table", "<?xml", "<!doctype"].iter().any(|tag| lower_case.contains(tag));
    if lower_case.starts_with('<') && has_markup {
        Err(ClassListText::WebPage.into())
    } else if lower_case.starts_with("%pdf") || lower_case.starts_with("{\\rtf") {
        Err(ClassListText::NotAList.into())
    } else if text.contains('\0') {
        Err(RosterText::NotText.into())
    } else if decode::is_json(text) {
        Err(RosterText::Json.into())
    } else {
        Ok(())
    }
}
