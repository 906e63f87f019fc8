//! The plain client: it prints lines and reads lines, so it works in a pipe and with a screen reader.

pub mod console;
mod narration;
mod play;
mod typed;

pub use narration::{analysis, retell};
pub use play::play;
