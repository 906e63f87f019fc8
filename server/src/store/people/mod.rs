//! Whose each name is, who may come in, and what the host has ordered.

mod class;
pub mod entry;
mod identities;
pub mod invitation;
pub mod orders;
mod renaming;
