//! Matches and players, in SQLite.

mod cause;
mod copy;
mod database;
mod folder;
mod identities;
mod journal;
mod matches;
mod migrations;
mod open;
mod pruning;
mod standings;
mod unfinished;

pub use database::Store;
pub use folder::DataFolder;
pub use journal::{RowId, Step};
pub use matches::{Finished, Setup};
pub use open::Access;
pub use unfinished::Unfinished;
