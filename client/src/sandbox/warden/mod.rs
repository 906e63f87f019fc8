//! The process that stands over one program.

mod usage;
mod watch;

pub use usage::sees_processes;
pub use watch::play_hidden_part;
