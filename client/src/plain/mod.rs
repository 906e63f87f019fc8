//! The plain client: it prints lines and reads lines, so it works in a pipe and with a screen reader.

mod battle;
mod console;
mod input;
mod layout;
mod narration;
mod play;
mod prompt;
mod race;

pub use console::Console;
pub use narration::retell;
pub use play::play;
