//! Running the latest tournament. Its rules are in `batalha-standings`. Each change is saved in the commit that made it,
//! so no kill can lose a result or pair a round twice.

mod director;
mod entries;
mod opening;
mod reports;
mod room;
mod rounds;

pub use director::Director;
pub use opening::rules_for;
pub use rounds::TableCall;
