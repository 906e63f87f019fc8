//! A contest: every two bots play many battles on the real rules, with no server.

mod battle;
mod comparison;
mod journal;
mod pair;
pub mod progress;
pub mod report;
mod results;
pub mod roll;
pub mod round_robin;
mod standings;
pub mod summary;
mod transcript;

pub use battle::Rules;
pub use comparison::Comparison;
pub use journal::Journal;
pub use pair::Entrant;
pub use progress::Progress;
pub use results::Results;
pub use standings::Standings;
pub use transcript::request_for;
