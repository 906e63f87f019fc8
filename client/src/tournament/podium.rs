//! The first three places, drawn.

use batalha_protocol::tournament::Placing;
use unicode_width::UnicodeWidthStr;

use crate::text::{fit, fit_name};

/// Each rank with the height of its step, from left to right.
const STEPS: [(u32, usize); 3] = [(2, 4), (1, 6), (3, 3)];
/// Of those who share a rank.
const MOST_NAMES: usize = 4;

pub fn draw(standings: &[Placing], width: usize) -> Vec<String> {
    let step_width = (width / STEPS.len()).saturating_sub(1);
    let columns = STEPS.map(|(rank, height)| {
        let mut rows: Vec<String> = standings
            .iter()
            .filter(|row| row.rank == rank && !row.never_played)
            .map(|row| fit_name(&row.name, step_width).trim_end().to_owned())
            .collect();
        if rows.len() > MOST_NAMES {
            let others = rows.split_off(MOST_NAMES - 1);
            rows.push(format!("+{}", others.len()));
        }
        rows.extend((0..height).map(|row| match row {
            1 => format!("{:█^step_width$}", format!(" {rank} ")),
            _ => "█".repeat(step_width),
        }));
        rows
    });
    let height = columns.iter().map(Vec::len).max().unwrap_or(0);
    let cell = |column: &Vec<String>, from_bottom: usize| {
        let text = column.iter().rev().nth(from_bottom).map_or("", String::as_str);
        fit(&(" ".repeat(step_width.saturating_sub(text.width()) / 2) + text), step_width)
    };
    (0..height).rev().map(|row| columns.each_ref().map(|column| cell(column, row)).join(" ")).collect()
}
