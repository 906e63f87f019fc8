//! The board's colours, which both screens use.

use batalha_protocol::glori::Colour;

/// Whether the user has asked for no colour, as <https://no-color.org> describes.
pub fn are_unwanted() -> bool {
    std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
}

/// The index among a terminal's 256 colours. White is the terminal's own.
pub fn index(colour: Colour) -> Option<u8> {
    Some(match colour {
        Colour::White => return None,
        Colour::Purple => 99,
        Colour::Brown => 130,
        Colour::Pink => 205,
        Colour::Red => 196,
        Colour::Blue => 33,
        Colour::Yellow => 178,
        Colour::Green => 34,
    })
}
