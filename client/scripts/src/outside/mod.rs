//! Somebody else's server, over sockets and in real time.

mod link;
mod process;
mod remote;

pub use process::Program;
pub use remote::{Outside, RunningServer};
