//! Who holds each name, and who may come in. A name has one holder, and a holder has at most one connection.

mod admission;
mod door;
mod identity;
mod password;
mod register;

pub use admission::Admission;
pub use door::Door;
pub use identity::{Identity, Place, TableId};
pub use password::{CheckedPassword, PasswordCheck};
pub use register::People;
