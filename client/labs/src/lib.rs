//! The five labs behind `batalha lab`. This crate is internal: what it offers to users is that command.
//!
//! Each lab is a folder. Its `mod.rs` lists its commands; the rest, from `model.rs` on, holds the types that keep
//! its rules, and is the part to learn from. Everything else here serves all five.

mod cli;
mod command;
mod file;
mod houses;
mod keyword;
mod menu;
mod monsters;
mod mushrooms;
mod name;
mod outbreak;
mod refusal;
mod registry;
mod table;
mod text;
mod values;
mod wardrobe;

pub use cli::Invocation;
pub use menu::{Dialogue, run_menu};
pub use text::Lang;

use command::{Lab, Tool};

fn tools() -> [Box<dyn Tool>; 5] {
    [
        mushrooms::Simulator::tool(),
        monsters::Bestiary::tool(),
        houses::School::tool(),
        outbreak::World::tool(),
        wardrobe::Wardrobe::tool(),
    ]
}
