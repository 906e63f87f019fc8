//! Matches, from the lobby to what is kept of them.

mod endings;
mod formats;
#[cfg(unix)]
mod lobby;
mod races;
mod records;
mod replays;
#[cfg(unix)]
mod saved_games;
#[cfg(unix)]
mod series;
mod watching;
