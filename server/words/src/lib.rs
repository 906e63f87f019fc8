//! Portuguese and English, for all that a person reads. This crate is internal.

#[macro_use]
mod catalogue;

mod bad_arguments;
pub mod command_line;
mod javascript;
mod lang;
mod text;

pub use javascript::catalogue_js;
pub use lang::{Entry, Lang, Sentence};
pub use text::*;
