//! Colours, symbols and the logo. The colours are mid-tones on the terminal's own background, so they read on light
//! and dark alike, and each has a mark or a word beside it.

use ratatui::buffer::Buffer;
use ratatui::style::Color;

pub const ACCENT: Color = Color::Indexed(134);
pub const MUTED: Color = Color::Indexed(243);
pub const GOOD: Color = Color::Indexed(28);
pub const WARNING: Color = Color::Indexed(166);
pub const BAD: Color = Color::Indexed(196);
pub const CHAT: Color = Color::Indexed(31);
pub const QR_LIGHT: Color = Color::Indexed(231);
pub const QR_DARK: Color = Color::Indexed(16);

/// Of whole blocks only, which every console's font has.
pub const LOGO: [&str; 5] = [
    "████   ███  █████  ███  ██    ██ ██  ███ ",
    "██ ██ ██ ██  ███  ██ ██ ██    ██ ██ ██ ██",
    "████  █████  ███  █████ ██    █████ █████",
    "██ ██ ██ ██  ███  ██ ██ ██    ██ ██ ██ ██",
    "████  ██ ██  ███  ██ ██ █████ ██ ██ ██ ██",
];

/// Replaces the symbols that the Linux console's usual fonts lack.
pub fn fit_the_linux_console(buffer: &mut Buffer) {
    for cell in &mut buffer.content {
        match cell.symbol() {
            "▀" if cell.bg != Color::Reset => cell.set_char('█'),
            "▀" | "▄" => cell.set_char('▒'),
            "♣" => cell.set_char('♦'),
            "✓" => cell.set_char('*'),
            _ => cell,
        };
    }
}

/// A QR code keeps its black and white, or a light terminal would show its negative.
pub fn drop_colours(buffer: &mut Buffer) {
    for cell in buffer.content.iter_mut().filter(|cell| (cell.fg, cell.bg) != (QR_LIGHT, QR_DARK)) {
        // A half block on a background is a whole one in two colours.
        if cell.symbol() == "▀" && cell.bg != Color::Reset {
            cell.set_char('█');
        }
        cell.set_fg(Color::Reset).set_bg(Color::Reset);
    }
}
