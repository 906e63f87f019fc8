//! Who holds each name, and who may come in. A name has one holder, and a holder has at most one connection.

mod admission;
mod askers;
mod door;
mod guesses;
mod identity;
mod pass;
mod password;
mod register;
mod roll_call;
mod students;

pub use admission::{Admission, Verdict, parse_name};
pub use door::Door;
pub use identity::{Identity, Place, TableId};
pub use pass::new_code;
pub use password::{CheckedPassword, PasswordCheck};
pub use register::People;
