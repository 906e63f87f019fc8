//! What the game's port answers over HTTP: the page's own files and how the server is doing, and nothing that a password
//! would guard.

mod caller;
pub mod creature;
mod files;
mod guards;
mod light;
mod metrics;
mod modules;
mod monitoring;
pub mod portrait;
mod replies;
mod rules;
mod site;

pub use caller::Caller;
pub use site::Site;
