//! What the people at this terminal may do now, as one state machine with no I/O.
//!
//! A session's updates and a player's choices go in. Effects come out: messages to send, files to write and notices
//! to show. Both screens draw its [`Prompt`], so a turn's flow is written only here.

mod choosing;
mod effect;
mod machine;
mod member;
mod news;
mod reconnecting;
mod rematch;
mod room;
#[cfg(test)]
mod tests;
mod tournament;

pub use effect::{Effect, Notice, is_said_by};
pub use machine::{Exit, Goal, Prompt, State, Turn, join_with};
pub use member::{Asking, Member};
