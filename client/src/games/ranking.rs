//! A ranking as aligned rows, for every screen.

use batalha_protocol::records::{Rating, Record};
use batalha_protocol::{GameKind, Limits, Standing};
use unicode_width::UnicodeWidthStr;

use super::ui_of;
use crate::text::{Lang, RoomText, Text, pad};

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
    let row = |Standing { rank, name, points, wins, played, .. }: &Standing| {
        format!("{rank:>3}  {} {points:>7} {wins:>8} {played:>8}", pad(name.as_str(), width))
    };
    [header].into_iter().chain(rows.iter().map(row)).collect()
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

pub fn of_ratings(lang: Lang, rows: &[Rating]) -> Vec<String> {
    if rows.is_empty() {
        return vec![lang.text(RoomText::NoRatings)];
    }
    let [name, played] = [Text::ColumnName, Text::ColumnPlayed].map(|text| lang.text(text));
    let width = rows.iter().map(|row| row.name.as_str().width()).fold(name.width(), usize::max);
    let mut lines =
        vec![format!("  #  {} {:>7}  {played:>8}", pad(&name, width), lang.text(RoomText::ColumnRating))];
    for Rating { rank, name, rating, deviation, played, .. } in rows {
        let mark = if is_unsure(*deviation) { '?' } else { ' ' };
        // Formatting would take a half to the even number, and the page takes it up.
        let rating = rating.round();
        lines.push(format!("{rank:>3}  {} {rating:>7}{mark} {played:>8}", pad(name.as_str(), width)));
    }
    if rows.iter().any(|row| is_unsure(row.deviation)) {
        lines.extend([String::new(), lang.text(RoomText::UnsureRatings)]);
    }
    lines
}

/// One game's ranking for a narrow panel, or nothing if nobody has played it.
pub fn in_brief(lang: Lang, game: GameKind, rows: &[Record]) -> Vec<String> {
    let title = if game == GameKind::default() { String::new() } else { ui_of(game).title(lang) };
    let header = (!rows.is_empty()).then(|| format!("{title}\t{}", lang.text(RoomText::ShortColumns)));
    let row = |Record { rank, name, points, wins, played, .. }: &Record| {
        format!("{rank:>2} {name}\t{points} {wins:>2} {played:>2}")
    };
    header.into_iter().chain(rows.iter().map(row)).collect()
}

fn is_unsure(deviation: f64) -> bool {
    deviation > Limits::default().sure_deviation.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn half_a_point_of_rating_is_rounded_up() {
        let row = r#"{"rank":1,"name":"Ana","rating":1476.5,"deviation":50.0,"played":9}"#;
        assert!(of_ratings(Lang::En, &[serde_json::from_str(row).unwrap()])[1].contains(" 1477 "));
    }
}
