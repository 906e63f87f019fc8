//! The five labs behind `batalha lab`. This crate is internal: what it offers to users is that command.
//!
//! Each lab is a folder. Its `mod.rs` lists its commands and shows their answers. The rest, from `model.rs` on, holds
//! the types that keep its rules, and is the part to learn from. Everything else here serves all five.

mod args;
mod cli;
mod command;
mod file;
mod houses;
mod layout;
mod menu;
mod monsters;
mod mushrooms;
mod name;
mod outbreak;
mod param;
mod refusal;
mod registry;
mod search;
mod values;
mod wardrobe;

pub use cli::Invocation;
pub use menu::{Dialogue, run_menu};
