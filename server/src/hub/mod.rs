//! Everything that the server knows, as one synchronous state machine.
//!
//! An input and the time go in; writes, lines and the next deadline come out. Nothing here touches a socket or a clock,
//! so nothing races, and a test needs neither.
//!
//! Each folder is a part that keeps its own fields, and uses only the parts before it: `context`, `people`, `matches`,
//! `lobby`, `tournament` and `subscriptions`. The loose files are the [`Hub`], which routes between them.

mod arrivals;
mod context;
mod dispatch;
mod inputs;
mod lobby;
mod matches;
mod orders;
mod overflow;
mod people;
mod queries;
mod rematches;
mod renaming;
mod restore;
mod seating;
mod settling;
mod state;
mod subscriptions;
#[cfg(test)]
mod tests;
mod tournament;
mod upkeep;

pub use context::{Origin, PeerId};
pub use inputs::Input;
pub use matches::{Analysed, ComputerMove};
pub use people::CheckedPassword;
pub use state::Hub;
