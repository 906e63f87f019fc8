//! `lab mushrooms`: try mushrooms on test agents.

mod commands;
pub mod model;
