//! The shapes that plain screens share.

use batalha_protocol::Folded;
use unicode_width::UnicodeWidthStr;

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

pub fn menu(items: &[String], zero: &str) -> Vec<String> {
    let numbered =
        (1..).zip(items).map(|(number, item)| format!("{number} - {}", item.replace('\n', "\n    ")));
    numbered.chain([format!("0 - {zero}")]).collect()
}

/// The index of the item that `line` picks from a [`menu`], or `None` for 0.
pub fn menu_choice(lang: Lang, line: &str, items: &[String], zero: &String) -> Result<Option<usize>, String> {
    let labels = std::iter::once(zero).chain(items).enumerate();
    let named: Vec<_> = labels.filter(|(_, label)| is_named(label, line)).collect();
    // A word counts only if it fits a single label.
    let by_name = if let [(number, _)] = named[..] { Some(number) } else { None };
    match line.parse().ok().or(by_name) {
        Some(number) if number <= items.len() => Ok(number.checked_sub(1)),
        _ => {
            let numbers: Vec<_> = (1..=items.len()).chain([0]).map(|number| number.to_string()).collect();
            Err(lang.text(Text::ChooseFrom(&numbers.join(", "))))
        }
    }
}

/// Whether `line` is `label` or its first word, in any case, or says yes to a label that is a question.
pub fn is_named(label: &str, line: &str) -> bool {
    let is_typed = |word: &str| Folded::new(word) == Folded::new(line);
    let first_word = label.split([' ', ',']).next().unwrap_or(label);
    let says_yes = label.ends_with('?') && ["s", "sim", "y", "yes"].into_iter().any(is_typed);
    is_typed(label) || is_typed(first_word) || says_yes
}
