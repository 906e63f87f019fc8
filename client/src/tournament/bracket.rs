//! A knockout's bracket, drawn. A large one is cut into parts that stand side by side, and shows only the rounds
//! around the present one.

use batalha_protocol::Name;
use batalha_protocol::tournament::TournamentReport;
use unicode_width::UnicodeWidthStr;

use crate::text::fit_name;

/// A column holds a name and the line that leads on from it.
const NARROWEST_COLUMN: usize = 12;
const WIDEST_COLUMN: usize = 23;

type Column = Vec<Option<Name>>;

/// If no way of drawing it fits, it is higher than `height`.
pub fn draw(report: &TournamentReport, width: usize, height: usize) -> Vec<String> {
    let columns = &report.bracket[..];
    if columns.iter().any(|column| column.len() > report.format.capacity()) {
        return Vec::new();
    }
    // The winners of the round that is being played, or is next, go to that column, so it must be seen.
    let round = report.upcoming.first().map_or(report.round, |next| next.round);
    let needed = (round as usize).min(columns.len().saturating_sub(1));
    let most_lines = 1 << height.max(2).ilog2();
    // The second column may come first, since the byes fill most of it from the start.
    for first in 0..columns.len().min(needed.max(2)) {
        let parts = columns[first].len().div_ceil(most_lines).max(1);
        let lines = columns[first].len() / parts;
        let count = (width / parts / NARROWEST_COLUMN).min(lines.max(1).ilog2() as usize + 1);
        if first + count > needed && count >= 2 {
            let shown = &columns[first..columns.len().min(first + count)];
            return side_by_side(shown, parts, width, lines * 2 <= height + 1);
        }
    }
    side_by_side(&columns[needed.saturating_sub(1)..columns.len().min(needed + 1)], 1, width, false)
}

fn side_by_side(columns: &[Column], parts: usize, width: usize, is_airy: bool) -> Vec<String> {
    let column_width = (width / parts / columns.len().max(1)).clamp(NARROWEST_COLUMN, WIDEST_COLUMN);
    let lines = columns.first().map_or(0, Vec::len) / parts;
    let mut rows = vec![String::new(); if is_airy { (lines * 2).saturating_sub(1) } else { lines }];
    for part in 0..parts {
        for (depth, column) in columns.iter().enumerate() {
            let names = column.chunks((column.len() / parts).max(1)).nth(part).unwrap_or_default();
            let leads_on = depth + 1 < columns.len();
            for (row, text) in rows.iter_mut().enumerate() {
                *text += &cell(names, row, depth, is_airy, leads_on, column_width);
            }
        }
    }
    rows
}

/// One row of one column: a name or nothing, and then its piece of the fork that joins two lines.
fn cell(
    names: &[Option<Name>],
    row: usize,
    depth: usize,
    is_airy: bool,
    leads_on: bool,
    width: usize,
) -> String {
    // With no empty rows to stand in, a winner is level with the upper of the two lines.
    let row_of =
        |line: usize, depth: usize| if is_airy { ((line * 2 + 1) << depth) - 1 } else { line << depth };
    let name_width = width - 2;
    let name = match (0..names.len()).find(|&line| row_of(line, depth) == row) {
        Some(line) => match &names[line] {
            Some(name) if leads_on && name.as_str().width() < name_width => {
                format!("{name} {}", "─".repeat(name_width - name.as_str().width() - 1))
            }
            Some(name) => fit_name(name, name_width),
            None => "─".repeat(name_width),
        },
        None => " ".repeat(name_width),
    };
    let forks = (0..names.len() / 2)
        .map(|pair| (row_of(pair * 2, depth), row_of(pair, depth + 1), row_of(pair * 2 + 1, depth)));
    let fork = match forks.filter(|_| leads_on).find(|&(top, _, bottom)| (top..=bottom).contains(&row)) {
        Some((top, winner, _)) if row == top && row == winner => "┬ ",
        Some((top, ..)) if row == top => "┐ ",
        Some((_, winner, _)) if row == winner => "├ ",
        Some((.., bottom)) if row == bottom => "┘ ",
        Some(_) => "│ ",
        None => "  ",
    };
    name + fork
}
