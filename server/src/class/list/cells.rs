//! What a student's name and number are, given how a list writes them.

use batalha_protocol::printable;
use batalha_words::ClassListText;
use unicode_normalization::UnicodeNormalization;

use super::limits::{MAX_FULL_NAME_CHARS, MAX_NUMBER_CHARS};
use crate::csv_file::header::words;

const PARTICLES: [&str; 14] =
    ["da", "das", "de", "del", "della", "der", "di", "do", "dos", "du", "e", "van", "von", "y"];
const NUMERALS: [&str; 3] = ["ii", "iii", "iv"];
const SUFFIXES: [&str; 8] = ["junior", "jr", "filho", "filha", "neto", "neta", "sobrinho", "sobrinha"];
/// Text that was copied from a web page brings these along, unseen.
const INVISIBLE: [char; 6] = ['\u{AD}', '\u{200B}', '\u{200E}', '\u{200F}', '\u{2060}', '\u{FEFF}'];

type Fault = ClassListText<'static>;

/// `SILVA, ANA DA` gives `Ana da Silva`.
pub fn full_name(cell: &str) -> Result<String, Fault> {
    let text = tidy(cell, MAX_FULL_NAME_CHARS)?;
    // A spreadsheet's errors, such as `#N/A`, begin so.
    let is_an_error = text.starts_with('#');
    let is_an_email = text.contains('@') && text.contains('.');
    let mut parts: Vec<&str> = text.split(',').filter(|part| !part.trim().is_empty()).collect();
    if is_an_error || is_an_email || !parts.iter().all(|part| has_a_letter(part)) {
        return Err(ClassListText::NotAName);
    }
    match parts[..] {
        [_] => {}
        [_, suffix] if is_a_suffix(suffix) => {}
        [_, _] => parts.swap(0, 1),
        [_, _, suffix] if is_a_suffix(suffix) => parts.swap(0, 1),
        [_, suffix, _] if is_a_suffix(suffix) => parts.rotate_right(1),
        _ => return Err(ClassListText::NotAName),
    }
    let words = parts.iter().flat_map(|part| part.split_whitespace()).skip_while(|word| is_a_line_mark(word));
    let is_in_capitals = !text.contains(char::is_lowercase);
    let shown = words.enumerate().map(|(position, word)| match is_in_capitals {
        true => out_of_capitals(word, position),
        false => word.to_owned(),
    });
    Ok(shown.collect::<Vec<_>>().join(" "))
}

/// Gives `None` for a cell that is empty, or holds only a dash.
pub fn number(cell: &str) -> Result<Option<String>, Fault> {
    let text = tidy(cell, MAX_NUMBER_CHARS)?;
    if text.starts_with(|c: char| c.is_ascii_digit()) && text.contains("E+") {
        return Err(ClassListText::RoundedNumber);
    }
    Ok(text.contains(char::is_alphanumeric).then_some(text))
}

/// Such as `Júnior`, which follows a last name and is not one.
pub fn is_a_suffix(word: &str) -> bool {
    let word = words(word).concat();
    SUFFIXES.contains(&word.as_str()) || NUMERALS.contains(&word.as_str())
}

pub fn has_a_letter(text: &str) -> bool {
    text.contains(char::is_alphabetic)
}

/// A typed list may count its lines or give them bullets, as in `1. Ana` and `- Ana`.
fn is_a_line_mark(word: &str) -> bool {
    let is_a_count = word.starts_with(|c: char| c.is_ascii_digit())
        && word.chars().all(|c| c.is_ascii_digit() || ".-–/)".contains(c));
    is_a_count || ["-", "–", "—", "•", "*"].contains(&word)
}

fn tidy(cell: &str, most_chars: usize) -> Result<String, Fault> {
    let visible: String = cell.chars().filter(|c| !INVISIBLE.contains(c)).nfc().collect();
    let text = visible.split_whitespace().collect::<Vec<_>>().join(" ");
    if printable(&visible) != visible {
        Err(ClassListText::ControlCharacter)
    } else if text.contains(char::REPLACEMENT_CHARACTER) {
        Err(ClassListText::DamagedCharacter)
    } else if text.chars().count() > most_chars {
        Err(ClassListText::TooLong(most_chars))
    } else {
        Ok(text)
    }
}

fn out_of_capitals(word: &str, position: usize) -> String {
    let lower_case = word.to_lowercase();
    if position > 0 && PARTICLES.contains(&lower_case.as_str()) {
        lower_case
    } else if NUMERALS.contains(&lower_case.as_str()) {
        word.to_owned()
    } else {
        word.split_inclusive(['-', '\'', '’', '.', '(']).map(with_one_capital).collect()
    }
}

fn with_one_capital(capitals: &str) -> String {
    let mut letters = capitals.chars();
    letters.next().map(String::from).unwrap_or_default() + &letters.as_str().to_lowercase()
}
