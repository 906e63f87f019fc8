//! The commands that run bots.

pub mod against;
pub mod bot;
mod compare;
pub mod contest;
pub mod driver;
