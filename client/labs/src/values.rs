//! Numbers and dates, as people type them.

use std::ops::RangeInclusive;

use jiff::civil::Date;

use crate::name::{Name, quotable};
use crate::refusal::Refusal;

/// A whole number within `range`. `1.000` is a thousand to some and one to others, so it is refused.
pub fn whole(typed: &str, range: RangeInclusive<i64>) -> Result<i64, Refusal> {
    let text = typed.trim().replace('−', "-");
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let groups: Vec<_> = text.strip_prefix(['-', '+']).unwrap_or(&text).split(['.', ',']).collect();
    match groups[..] {
        [digits] if is_digits(digits) => text
            .parse()
            .ok()
            .filter(|number| range.contains(number))
            .ok_or(Refusal::OutOfRange(quotable(typed), range)),
        [_, .., last] if last.len() == 3 && groups.iter().all(|group| is_digits(group)) => {
            Err(Refusal::AmbiguousNumber(quotable(typed)))
        }
        _ => Err(Refusal::NotWhole(quotable(typed))),
    }
}

/// A whole number that is not negative.
pub fn count(typed: &str) -> Result<u64, Refusal> {
    whole(typed, 0..=i64::MAX).map(i64::unsigned_abs)
}

/// A number with a decimal point or comma.
pub fn decimal(typed: &str) -> Result<f64, Refusal> {
    typed.trim().replacen(',', ".", 1).parse().map_err(|_| Refusal::NotANumber(quotable(typed)))
}

/// `2026-12-25` or `25/12/2026`. A year has four digits, so that `01/02/03` is not guessed at.
pub fn date(typed: &str) -> Result<Date, Refusal> {
    let split = |separator| typed.trim().split(separator).collect::<Vec<_>>();
    let (dashed, slashed) = (split('-'), split('/'));
    let date = match (&dashed[..], &slashed[..]) {
        ([year, month, day], _) | (_, [day, month, year]) if year.len() == 4 && !typed.contains('+') => year
            .parse()
            .ok()
            .zip(month.parse().ok())
            .zip(day.parse().ok())
            .and_then(|((year, month), day)| Date::new(year, month, day).ok()),
        _ => None,
    };
    date.filter(|date| date.year() > 0).ok_or_else(|| Refusal::NotADate(quotable(typed)))
}

/// One or more names, apart by commas, each once.
pub fn names(typed: &str) -> Result<Vec<Name>, Refusal> {
    let mut names = Vec::new();
    for name in typed.split(',').filter(|part| !part.trim().is_empty()).map(Name::new) {
        let name = name?;
        if !names.contains(&name) {
            names.push(name);
        }
    }
    if names.is_empty() { Err(Refusal::EmptyList) } else { Ok(names) }
}

/// The index of the entry with this number, in a list of `length` that is numbered from 1.
pub fn position(typed: &str, length: usize) -> Result<usize, Refusal> {
    let number = usize::try_from(count(typed)?).ok().filter(|number| (1..=length).contains(number));
    number.map(|number| number - 1).ok_or_else(|| Refusal::NoSuchRow(quotable(typed), length))
}
