//! Matches and players, in SQLite.

mod cause;
mod copy;
mod database;
mod folder;
mod matches;
mod migrations;
mod open;
mod people;
mod records;
mod refolding;

pub use database::Store;
pub use folder::{DATABASE, DataFolder};
pub use matches::journal::{RowId, Step};
pub use matches::life_cycle::{Finished, Setup, TournamentBattle};
pub use matches::rematches::RematchOffer;
pub use matches::unfinished::Unfinished;
pub use open::Access;
pub use people::entry::Issuer;
pub use people::invitation::KeptInvitation;
pub use people::orders::Sanction;
pub use records::standings::STANDINGS_ROWS;
pub use records::summary::Summary;
