//! `lab monsters`: each player's agenda of encounters.

mod commands;
pub mod model;
