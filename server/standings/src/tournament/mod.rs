//! A tournament: who has entered, who meets whom, and who stands where. It knows no connection and no clock.

mod entrant;
mod knockout;
mod matching;
mod meeting;
mod parts;
mod report;
mod round_robin;
mod rounds;
mod schedule;
mod standings;
mod state;
mod swiss;

pub use entrant::{Entrant, Seed, Status};
pub use meeting::{Meeting, Outcome};
pub use state::{Rules, Tournament};
