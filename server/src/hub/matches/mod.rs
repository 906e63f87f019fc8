//! One match. It knows seats, requests and a numbered log; the game says what they mean.

mod audience;
mod log;
mod seat;
mod state;
mod steps;

pub use seat::Occupant;
pub use state::Match;
pub use steps::{BrokenMatch, MatchOutcome};
