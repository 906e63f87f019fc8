//! What one cell means.

use batalha_protocol::Name;
use batalha_protocol::battle::Element;
use batalha_rules::battle::Roster;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::error::BadCell;

/// `cell` without its case and accents.
pub fn keyword(cell: &str) -> String {
    cell.nfkd().filter(|&c| !is_combining_mark(c)).flat_map(char::to_lowercase).collect()
}

pub fn name(cell: &str) -> Result<Name, BadCell> {
    if cell.contains(char::REPLACEMENT_CHARACTER) {
        return Err(BadCell::Damaged);
    }
    cell.parse().map_err(BadCell::Name)
}

pub fn element(cell: &str) -> Result<Element, BadCell> {
    match keyword(cell).as_str() {
        "water" | "agua" => Ok(Element::Water),
        "fire" | "fogo" => Ok(Element::Fire),
        "grass" | "grama" => Ok(Element::Grass),
        _ => Err(BadCell::Element),
    }
}

/// A whole number, however the sheet shows it: `105`, `105,0`, `105.00` or `1.05E+02`.
pub fn stat(cell: &str) -> Result<u16, BadCell> {
    let text = keyword(cell).replace(',', ".");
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
