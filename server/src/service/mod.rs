//! The running server: its thread, the task that owns the hub, and the time that the hub is given.

pub(crate) mod clock;
mod inviting;
mod opening;
pub(crate) mod report;
mod run;
mod server;
pub mod signal;
mod stepped;

pub use server::Server;
pub use stepped::{SteppedConnection, SteppedServer};
