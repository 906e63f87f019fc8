//! A species' creature in a terminal's cells. A cell holds two pixels, one above the other.

use batalha_protocol::battle::Species;
use batalha_server::creature::{Creature, SIZE};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Color;

use crate::screen::widgets::theme;

pub const WIDTH: u16 = SIZE as u16;
pub const HEIGHT: u16 = WIDTH / 2;

/// Twice the size, where the window has room.
pub fn scale_for(area: Rect) -> u16 {
    if area.width >= 120 && area.height >= 28 { 2 } else { 1 }
}

#[derive(Clone, Copy)]
pub struct Pose {
    pub scale: u16,
    pub faces_right: bool,
    pub is_faded: bool,
    /// How much of it is below the ground, from 0 to 1.
    pub sunk: f32,
}

impl Pose {
    pub const STILL: Pose = Pose { scale: 1, faces_right: true, is_faded: false, sunk: 0.0 };
}

/// Draws its creature at the top left of `area`.
pub fn draw(species: &Species, frame: &mut Frame<'_>, area: Rect, pose: Pose) {
    let Creature { rows, .. } = Creature::of(&species.name, species.element);
    let pixel = |x: u16, y: u16| {
        let (x, y) = (usize::from(x / pose.scale), usize::from(y / pose.scale));
        let row = rows.get(y.checked_sub((pose.sunk * SIZE as f32) as usize)?)?;
        let colour = row[if pose.faces_right { x } else { SIZE - 1 - x }]?;
        Some(if pose.is_faded { theme::MUTED } else { Color::Indexed(colour) })
    };
    let picture = Rect { width: WIDTH * pose.scale, height: HEIGHT * pose.scale, ..area };
    for position in picture.intersection(area).intersection(frame.area()).positions() {
        let (x, y) = (position.x - area.x, (position.y - area.y) * 2);
        let cell = &mut frame.buffer_mut()[position];
        match (pixel(x, y), pixel(x, y + 1)) {
            (Some(top), Some(bottom)) if top == bottom => cell.set_char('█').set_fg(top),
            (Some(top), Some(bottom)) => cell.set_char('▀').set_fg(top).set_bg(bottom),
            (Some(top), None) => cell.set_char('▀').set_fg(top),
            (None, Some(bottom)) => cell.set_char('▄').set_fg(bottom),
            (None, None) => cell,
        };
    }
}
