//! What the game's port answers over HTTP: the page's own files, and nothing that a password would guard.

pub mod creature;
mod files;
mod guards;
mod light;
mod modules;
pub mod portrait;
mod rules;
mod site;

pub use site::{Caller, Site};
