//! What a sheet is made of, whichever file it goes into.

use batalha_words::{Lang, RoomText};
use jiff::civil::DateTime;

pub type Row = Vec<Cell>;

#[derive(Clone)]
pub enum Cell {
    Text(String),
    /// Text as well, so that its zeros stay.
    StudentNumber(String),
    Whole(i64),
    Decimal(f64),
    /// A decimal that always shows one place.
    Tenths(f64),
    /// To the minute.
    Time(DateTime),
    Empty,
}

impl Cell {
    pub fn text(text: impl ToString) -> Cell {
        Cell::Text(text.to_string())
    }

    pub fn whole(number: impl Into<i64>) -> Cell {
        Cell::Whole(number.into())
    }

    /// As CSV holds it, before any quotes.
    pub fn to_field(&self, lang: Lang) -> String {
        match self {
            Cell::Text(text) => as_text(text),
            Cell::StudentNumber(number) => as_student_number(number),
            Cell::Whole(number) => number.to_string(),
            Cell::Decimal(figure) => lang.figure(figure),
            Cell::Tenths(figure) => lang.figure(format!("{figure:.1}")),
            Cell::Time(time) => time.strftime("%Y-%m-%d %H:%M").to_string(),
            Cell::Empty => String::new(),
        }
    }
}

/// A spreadsheet would run a name that begins as a formula does.
pub fn as_text(name: &str) -> String {
    if name.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{name}") } else { name.to_owned() }
}

/// The school's system must find it unchanged, unless it could be run. Digits after a sign cannot.
pub fn as_student_number(number: &str) -> String {
    let digits = number.strip_prefix(['+', '-']).unwrap_or(number);
    if digits.chars().all(|c| c.is_ascii_digit()) { number.to_owned() } else { as_text(number) }
}

pub fn yes_or_no(lang: Lang, is_so: bool) -> String {
    lang.text(if is_so { RoomText::Yes } else { RoomText::No })
}
