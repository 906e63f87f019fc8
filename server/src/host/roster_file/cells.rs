//! What one cell means.

use batalha_protocol::battle::Element;
use batalha_protocol::{BadText, Name};
use batalha_rules::battle::Roster;
use batalha_words::{Lang, RosterText};
use deunicode::deunicode;

use crate::csv_file::header::{start_of, words};

/// The fifteen official types that this game lacks, in English and in the Portuguese of the games and the cards.
const OTHER_TYPES: &str = "normal fighting flying poison ground rock bug ghost steel electric psychic ice dragon \
    dark fairy lutador luta voador venenoso veneno terrestre terra solo pedra rocha inseto fantasma aco metal \
    metalico eletrico psiquico gelo dragao sombrio noturno trevas fada ferro lightning darkness colorless incolor raio \
    eletricidade electrico eletrica psiquica lutadora voadora venenosa metalica sombria noturna escuridao insecto";
/// What may stand beside a count of the rows.
const COUNT_WORDS: &str =
    "total count n rows species pokemon pokemons of contagem quantidade qtd linhas especies de";

#[derive(Debug, Clone, Copy)]
pub enum BadCell {
    Empty,
    Name(BadText),
    Damaged,
    Type,
    Stat,
    Ambiguous,
}

impl BadCell {
    pub fn explain(self, lang: Lang, cell: &str) -> String {
        let text = quoted(cell);
        match self {
            BadCell::Empty => lang.text(RosterText::EmptyCell),
            BadCell::Name(fault) => lang.text(RosterText::BadName(&text, &lang.text(fault))),
            BadCell::Damaged => lang.text(RosterText::Damaged(&text)),
            BadCell::Type => lang.text(RosterText::NotAType(&text)),
            BadCell::Stat => lang.text(RosterText::NotAStat(&text)),
            BadCell::Ambiguous => lang.text(RosterText::Ambiguous(&text)),
        }
    }
}

/// Gives `None` for a name that is too long.
pub fn name(cell: &str) -> Result<Option<Name>, BadCell> {
    match cell.parse() {
        _ if cell.contains(char::REPLACEMENT_CHARACTER) => Err(BadCell::Damaged),
        Ok(name) => Ok(Some(name)),
        Err(BadText::TooLong(_)) => Ok(None),
        Err(fault) => Err(BadCell::Name(fault)),
    }
}

/// The first type in the cell. Gives `None` for one that this game lacks.
pub fn element(cell: &str) -> Result<Option<Element>, BadCell> {
    match words(cell).first().ok_or(BadCell::Type)?.as_str() {
        "water" | "agua" => Ok(Some(Element::Water)),
        "fire" | "fogo" => Ok(Some(Element::Fire)),
        "grass" | "grama" | "planta" => Ok(Some(Element::Grass)),
        word if OTHER_TYPES.split(' ').any(|other| other == word) => Ok(None),
        _ => Err(BadCell::Type),
    }
}

/// A whole number, however the sheet shows it: `105`, `105,0`, `105.00` or `1.05E+02`.
pub fn stat(cell: &str) -> Result<u16, BadCell> {
    if start_of(cell) != cell {
        return Err(BadCell::Stat);
    }
    let text = deunicode(cell).replace(',', ".");
    let number: f64 = text.parse().map_err(|_| BadCell::Stat)?;
    let whole = number as u16;
    if f64::from(whole) != number || !Roster::STATS.contains(&whole) {
        return Err(BadCell::Stat);
    }
    if text.ends_with(".000") { Err(BadCell::Ambiguous) } else { Ok(whole) }
}

/// Such as `151`, `Total` or `151 Pokémon`.
pub fn is_part_of_a_count(cell: &str) -> bool {
    words(cell).iter().all(|word| is_digits(word) || COUNT_WORDS.split(' ').any(|known| known == word))
}

pub fn is_digits(cell: &str) -> bool {
    !cell.is_empty() && cell.chars().all(|c| c.is_ascii_digit())
}

/// The start of a cell, with its control characters escaped.
pub fn quoted(text: &str) -> String {
    const SHOWN: usize = 40;
    match text.char_indices().nth(SHOWN) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}
