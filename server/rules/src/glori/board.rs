//! The squares, and what each does to a pawn that lands on it.

use std::ops::RangeInclusive;

use batalha_protocol::Seat;
use batalha_protocol::glori::{Colour, Effect};

pub const START: u8 = 1;
pub const FINISH: u8 = 36;
pub const DIE: RangeInclusive<u8> = 1..=6;
/// The pawns' colours, by seat.
pub const PAWNS: [Colour; 4] = [Colour::Red, Colour::Blue, Colour::Yellow, Colour::Green];

pub fn colour(square: u8) -> Colour {
    match square {
        8 | 17 | 26 | 33 => Colour::Purple,
        5 | 13 | 21 | 29 => Colour::Brown,
        23 => Colour::Pink,
        3 | 25 => Colour::Red,
        7 | 28 => Colour::Blue,
        10 | 19 => Colour::Yellow,
        12 | 15 => Colour::Green,
        _ => Colour::White,
    }
}

/// The seat that has this colour at a table of `players`, if any does.
pub fn owner(colour: Colour, players: usize) -> Option<Seat> {
    let index = PAWNS.iter().position(|&pawn| pawn == colour)?;
    Seat::all(players).nth(index)
}

/// Where a square sends any pawn that lands on it, and why.
pub fn leads_to(square: u8) -> Option<(u8, Effect)> {
    let same_colour = |&other: &u8| colour(other) == colour(square);
    match colour(square) {
        Colour::Purple => Some(((START..square).rfind(same_colour)?, Effect::Back)),
        Colour::Brown => Some(((square + 1..=FINISH).find(same_colour)?, Effect::Forward)),
        Colour::Pink => Some((START, Effect::Restart)),
        _ => None,
    }
}

/// Where a pawn on `from` ends up, and why. `is_own` says whether a colour is this pawn's or its partner's, and gives
/// `None` for a colour that nobody has.
///
/// There is one effect a roll: the square that an effect leads to does nothing.
pub(super) fn walk(from: u8, die: u8, is_own: impl Fn(Colour) -> Option<bool>) -> (u8, Effect) {
    let landing = from + die;
    if landing > FINISH {
        return (from, Effect::Overshoot);
    }
    match (leads_to(landing), is_own(colour(landing))) {
        (Some(jump), _) => jump,
        (None, Some(true)) => (landing, Effect::Again),
        (None, Some(false)) => (landing, Effect::LoseTurn),
        (None, None) => (landing, Effect::None),
    }
}
