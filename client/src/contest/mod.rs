//! A contest: every two bots play many battles on the real rules, with no server.

mod battle;
pub mod pair;
pub mod report;
mod results;
mod standings;
pub mod summary;

pub use battle::Rules;
pub use results::Results;
pub use standings::Standings;
