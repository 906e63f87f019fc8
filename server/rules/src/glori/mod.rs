//! GLORI: one die, 36 squares, and two to four pawns.
//!
//! The [`board`] says where a roll leads, a [`Pawn`] keeps one player's progress, and the [`Race`] owns the turn,
//! the places and the end.

pub mod board;
mod order;
mod pawn;
mod race;
mod teams;

pub use pawn::Pawn;
pub use race::Race;
pub use teams::are_partners;
