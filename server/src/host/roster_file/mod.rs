//! A host's roster file: a list of species, saved from a spreadsheet.

mod cells;
mod columns;
mod limits;
mod rows;
mod sheet;

use std::path::Path;

use batalha_words::{RosterText, Sentence};

use crate::csv_file::decode;
use crate::error::ServerError;
use limits::{MAX_BYTES, MAX_MIB};
pub use rows::RosterFile;
use sheet::Sheet;

pub fn read(path: &Path) -> Result<RosterFile, ServerError> {
    let refusal = |faults| ServerError::Roster { path: path.to_owned(), faults };
    let text = text_of(path).map_err(|fault| refusal(vec![fault]))?;
    Sheet::parse(&text).and_then(|(sheet, below)| rows::read(&sheet, below)).map_err(refusal)
}

fn text_of(path: &Path) -> Result<String, Sentence> {
    let bytes = decode::start_of_file(path, MAX_BYTES + 1)?;
    if decode::is_workbook(&bytes) {
        return Err(Sentence::of(RosterText::Workbook));
    }
    let text = decode::text(&bytes);
    if bytes.len() as u64 > MAX_BYTES {
        return Err(Sentence::of(if decode::is_json(&text) {
            RosterText::Json
        } else {
            RosterText::TooBig(MAX_MIB)
        }));
    }
    Ok(text)
}
