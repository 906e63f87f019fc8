//! The page's address as a QR code, on a screen of its own or beside a menu.

use batalha_server::qr;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Color, Stylize};
use ratatui::text::Line;

use super::window::{Chrome, Tui};
use crate::failure::Failure;
use crate::text::{Lang, Text};
use crate::widgets::{self, keys::Key};

impl Tui {
    pub async fn show_qr_code(&mut self, url: &str) -> Result<(), Failure> {
        let lang = self.lang;
        loop {
            self.draw(Chrome { keys: vec![("Esc", Text::KeyBack)], ..Chrome::default() }, |frame, area| {
                draw_with_address(frame, area, lang, url);
            })?;
            if self.key().await? != Key::Redraw {
                return Ok(());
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
    let lines =
        rows.iter().map(|row| Line::from(row.as_str().fg(Color::Indexed(231)).bg(Color::Indexed(16))));
    widgets::lines(frame, widgets::centred(area, width_of(rows), rows.len()), lines);
}

fn width_of(rows: &[String]) -> usize {
    rows.first().map_or(0, |row| row.chars().count())
}
