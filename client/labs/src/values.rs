//! Numbers and dates, as people type them.

use std::ops::RangeInclusive;

use jiff::civil::Date;

use crate::name::{Name, quotable};
use crate::refusal::Refusal;

/// A whole number within `range`. `1.000` is a thousand to some and one to others, so it is refused.
pub fn whole_number(typed: &str, range: RangeInclusive<i64>) -> Result<i64, Refusal> {
    // Text pasted from a document may have the typographic minus sign.
    let text = typed.trim().replace('−', "-");
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(&text);
    if has_thousands_separator(unsigned) {
        return Err(Refusal::AmbiguousNumber(quotable(typed)));
    }
    if !is_digits(unsigned) {
        return Err(Refusal::NotWhole(quotable(typed)));
    }
    match text.parse() {
        Ok(number) if range.contains(&number) => Ok(number),
        _ => Err(Refusal::OutOfRange(quotable(typed), range)),
    }
}

fn has_thousands_separator(text: &str) -> bool {
    let Some((_, last_group)) = text.rsplit_once(['.', ',']) else { return false };
    last_group.len() == 3 && text.split(['.', ',']).all(is_digits)
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// A whole number that is not negative.
pub fn count(typed: &str) -> Result<u64, Refusal> {
    whole_number(typed, 0..=i64::MAX).map(i64::unsigned_abs)
}

/// A number with a decimal point or comma.
pub fn decimal(typed: &str) -> Result<f64, Refusal> {
    typed.trim().replacen(',', ".", 1).parse().map_err(|_| Refusal::NotANumber(quotable(typed)))
}

/// `2026-12-25` or `25/12/2026`. A year has four digits, so that `01/02/03` is not guessed at.
pub fn date(typed: &str) -> Result<Date, Refusal> {
    let text = typed.trim();
    let refusal = || Refusal::NotADate(quotable(typed));
    // The width of 9 allows extra zeros before a day or a month.
    let format = if text.contains('/') { "%9d/%9m/%Y" } else { "%Y-%9m-%9d" };
    let date = Date::strptime(format, text).map_err(|_| refusal())?;
    // `strptime` also takes a short or signed year, and spaces before a number.
    let year = date.year();
    let has_full_year = text.starts_with(&format!("{year:04}-")) || text.ends_with(&format!("/{year:04}"));
    if year > 0 && has_full_year && !text.contains(char::is_whitespace) { Ok(date) } else { Err(refusal()) }
}

/// One or more names, separated by commas. A repeated name counts once.
pub fn names(typed: &str) -> Result<Vec<Name>, Refusal> {
    let mut names = Vec::new();
    for part in typed.split(',').filter(|part| !part.trim().is_empty()) {
        let name = Name::new(part)?;
        if !names.contains(&name) {
            names.push(name);
        }
    }
    if names.is_empty() { Err(Refusal::EmptyList) } else { Ok(names) }
}

/// The index of the entry with this number, in a list of `length` that is numbered from 1.
pub fn row_index(typed: &str, length: usize) -> Result<usize, Refusal> {
    match usize::try_from(count(typed)?) {
        Ok(row) if (1..=length).contains(&row) => Ok(row - 1),
        _ => Err(Refusal::NoSuchRow(quotable(typed), length)),
    }
}
