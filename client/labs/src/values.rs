//! Numbers, dates and keywords, as people type them.

use std::ops::RangeInclusive;

use batalha_words::{LabText as Text, Lang};
use jiff::civil::Date;

use crate::layout::with_commas;
use crate::name::{Name, quotable};
use crate::refusal::{Refusal, Result, suggestion};
use crate::search::{nearest, simplified};

/// A whole number within `range`. `1.000` is a thousand to some and one to others, so it is refused.
pub fn whole_number(typed: &str, range: RangeInclusive<i64>) -> Result<i64> {
    // Text pasted from a document may have the typographic minus sign.
    let text = typed.trim().replace('−', "-");
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(&text);
    if has_thousands_separator(unsigned) {
        return Err(Text::AmbiguousNumber(&quotable(typed)).into());
    }
    if !is_digits(unsigned) {
        return Err(Text::NotWhole(&quotable(typed)).into());
    }
    match text.parse() {
        Ok(number) if range.contains(&number) => Ok(number),
        _ if typed.trim().starts_with('-') && *range.start() == 0 => {
            Err(Text::Negative(&quotable(typed)).into())
        }
        _ => Err(Text::OutOfRange(&quotable(typed), *range.start(), *range.end()).into()),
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
pub fn count(typed: &str) -> Result<u64> {
    whole_number(typed, 0..=i64::MAX).map(i64::unsigned_abs)
}

/// A number with a decimal point or comma.
pub fn decimal(typed: &str) -> Result<f64> {
    typed.trim().replacen(',', ".", 1).parse().map_err(|_| Text::NotANumber(&quotable(typed)).into())
}

/// `2026-12-25` or `25/12/2026`. A year has four digits, so that `01/02/03` is not guessed at.
pub fn date(typed: &str) -> Result<Date> {
    let text = typed.trim();
    let refusal = || Refusal::of(Text::NotADate(&quotable(typed)));
    // The width of 9 allows extra zeros before a day or a month.
    let format = if text.contains('/') { "%9d/%9m/%Y" } else { "%Y-%9m-%9d" };
    let date = Date::strptime(format, text).map_err(|_| refusal())?;
    // `strptime` also takes a short or signed year, and spaces before a number.
    let year = date.year();
    let has_full_year = text.starts_with(&format!("{year:04}-")) || text.ends_with(&format!("/{year:04}"));
    if year > 0 && has_full_year && !text.contains(char::is_whitespace) { Ok(date) } else { Err(refusal()) }
}

/// One or more names, separated by commas. A repeated name counts once.
pub fn names(typed: &str) -> Result<Vec<Name>> {
    let mut names = Vec::new();
    for part in typed.split(',').filter(|part| !part.trim().is_empty()) {
        let name = Name::new(part)?;
        if !names.contains(&name) {
            names.push(name);
        }
    }
    if names.is_empty() { Err(Text::EmptyList.into()) } else { Ok(names) }
}

/// The index of the entry with this number, in a list of `length` that is numbered from 1.
pub fn row_index(typed: &str, length: usize) -> Result<usize> {
    match usize::try_from(count(typed)?) {
        Ok(row) if (1..=length).contains(&row) => Ok(row - 1),
        _ => Err(Text::NoSuchRow(&quotable(typed), length).into()),
    }
}

/// One of a fixed set, such as a kind of mushroom, which may be typed in either language.
pub trait Keyword: Copy + PartialEq + 'static {
    /// Each one, its label, and what else may be typed for it. The first of those words is its name in JSON.
    const TABLE: &[(Self, Text<'static>, &[&str])];

    fn all() -> impl Iterator<Item = Self> {
        Self::TABLE.iter().map(|&(keyword, _, _)| keyword)
    }

    fn label(self) -> Text<'static> {
        Self::TABLE
            .iter()
            .find(|(keyword, _, _)| *keyword == self)
            .map_or(Text::Blank, |&(_, label, _)| label)
    }

    fn parse(typed: &str) -> Result<Self> {
        // So that `One-piece`, `one piece` and `onepiece` are the same.
        let run_together = |text: &str| simplified(text).replace(['-', '_', ' '], "");
        let mut spellings = Vec::new();
        for &(keyword, label, words) in Self::TABLE {
            spellings.extend(words.iter().map(|word| word.to_string()));
            spellings.extend([Lang::Pt.text(label), Lang::En.text(label)]);
            if spellings.iter().any(|spelling| run_together(spelling) == run_together(typed)) {
                return Ok(keyword);
            }
        }
        let words = with_commas(Self::TABLE.iter().map(|(_, _, words)| words[0]));
        let (typed, nearest) = (quotable(typed), nearest(typed, spellings));
        Err(Refusal::by(|lang| {
            lang.text(Text::NotOneOf(&typed, &words)) + &suggestion(lang, nearest.as_deref())
        }))
    }
}
