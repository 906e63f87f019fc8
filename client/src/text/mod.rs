//! The catalogue of sentences, and their layout in a terminal.

mod cells;
mod html;

pub use batalha_words::*;
pub use cells::{aligned, filled_cells, fit, fit_name, is_garbled, join_names, last_lines, pad, spread};
pub use html::html_head;
