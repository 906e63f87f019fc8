//! The plain client: it prints lines and reads lines, so it works in a pipe and with a screen reader.

mod battle;
mod console;
mod input;
mod layout;
mod play;
mod prompt;

pub use console::Console;
pub use play::play;

use crate::view::View;

/// Prints a whole match.
pub fn retell(console: &mut Console, view: &View) {
    battle::introduce(console, view);
    view.retrace(|past| battle::narrate(console, past));
}
