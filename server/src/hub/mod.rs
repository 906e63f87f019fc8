//! Everything that the server knows, as one synchronous state machine.
//!
//! An input and the time go in; writes, lines and the next deadline come out. Nothing here touches a socket or a clock,
//! so nothing races, and a test needs neither.
//!
//! `state` has the [`Hub`]'s fields. Its methods are in layers, each of which calls only those after it: `inputs` and
//! `restore`; `downtime`, `clocks` and `orders`; `arrivals`; `tournament`, `admission`, `challenging`, `watching` and `records`; `overflow` and
//! `seating`; `playing`; `outcome`.

mod admission;
mod alarms;
mod analyses;
mod arrivals;
mod challenges;
mod challenging;
mod clocks;
mod computer_seats;
mod computer_turns;
mod context;
mod door;
mod downtime;
mod identities;
mod inputs;
mod latest_tournament;
mod lobby;
mod mail;
mod matches;
mod open_table;
mod orders;
mod origin;
mod outcome;
mod overflow;
mod password;
mod peer;
mod playing;
mod records;
mod restore;
mod seating;
mod state;
#[cfg(test)]
mod tests;
mod tournament;
mod watching;

pub use analyses::Analysed;
pub use computer_turns::ComputerMove;
pub use inputs::Input;
pub use password::CheckedPassword;
pub use peer::PeerId;
pub use state::Hub;
