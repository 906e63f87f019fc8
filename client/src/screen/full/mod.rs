//! The full-screen client. It draws only when something has changed.

mod analysis;
mod board;
mod keyboard;
mod menu;
mod pages;
mod play;
mod qr_code;
mod replay;
mod scene;
mod signals;
mod stage;
mod terminal;
mod window;

pub use analysis::analysis;
pub use play::play;
pub use qr_code::NEXT_ADDRESS;
pub use replay::replay;
pub use window::Tui;
