//! The shapes that plain screens share.

use batalha_protocol::Folded;
use unicode_width::UnicodeWidthStr;

use crate::screen::page::COLUMNS;
use crate::text::{Lang, Text};

pub const TITLE_WIDTH: usize = 33;
pub const RESULT_WIDTH: usize = 32;

pub fn heading(title: &str) -> [String; 1] {
    [format!("=== {title} ===")]
}

pub fn banner(title: &str, width: usize) -> [String; 3] {
    // The course sets its opening title two cells left of the centre.
    let shift = if width == TITLE_WIDTH { 2 } else { 0 };
    let indent = (width.saturating_sub(title.width()) / 2).saturating_sub(shift);
    ["=".repeat(width), " ".repeat(indent) + title, "=".repeat(width)]
}

/// The line of a menu's item. Any second line of its label is indented.
pub fn item(number: usize, label: &str) -> String {
    format!("{number} - {}", label.replace('\n', "\n    "))
}

/// The lines that have `cells` down one column after another.
pub fn in_columns(cells: &[String]) -> Vec<String> {
    let rows = cells.len().div_ceil(COLUMNS);
    let line = |row| cells.iter().skip(row).step_by(rows).map(String::as_str).collect::<Vec<_>>().join(" ");
    (0..rows).map(|row| line(row).trim_end().to_owned()).collect()
}

/// The index of the item that `line` gives by its number or its label. Fails with the numbers to choose from.
pub fn typed_item(lang: Lang, items: &[(usize, &str)], line: &str) -> Result<usize, String> {
    let is_meant = |(number, label)| match line.parse::<usize>() {
        Ok(typed) => typed == number,
        Err(_) => is_named(label, line),
    };
    let meant: Vec<usize> = (0..items.len()).filter(|&index| is_meant(items[index])).collect();
    // A word counts only if it fits a single label.
    if let [index] = meant[..] {
        return Ok(index);
    }
    let numbers: Vec<_> = items.iter().map(|(number, _)| number.to_string()).collect();
    Err(lang.text(Text::ChooseFrom(&numbers.join(", "))))
}

/// Whether `line` is `label` or its first word, in any case, or says yes to a label that is a question.
fn is_named(label: &str, line: &str) -> bool {
    let is_typed = |word: &str| Folded::new(word) == Folded::new(line);
    let first_word = label.split([' ', ',']).next().unwrap_or(label);
    let says_yes = label.ends_with('?') && ["s", "sim", "y", "yes"].into_iter().any(is_typed);
    is_typed(label) || is_typed(first_word) || says_yes
}
