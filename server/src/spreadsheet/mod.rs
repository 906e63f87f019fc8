//! The one writer of CSV.

mod export;
mod format;

pub(crate) use export::export;
pub use export::header;
pub use format::{as_text, has_only, to_csv, yes_or_no};
