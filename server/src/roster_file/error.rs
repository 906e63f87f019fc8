//! Why a roster file was refused, in one line that is safe to print.

use std::io;

use batalha_protocol::battle::TEAM_SIZE;

use super::cells::BadCell;
use super::columns::{Column, Letter};
use super::limits::MAX_SPECIES;

#[derive(Debug, thiserror::Error)]
pub enum RosterError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Csv(#[from] csv::Error),
    #[error("it is larger than 1 MiB")]
    TooBig,
    #[error("it is a workbook (.xlsx, .ods, .xls) or an archive; open it and save the sheet as CSV")]
    Workbook,
    #[error("it is not text in UTF-8, UTF-16 with a BOM, or Windows-1252; save it as CSV")]
    NotText,
    #[error("it is empty")]
    Empty,
    #[error(
        "no row is a header; one must have name, element, hp, attack and defense (or nome, tipo, vida, ataque \
         and defesa), separated by commas, semicolons or tabs"
    )]
    NoHeader,
    #[error("row {row}: the header has no {column} column; call one {}", column.headings().join(" or "))]
    MissingColumn { row: usize, column: Column },
    #[error(
        "row {row}, column {second}: {column} is in column {first} already; rename or remove one of them"
    )]
    ColumnTwice { row: usize, column: Column, first: Letter, second: Letter },
    #[error("row {row}, column {letter}: a quotation mark opens here and is never closed")]
    OpenQuote { row: usize, letter: Letter },
    #[error(
        "row {row}, column {letter}: the row has more cells than the header; put quotes around any value that \
         holds a {delimiter:?}, and write stats with no decimal places"
    )]
    ExtraCells { row: usize, letter: Letter, delimiter: char },
    #[error("row {row}, column {letter} ({column}): {} {cause}", quoted(text))]
    Cell { row: usize, letter: Letter, column: Column, text: String, cause: BadCell },
    #[error("it has {0} species, and a team needs {TEAM_SIZE}")]
    TooFew(usize),
    #[error("row {row}: a roster has at most {MAX_SPECIES} species")]
    TooMany { row: usize },
}

/// The start of a cell, with its control characters escaped.
fn quoted(text: &str) -> String {
    const SHOWN: usize = 40;
    match text.char_indices().nth(SHOWN) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None if text.is_empty() => "the cell".to_owned(),
        None => format!("{text:?}"),
    }
}
