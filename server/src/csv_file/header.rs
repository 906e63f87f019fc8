//! Finding the header among a file's rows, and with it the delimiter.

use std::cmp::Reverse;

use deunicode::deunicode;

use super::reader::{Row, RowReader};

pub const DELIMITERS: [u8; 3] = *b",;\t";
/// No heading, type or number is longer.
const MAX_CELL_CHARS: usize = 100;

/// The delimiter and the number of the first of the rows with the highest `score`, which is `top_score` at most.
pub fn likeliest_header(text: &str, top_score: usize, score: fn(&Row) -> usize) -> Option<(u8, usize)> {
    let mut best: Option<(usize, Reverse<usize>, u8)> = None;
    for delimiter in DELIMITERS {
        let mut rows = RowReader::new(text, delimiter);
        while let Some(row) = rows.next_row() {
            let beats_best =
                |points| best.is_none_or(|(most, first, _)| (points, Reverse(row.number)) > (most, first));
            if !beats_best(top_score) {
                break;
            }
            let points = score(row);
            if beats_best(points) {
                best = Some((points, Reverse(row.number), delimiter));
            }
        }
    }
    best.map(|(_, Reverse(number), delimiter)| (delimiter, number))
}

/// Excel hides this line, so it is no row. The header shows which delimiter is really in use.
pub fn without_sep_line(text: &str) -> &str {
    match text.split_once('\n') {
        Some((first, rest)) if first.trim_start_matches('"').to_lowercase().starts_with("sep=") => rest,
        _ => text,
    }
}

/// The first words of `cell` in lower-case ASCII, so that case, accents and punctuation don't matter.
pub fn words(cell: &str) -> Vec<String> {
    let folded = deunicode(start_of(cell)).to_lowercase();
    let words = folded.split(|c: char| !c.is_ascii_alphanumeric());
    words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// A long cell's words, or its ASCII form, would take many times its own memory.
pub fn start_of(cell: &str) -> &str {
    cell.char_indices().nth(MAX_CELL_CHARS).map_or(cell, |(end, _)| &cell[..end])
}
