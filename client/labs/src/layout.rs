//! Lays out an answer as lines of text.

use std::fmt::Display;

use batalha_words::{LabText as Text, Lang};
use unicode_width::UnicodeWidthStr;

/// Rows under their headings, aligned in terminal cells, with figures to the right.
pub fn columns<const N: usize>(
    lang: Lang,
    headings: [Text<'_>; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> Vec<String> {
    let mut rows: Vec<_> = rows.into_iter().collect();
    if rows.is_empty() {
        return vec![lang.text(Text::NothingYet)];
    }
    rows.insert(0, headings.map(|heading| lang.text(heading)));
    for column in 0..N {
        let width = rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
        let holds_figures = rows[1..].iter().all(|row| is_figure(&row[column]));
        for row in &mut rows {
            let cell = &mut row[column];
            let padding = " ".repeat(width - cell.width());
            if holds_figures {
                cell.insert_str(0, &padding);
            } else {
                cell.push_str(&padding);
            }
        }
    }
    rows.iter().map(|row| row.join("  ").trim_end().to_owned()).collect()
}

pub fn row<const N: usize>(cells: [&dyn Display; N]) -> [String; N] {
    cells.map(ToString::to_string)
}

fn is_figure(cell: &str) -> bool {
    cell.replace(',', ".").parse::<f64>().is_ok()
}

/// Several blocks of lines, each under its title, with a blank line between them.
pub fn sections<const N: usize>(lang: Lang, parts: [(Text<'_>, Vec<String>); N]) -> Vec<String> {
    let mut lines = Vec::new();
    for (title, block) in parts {
        if !lines.is_empty() {
            lines.push(String::new());
        }
        lines.push(format!("{}:", lang.text(title)));
        lines.extend(block);
    }
    lines
}

pub fn with_commas(items: impl IntoIterator<Item = impl ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

/// `number` to two places, or as a power of ten if it is tiny or huge.
pub fn decimal(lang: Lang, number: f64) -> String {
    lang.figure(if (0.01..1e9).contains(&number) { format!("{number:.2}") } else { format!("{number:.2e}") })
}
