//! The one writer of spreadsheets.

mod cell;
mod export;
mod format;
mod own_kind;
mod sheets;
mod workbook;

pub use cell::{as_student_number, as_text, yes_or_no};
pub(crate) use export::{Download, export};
pub use format::to_csv;
pub use own_kind::{has_only, is_earlier_export};
