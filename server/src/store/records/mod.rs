//! What matches leave behind: results, rankings and tournaments.

mod history;
mod ratings;
pub mod standings;
pub mod summary;
mod tournaments;
pub mod versus;
