//! A ranking as aligned rows, for every screen.

use batalha_protocol::Standing;
use unicode_width::UnicodeWidthStr;

use super::{Lang, Text, pad};

/// The server sends this many places. A row beyond them is the asker's, whose place it does not give.
const PLACES: usize = 100;

/// A header and a row a player, or one line that says that there are none.
pub fn table(lang: Lang, rows: &[Standing]) -> Vec<String> {
    if rows.is_empty() {
        return vec![lang.text(Text::NoRanking)];
    }
    let [name, points, wins, played] =
        [Text::ColumnName, Text::ColumnPoints, Text::ColumnWins, Text::ColumnPlayed]
            .map(|text| lang.text(text));
    let width = rows.iter().map(|row| row.name.as_str().width()).fold(name.width(), usize::max);
    let header = format!("  #  {} {points:>7} {wins:>8} {played:>8}", pad(&name, width));
    let row = |(place, Standing { name, points, wins, played, .. }): (usize, &Standing)| {
        let place = if place <= PLACES { place.to_string() } else { "…".to_owned() };
        format!("{place:>3}  {} {points:>7} {wins:>8} {played:>8}", pad(name.as_str(), width))
    };
    [header].into_iter().chain((1..).zip(rows).map(row)).collect()
}

/// Up to `most` places of each game that anyone has played, the race's under its name.
pub fn tables(lang: Lang, battles: &[Standing], races: &[Standing], most: usize) -> Vec<String> {
    let top = |rows: &[Standing]| table(lang, &rows[..rows.len().min(most)]);
    let mut lines = if battles.is_empty() && !races.is_empty() { Vec::new() } else { top(battles) };
    if !races.is_empty() {
        let gap = (!lines.is_empty()).then(String::new);
        lines.extend(gap.into_iter().chain([lang.text(Text::Glori)]).chain(top(races)));
    }
    lines
}
