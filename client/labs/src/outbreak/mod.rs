//! `lab outbreak`: bulletins of a zombie epidemic.

mod commands;
pub mod model;
pub mod region;
mod tree;
