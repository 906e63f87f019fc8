//! The Pokémon battle.
//!
//! Each type guards one part of the rules, and owns the one before it: [`Pokemon`], [`Time`] (the team),
//! [`Treinador`] and [`BatalhaPokemon`]. [`BattleGame`] adds the choice of teams that comes first.

mod batalha;
mod damage;
mod game;
mod pokemon;
mod roster;
mod state;
mod tally;
mod time;
mod treinador;

pub use batalha::{Action, BatalhaPokemon, ENDLESS_SWITCHES, ENDLESS_SWITCHES_WARNING, TURN_LIMIT};
pub use damage::{CRITICAL_CHANCE, Damage, MISS_CHANCE, outcome_of_roll, type_multiplier};
pub use game::BattleGame;
pub use pokemon::Pokemon;
pub use roster::Roster;
pub use time::Time;
pub use treinador::Treinador;
