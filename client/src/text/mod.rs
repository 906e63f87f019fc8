//! The catalogue of sentences, and their layout in a terminal.

mod cells;

pub use batalha_words::*;
pub use cells::{filled_cells, fit, fit_name, is_garbled, join_names, last_lines, pad, spread};
