//! The score between people who play again, in words. The server keeps it.

use batalha_protocol::records::Versus;
use batalha_protocol::{Seat, Series, Table};

use super::story::sides;
use crate::text::{Lang, SeriesText, Text};

/// The score, or who has won the series. Seats change at each rematch, so the `reader`'s side comes first.
pub fn score(lang: Lang, table: &Table, series: &Series, reader: Seat) -> String {
    let wins_of = |seats: &[Seat]| seats.first().and_then(|seat| series.wins.get(seat.index())).copied();
    let (sides, winner) = (sides(table), series.winner());
    let first = sides.iter().position(|(seats, _)| seats.contains(&winner.unwrap_or(reader)));
    let mut wins: Vec<_> = sides.iter().map(|(seats, names)| (names, wins_of(seats).unwrap_or(0))).collect();
    wins.rotate_left(first.unwrap_or(0));
    let score = match &wins[..] {
        [(names, won), others @ ..] if winner.is_some() => {
            let lost = others.iter().map(|&(_, wins)| wins).max().unwrap_or(0);
            return lang.text(SeriesText::WinsSeries(names, *won, lost));
        }
        [(one, first), (other, second)] => format!("{one} {first} × {second} {other}"),
        all => all.iter().map(|(names, wins)| format!("{names} {wins}")).collect::<Vec<_>>().join(", "),
    };
    match series.best_of {
        Some(length) => lang.text(SeriesText::SeriesScore(length, &score)),
        None => lang.text(Text::Score(&score)),
    }
}

pub fn head_to_head(lang: Lang, Versus { name, wins, losses, draws }: &Versus) -> String {
    lang.text(match (*wins, *losses, *draws) {
        (0, 0, 0) => SeriesText::NeverMet(name),
        (wins, losses, draws) => SeriesText::HeadToHead(name, wins, losses, draws),
    })
}
