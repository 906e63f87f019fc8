//! Players that are programs: the computer, or somebody's piped bot.

mod bot;
mod fault;
mod log;
mod process;
mod program;
#[cfg(target_os = "linux")]
mod strays;

pub use bot::{Bot, Position, Reply};
pub use fault::{Cause, Fault};
pub use log::Log;
pub use program::{BotSpec, Brain, left_out};
