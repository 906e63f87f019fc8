//! The marks and colours of the board, for every screen. Colour is never the only cue.

use batalha_protocol::Seat;
use batalha_protocol::glori::{Colour, Mode};
use batalha_rules::glori::{Race, board};

use crate::text::{ColourName, GloriText, Lang, pad};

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

/// The index among a terminal's 256 colours. White is the terminal's own.
pub fn terminal_colour(colour: Colour) -> Option<u8> {
    Some(match colour {
        Colour::White => return None,
        Colour::Purple => 99,
        Colour::Brown => 130,
        Colour::Pink => 162,
        Colour::Red => 196,
        Colour::Blue => 33,
        Colour::Yellow => 136,
        Colour::Green => 28,
    })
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
        board::START => lang.text(GloriText::StartSquare),
        board::FINISH => lang.text(GloriText::FinishSquare),
        _ => mark(board::colour(square)).to_owned(),
    };
    let label = format!("{square:>2} {mark}");
    pad(if label.chars().count() > width { &mark } else { &label }, width)
}

/// The legend, a row at a time: each colour's mark and what it means, then the rule of the pawns' colours.
pub fn legend(lang: Lang) -> [Vec<(Colour, String)>; 3] {
    let named = |colour| (colour, lang.text(ColourName(colour)));
    let jumps = [
        (Colour::Purple, GloriText::LegendBack),
        (Colour::Brown, GloriText::LegendForward),
        (Colour::Pink, GloriText::LegendRestart),
    ];
    [
        jumps.map(|(colour, text)| (colour, lang.text(text))).into(),
        board::PAWNS.map(named).into(),
        vec![(Colour::White, lang.text(GloriText::LegendColours))],
    ]
}

/// Where a pawn stands, or its place.
pub fn standing(lang: Lang, race: &Race, seat: Seat) -> String {
    let Some(pawn) = race.pawn(seat) else { return String::new() };
    match pawn.place() {
        Some(_) if race.mode() == Mode::Pairs => lang.text(GloriText::FinishSquare),
        Some(place) => lang.text(GloriText::place(place)),
        None if pawn.loses_turn() => lang.text(GloriText::OnSquareLosingTurn(pawn.square())),
        None => lang.text(GloriText::OnSquare(pawn.square())),
    }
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
