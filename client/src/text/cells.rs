//! Laying text out in a terminal's cells.

use batalha_protocol::Name;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

pub fn join_names<'a>(names: impl IntoIterator<Item = &'a Name>, separator: &str) -> String {
    names.into_iter().map(Name::as_str).collect::<Vec<_>>().join(separator)
}

pub fn last_lines(text: &str, count: usize) -> impl Iterator<Item = &str> {
    text.lines().skip(text.lines().count().saturating_sub(count))
}

/// `text` with spaces after it, up to `width` terminal cells.
pub fn pad(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
}

/// A table's lines. The columns of `names` go to the left, and the rest to the right.
pub fn aligned(table: &[Vec<String>], names: &[usize]) -> Vec<String> {
    let widths: Vec<usize> = (0..table[0].len())
        .map(|column| table.iter().map(|row| row[column].width()).max().unwrap_or(0))
        .collect();
    let cell = |(column, text): (usize, &String)| match names.contains(&column) {
        true => pad(text, widths[column]),
        false => format!("{text:>0$}", widths[column]),
    };
    let line = |row: &Vec<String>| row.iter().enumerate().map(cell).collect::<Vec<_>>().join("  ");
    table.iter().map(|row| line(row).trim_end().to_owned()).collect()
}

/// `text` in exactly `width` cells.
pub fn fit(text: &str, width: usize) -> String {
    if text.width() <= width {
        return pad(text, width);
    }
    let mut kept = String::new();
    // The ellipsis takes one cell.
    let mut used = 1;
    for c in text.chars() {
        used += c.width().unwrap_or(0);
        if used > width {
            break;
        }
        kept.push(c);
    }
    pad(&(kept + "…"), width)
}

/// `name` in exactly `width` cells. A long one loses its middle, since classmates often differ only at the end.
pub fn fit_name(name: &Name, width: usize) -> String {
    let name = name.as_str();
    let end = name.char_indices().rev().take(width / 3).last().map_or("", |(index, _)| &name[index..]);
    match name.width() <= width {
        true => pad(name, width),
        false => fit(&format!("{}{end}", fit(name, width.saturating_sub(end.width())).trim_end()), width),
    }
}

/// How many of a bar's `cells` are full: at least one while HP is above 0, and all only when unhurt.
pub fn filled_cells(hp: u16, max_hp: u16, cells: usize) -> usize {
    let filled = usize::from(hp) * cells / usize::from(max_hp.max(1));
    if hp > 0 { filled.max(1) } else { 0 }
}

/// Whether some of what was typed did not come as UTF-8.
pub fn is_garbled(typed: &str) -> bool {
    typed.contains(char::REPLACEMENT_CHARACTER)
}

/// `line` in `width` cells. What follows a tab in it goes at the far end, and is the last to be cut.
pub fn spread(line: &str, width: usize) -> String {
    match line.split_once('\t') {
        Some((start, end)) => format!("{} {end}", fit(start, width.saturating_sub(end.width() + 1))),
        None => fit(line, width),
    }
}
