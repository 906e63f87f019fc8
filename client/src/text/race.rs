//! GLORI in sentences and marks, for every screen. Colour is never the only cue.

use batalha_protocol::glori::{Colour, Effect, Mode};
use batalha_protocol::{Event, Seat};
use batalha_rules::glori::{Race, board};

use super::{Lang, Text, pad};
use crate::view::View;

pub const SIDE: u8 = 6;
const LETTERS: [&str; 4] = ["A", "B", "C", "D"];

/// The squares as they are drawn, from the top row: a snake that starts at the bottom left.
pub fn rows() -> impl Iterator<Item = Vec<u8>> {
    (0..SIDE).rev().map(|row| {
        let square = |column| row * SIDE + if row % 2 == 0 { column + 1 } else { SIDE - column };
        (0..SIDE).map(square).collect()
    })
}

pub fn letter(seat: Seat) -> &'static str {
    LETTERS.get(seat.index()).unwrap_or(&"?")
}

pub fn pawn_colour(seat: Seat) -> Colour {
    board::PAWNS.get(seat.index()).copied().unwrap_or(Colour::White)
}

/// Such as "A (red)".
pub fn pawn_name(lang: Lang, seat: Seat) -> String {
    format!("{} ({})", letter(seat), lang.text(Text::Colour(pawn_colour(seat))))
}

pub fn mark(colour: Colour) -> &'static str {
    match colour {
        Colour::White => "",
        Colour::Purple => "↓",
        Colour::Brown => "↑",
        Colour::Pink => "↓1",
        Colour::Red => "(a)",
        Colour::Blue => "(b)",
        Colour::Yellow => "(c)",
        Colour::Green => "(d)",
    }
}

/// A square's number and its mark, in `width` cells.
pub fn square_label(lang: Lang, square: u8, width: usize) -> String {
    let mark = match square {
        board::START => lang.text(Text::StartSquare),
        board::FINISH => lang.text(Text::FinishSquare),
        _ => mark(board::colour(square)).to_owned(),
    };
    let label = format!("{square:>2} {mark}");
    pad(if label.chars().count() > width { &mark } else { &label }, width)
}

/// The legend, a row at a time: each colour's mark and what it means, then the rule of the pawns' colours.
pub fn legend(lang: Lang) -> [Vec<(Colour, String)>; 3] {
    let named = |colour| (colour, lang.text(Text::Colour(colour)));
    let jumps = [
        (Colour::Purple, Text::LegendBack),
        (Colour::Brown, Text::LegendForward),
        (Colour::Pink, Text::LegendRestart),
    ];
    [
        jumps.map(|(colour, text)| (colour, lang.text(text))).into(),
        board::PAWNS.map(named).into(),
        vec![(Colour::White, lang.text(Text::LegendColours))],
    ]
}

/// Where a pawn stands, or its place.
pub fn standing(lang: Lang, race: &Race, seat: Seat) -> String {
    let Some(pawn) = race.pawn(seat) else { return String::new() };
    match pawn.place() {
        Some(_) if race.mode() == Mode::Pairs => lang.text(Text::FinishSquare),
        Some(place) => lang.text(Text::Place(place)),
        None if pawn.loses_turn() => lang.text(Text::OnSquareLosingTurn(pawn.square())),
        None => lang.text(Text::OnSquare(pawn.square())),
    }
}

/// The view's latest event in one line, if it is a race's.
pub(super) fn brief(lang: Lang, view: &View) -> Option<String> {
    let race = view.game().race()?;
    Some(match *view.events().last()? {
        Event::RaceStarted(ref start) => lang.text(Text::RaceOrder(&view.names(start.order.iter().copied()))),
        Event::Rolled(roll) => {
            let outcome = lang.text(Text::RollOutcome(roll.effect, roll.to));
            let exact = (roll.effect == Effect::Overshoot)
                .then(|| lang.text(Text::NeedsExactly(board::FINISH - roll.to)));
            [lang.text(Text::Rolled(view.name(roll.seat), roll.die)), outcome]
                .into_iter()
                .chain(exact)
                .collect::<Vec<_>>()
                .join(" ")
        }
        Event::Skipped { seat } => lang.text(Text::Skipped(view.name(seat))),
        Event::Finished { seat, place } => {
            let (name, place) = (view.name(seat), &lang.text(Text::Place(place)));
            lang.text(match race.pawn(seat)?.has_arrived() {
                true => Text::Arrived(name, place),
                false if race.pawns().any(|(_, pawn)| pawn.place().is_none()) => Text::LeftRace(name, place),
                false => Text::TakesPlace(name, place),
            })
        }
        _ => return None,
    })
}

/// Each player's place, points and speed, the best first, and the mean of the rolls.
pub(super) fn statistics(lang: Lang, view: &View) -> Option<Vec<String>> {
    let race = view.game().race()?;
    let stats = view
        .events()
        .iter()
        .rev()
        .find_map(|event| if let Event::RaceStats(stats) = event { Some(stats) } else { None })?;
    let mut players: Vec<_> = race.pawns().zip(stats.points.iter().zip(&stats.speeds)).collect();
    players.sort_by_key(|&((_, pawn), (points, _))| {
        (std::cmp::Reverse(points), pawn.place().unwrap_or(u8::MAX))
    });
    let rows = players.into_iter().map(|((seat, pawn), (&points, &speed))| {
        let place = pawn
            .place()
            .filter(|_| race.mode() == Mode::Singles)
            .map(|place| lang.text(Text::Place(place)) + " ");
        place.unwrap_or_default() + &lang.text(Text::RaceRow(view.name(seat), points, &lang.decimal(speed)))
    });
    let unranked = view.game().scores().is_none().then(|| lang.text(Text::NotRanked));
    Some(rows.chain([lang.text(Text::MeanRolls(&lang.decimal(stats.mean_rolls)))]).chain(unranked).collect())
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_snake_starts_at_the_bottom_left_and_ends_at_the_top_left() {
        let rows: Vec<_> = super::rows().collect();
        assert_eq!(rows[0], [36, 35, 34, 33, 32, 31]);
        assert_eq!(rows[4], [12, 11, 10, 9, 8, 7]);
        assert_eq!(rows[5], [1, 2, 3, 4, 5, 6]);
    }
}
