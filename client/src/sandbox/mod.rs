//! Keeping somebody else's program from the user's files, the network and other processes.
//!
//! On Unix, a program is started in three steps. [`Run`] writes a plan, and starts Batalha again as the program's warden.
//! The warden starts Batalha once more, as a launcher, which confines itself and then becomes the program.

mod choice;
mod folders;
mod limits;
#[cfg(unix)]
mod plan;
#[cfg(unix)]
mod readable;
mod run;
mod runtimes;
#[cfg(unix)]
mod system;
#[cfg(unix)]
mod warden;

pub use choice::Sandbox;
pub use folders::{private_folder, remove_private_folders, without_private_folders};
pub use limits::{Ending, Limit};
pub use run::{Place, Run, Task};
#[cfg(unix)]
pub use warden::play_hidden_part;
