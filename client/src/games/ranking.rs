//! A ranking as aligned rows, for every screen.

use batalha_protocol::{GameKind, Standing};
use unicode_width::UnicodeWidthStr;

use super::ui_of;
use crate::text::{Lang, Text, pad};

/// The server sends this many places. A row beyond them is the asker's, whose place it does not give.
const PLACES: usize = 100;

/// A header and a row a player, or one line that says that there are none.
pub fn of_one_game(lang: Lang, rows: &[Standing]) -> Vec<String> {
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

/// The places of each game that anyone has played.
pub fn of_every_game(lang: Lang, rankings: &[(GameKind, Vec<Standing>)]) -> Vec<String> {
    let mut lines = Vec::new();
    for (game, rows) in rankings.iter().filter(|(_, rows)| !rows.is_empty()) {
        if !lines.is_empty() {
            lines.push(String::new());
        }
        // The default game's ranking needs no name.
        if *game != GameKind::default() {
            lines.push(ui_of(*game).title(lang));
        }
        lines.extend(of_one_game(lang, rows));
    }
    if lines.is_empty() { vec![lang.text(Text::NoRanking)] } else { lines }
}
