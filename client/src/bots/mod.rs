//! Players that are programs: the computer, or somebody's piped bot.

mod bot;
mod fault;
mod log;
mod process;
mod program;
mod spec;
#[cfg(target_os = "linux")]
mod strays;
mod tool;

pub use bot::{Bot, Position, Reply};
pub use fault::{Cause, Fault};
pub use log::Log;
pub use spec::{BotSpec, Brain, LeftOut};
#[allow(unused_imports)]
pub use {program::Program, tool::ToolFailure, tool::run_tool};
