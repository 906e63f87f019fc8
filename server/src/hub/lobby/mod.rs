//! Those who are waiting for a match: at a table, or for the answer to a challenge. Each waits in one place.

mod challenges;
mod computer_seats;
mod open_table;
mod tables;

pub use challenges::{Challenges, Proposal};
#[cfg(test)]
pub use open_table::OpenTable;
pub use open_table::{Participant, Seating};
pub use tables::{Lobby, TableRequest};
