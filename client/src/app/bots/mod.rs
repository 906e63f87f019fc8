//! The commands that run bots.

pub mod against;
pub mod bot;
pub mod contest;
pub mod driver;
