//! Matches and players, in SQLite.

mod database;
mod identities;
mod journal;
mod matches;
mod migrations;
mod open;
mod standings;

pub use database::Store;
pub use journal::{Step, StepId};
pub use matches::{Finished, Setup, Unfinished};
