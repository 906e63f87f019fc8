//! The commands that run bots.

pub mod against;
pub mod bot;
mod check;
mod compare;
pub mod contest;
pub mod driver;
pub mod starter;
