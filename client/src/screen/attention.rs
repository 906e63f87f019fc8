//! Calling a player who may be in another window, with the terminal's bell and its title.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicBool, Ordering};

use batalha_protocol::printable;
use crossterm::execute;
use crossterm::style::Print;
use crossterm::terminal::SetTitle;

const BELL: &str = "\x07";
const SAVE_TITLE: &str = "\x1b[22;0t";
const RESTORE_TITLE: &str = "\x1b[23;0t";

static IS_CALLING: AtomicBool = AtomicBool::new(false);

/// Whether the terminal takes no escape sequences.
pub fn is_dumb_terminal() -> bool {
    std::env::var_os("TERM").is_some_and(|term| term == "dumb")
}

/// Rings, and has `news` in the title until [`end_call`]. A pipe gets neither.
pub fn call(news: &str) {
    if io::stdin().is_terminal() && io::stdout().is_terminal() && !is_dumb_terminal() {
        let save = if IS_CALLING.swap(true, Ordering::SeqCst) { "" } else { SAVE_TITLE };
        let title = SetTitle(format!("{} - Batalha", printable(news)));
        let _ = execute!(io::stdout(), Print(save), title, Print(BELL));
    }
}

pub fn end_call() {
    if IS_CALLING.swap(false, Ordering::SeqCst) {
        // A terminal that saves no titles takes an empty one to mean its own.
        let _ = execute!(io::stdout(), SetTitle(""), Print(RESTORE_TITLE));
    }
}
