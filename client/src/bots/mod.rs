//! Players that are programs: the computer, or somebody's piped bot.

mod bot;
mod fault;
mod log;
mod process;
mod program;
mod spec;
mod tool;

pub use bot::{Bot, Position, Reply};
pub use fault::{Cause, Fault};
pub use log::Log;
pub use program::Program;
pub use spec::{BotSpec, Brain, Field, LeftOut};
pub use tool::{ToolFailure, run_tool};
