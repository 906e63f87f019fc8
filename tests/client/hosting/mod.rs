//! What a host or a teacher does.

mod class_commands;
#[cfg(unix)]
mod classes;
#[cfg(unix)]
pub mod desk;
mod exports;
mod marks;
mod rosters;
#[cfg(unix)]
mod tournaments;
