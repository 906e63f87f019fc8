//! Portuguese and English, for all that a person reads. This crate is internal.

#[macro_use]
mod catalogue;

mod bad_arguments;
mod causes;
pub mod command_line;
mod help;
mod lang;
mod text;

pub use help::in_both;
pub use lang::{Entry, Lang, NameOf, Sentence};
pub use text::*;
