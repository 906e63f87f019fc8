//! What each sheet of `export` holds.

pub mod marks;
pub mod matches;
pub mod page;
pub mod ranking;
pub mod standings;
pub mod tournaments;
