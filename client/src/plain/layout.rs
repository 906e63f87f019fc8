//! The shapes that plain screens share.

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
    let numbered = (1..).zip(items).map(|(number, item)| format!("{number} - {item}"));
    numbered.chain([format!("0 - {zero}")]).collect()
}

/// The index of the item that `line` picks from a [`menu`] of `count`, or `None` for 0.
pub fn menu_choice(lang: Lang, line: &str, count: usize) -> Result<Option<usize>, String> {
    match line.parse::<usize>() {
        Ok(number) if number <= count => Ok(number.checked_sub(1)),
        _ => {
            let numbers: Vec<_> = (1..=count).chain([0]).map(|number| number.to_string()).collect();
            Err(lang.text(Text::ChooseFrom(&numbers.join(", "))))
        }
    }
}
