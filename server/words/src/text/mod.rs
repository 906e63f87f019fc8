//! The catalogue: every sentence, with a file for each subject.

mod battle;
mod bots;
mod causes;
mod class_list;
mod errors;
mod general;
mod glori;
mod help;
mod labs;
mod page;
mod people;
mod room;
mod roster;
mod sandbox;
mod scripts;
mod server;
mod sheets;
mod tournament;

pub use battle::*;
pub use bots::*;
pub use class_list::*;
pub use errors::*;
pub use general::*;
pub use glori::*;
pub use help::*;
pub use labs::*;
pub use page::*;
pub use people::*;
pub use room::*;
pub use roster::*;
pub use sandbox::*;
pub use scripts::*;
pub use server::*;
pub use sheets::*;
pub use tournament::*;
