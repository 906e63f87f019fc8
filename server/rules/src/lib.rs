//! The rules of Batalha's games. This crate is internal: its interface may change in any release.
//!
//! Rules are pure. A move and dice go in; events or a refusal come out. A game changes only by applying an
//! event, so the server that plays it and a client that follows it run the same code.
//!
//! To learn the battle, read [`battle`]: `Pokemon`, `Time`, `Treinador`, then `BatalhaPokemon`. The second game is
//! [`glori`].

pub mod battle;
mod dice;
mod game;
pub mod glori;
mod illegal_event;
mod score;

pub use dice::{Dice, RandomDice};
pub use game::Game;
pub use illegal_event::IllegalEvent;
pub use score::Score;
