//! Colours and the logo. The colours are mid-tones on the terminal's own background, so they read on light and
//! dark alike, and each has a mark or a word beside it.

use ratatui::style::Color;

pub const ACCENT: Color = Color::Indexed(134);
pub const MUTED: Color = Color::Indexed(244);
pub const GOOD: Color = Color::Indexed(34);
pub const WARNING: Color = Color::Indexed(172);
pub const BAD: Color = Color::Indexed(196);
pub const CHAT: Color = Color::Indexed(31);

pub const LOGO: [&str; 3] = [
    "█▀▀▄ ▄▀▀▄ ▀▀█▀▀ ▄▀▀▄ █    █  █ ▄▀▀▄",
    "█▀▀▄ █▄▄█   █   █▄▄█ █    █▀▀█ █▄▄█",
    "▀▀▀  ▀  ▀   ▀   ▀  ▀ ▀▀▀▀ ▀  ▀ ▀  ▀",
];
