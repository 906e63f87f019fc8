//! What the client says, in both languages. Each game keeps its own sentences in its folder.

mod cells;
mod errors;
mod general;
pub mod lang;

pub use cells::{filled_cells, fit, join_names, pad};
pub use errors::{ErrorText, Refused};
pub use general::Text;
pub use lang::{Entry, Lang};
pub(crate) use lang::{catalogue, translate};
