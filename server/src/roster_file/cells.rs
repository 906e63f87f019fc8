//! What one cell means.

use batalha_protocol::battle::Element;
use batalha_protocol::{BadText, Name};
use batalha_rules::battle::Roster;
use deunicode::deunicode;

/// The end of a sentence that begins with the cell's text.
#[derive(Debug, thiserror::Error)]
pub enum BadCell {
    #[error("is empty")]
    Empty,
    #[error("cannot be a name: {0}")]
    Name(BadText),
    #[error("has a damaged character; type it again and save the file as UTF-8")]
    Damaged,
    #[error("is the name in row {0} already")]
    Repeated(usize),
    #[error("is not water, fire or grass (água, fogo or grama)")]
    Element,
    #[error("is not a whole number from {} to {}", Roster::STATS.start(), Roster::STATS.end())]
    Stat,
    #[error(
        "is ambiguous, as its zeros could be thousands or decimals; write a plain number from {} to {}",
        Roster::STATS.start(),
        Roster::STATS.end()
    )]
    Ambiguous,
}

/// `cell` in lower-case ASCII, so that case and accents don't matter.
pub fn fold(cell: &str) -> String {
    deunicode(cell).to_lowercase()
}

pub fn name(cell: &str) -> Result<Name, BadCell> {
    if cell.contains(char::REPLACEMENT_CHARACTER) {
        return Err(BadCell::Damaged);
    }
    cell.parse().map_err(BadCell::Name)
}

pub fn element(cell: &str) -> Result<Element, BadCell> {
    match fold(cell).as_str() {
        "water" | "agua" => Ok(Element::Water),
        "fire" | "fogo" => Ok(Element::Fire),
        "grass" | "grama" => Ok(Element::Grass),
        _ => Err(BadCell::Element),
    }
}

/// A whole number, however the sheet shows it: `105`, `105,0`, `105.00` or `1.05E+02`.
pub fn stat(cell: &str) -> Result<u16, BadCell> {
    let text = fold(cell).replace(',', ".");
    let number: f64 = text.parse().map_err(|_| BadCell::Stat)?;
    let whole = number as u16;
    if f64::from(whole) != number || !Roster::STATS.contains(&whole) {
        return Err(BadCell::Stat);
    }
    if text.ends_with(".000") { Err(BadCell::Ambiguous) } else { Ok(whole) }
}

pub fn is_digits(cell: &str) -> bool {
    !cell.is_empty() && cell.chars().all(|c| c.is_ascii_digit())
}
