//! One match. It knows seats, requests and a numbered log; the game says what they mean.

mod audience;
mod log;
mod outage;
mod rematch;
mod seat;
mod state;
mod steps;

pub use outage::TOGETHER;
pub use state::{Match, Wait};
pub use steps::MatchOutcome;
