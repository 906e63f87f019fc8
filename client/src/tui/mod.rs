//! The full-screen client. It draws only when something has changed.

mod pages;
mod play;
mod replay;
mod scene;
mod stage;
mod terminal;
mod window;

pub use play::play;
pub use replay::replay;
pub use window::Tui;
