//! Matches and players, in SQLite.

mod cause;
mod class;
mod copy;
mod database;
mod entry;
mod folder;
mod history;
mod identities;
mod journal;
mod matches;
mod migrations;
mod open;
mod orders;
mod pruning;
mod ratings;
mod refolding;
mod renaming;
mod sheets;
mod standings;
mod summary;
mod tournaments;
mod unfinished;

pub use database::Store;
pub use entry::Issuer;
pub use folder::{DATABASE, DataFolder};
pub use journal::{RowId, Step};
pub use matches::{Finished, Setup, TournamentBattle};
pub use open::Access;
pub use orders::Sanction;
pub use standings::STANDINGS_ROWS;
pub use summary::Summary;
pub use unfinished::Unfinished;
