//! Matches and players, in SQLite.

mod copy;
mod database;
mod folder;
mod identities;
mod journal;
mod matches;
mod migrations;
mod open;
mod standings;

pub use database::Store;
pub use folder::DataFolder;
pub use journal::{RowId, Step};
pub use matches::{Finished, Setup, Unfinished};
