//! The page's address as a QR code, on a screen of its own or beside a menu.

use batalha_server::host::qr;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::window::{Chrome, Tui};
use crate::screen::widgets::keys::Key;
use crate::screen::widgets::{self, theme};
use crate::text::{Lang, RoomText, Text};

pub const NEXT_ADDRESS: char = 'u';

impl Tui {
    /// Says whether it was left for the next address.
    pub async fn show_qr_code(&mut self, url: &str, has_others: bool) -> bool {
        let lang = self.lang;
        let next = format!("{NEXT_ADDRESS} {}", lang.text(RoomText::OrderOtherAddress));
        let title = if has_others { next } else { String::new() };
        loop {
            let chrome = Chrome { title: title.clone(), keys: vec![("Esc", Text::KeyBack)], clock: None };
            self.draw(chrome, |frame, area| draw_with_address(frame, area, lang, url));
            match self.key().await {
                Key::Redraw => {}
                key => return has_others && key == Key::Char(NEXT_ADDRESS),
            }
        }
    }
}

pub fn draw_with_address(frame: &mut Frame<'_>, area: Rect, lang: Lang, url: &str) {
    let below = widgets::lines(frame, area, [Line::from(qr::in_words(lang, url)).bold().centered()]);
    draw(frame, below, &qr::as_rows(url));
}

/// Draws it on the right if that leaves `needed` columns, and returns the place that is left.
pub fn draw_beside(frame: &mut Frame<'_>, area: Rect, url: &str, needed: u16) -> Rect {
    let rows = qr::as_rows(url);
    let width = width_of(&rows) as u16;
    if area.width < needed + width || usize::from(area.height) < rows.len() {
        return area;
    }
    let [left, right] = Layout::horizontal([Constraint::Fill(1), Constraint::Length(width)]).areas(area);
    draw(frame, right, &rows);
    left
}

/// White on black, whatever the terminal's own colours are.
fn draw(frame: &mut Frame<'_>, area: Rect, rows: &[String]) {
    let lines = rows.iter().map(|row| Line::from(row.as_str().fg(theme::QR_LIGHT).bg(theme::QR_DARK)));
    widgets::lines(frame, widgets::centred(area, width_of(rows), rows.len()), lines);
}

fn width_of(rows: &[String]) -> usize {
    rows.first().map_or(0, |row| row.chars().count())
}
