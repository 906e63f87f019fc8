//! The screens outside a match: questions, lines to read, and the box that they stand in.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use super::window::{Chrome, Tui};
use crate::screen::page::Page;
use crate::screen::widgets::keys::Key;
use crate::screen::widgets::{self, FRAME_WIDTH, Field, Reader, theme};
use crate::text::{ErrorText, Text, is_garbled};

const BOX_WIDTH: u16 = 64;

pub const MENU_KEYS: [(&str, Text<'_>); 2] = [("↑↓", Text::KeyMove), ("Enter", Text::KeyChoose)];
pub const READER_KEYS: [(&str, Text<'_>); 2] = [("↑↓", Text::KeyScroll), ("Esc", Text::KeyBack)];

impl Tui {
    /// Asks for a line. Enter takes the `suggestion`, and typing replaces it.
    pub async fn ask(&mut self, question: &str, suggestion: &str, is_secret: bool) -> Option<String> {
        let mut notices = self.notices.clone();
        let (mut field, mut is_untouched) = (Field(suggestion.to_owned()), true);
        loop {
            let keys = vec![("Enter", Text::KeyConfirm), ("Esc", Text::KeyBack)];
            self.draw(Chrome { keys, ..Chrome::default() }, |frame, area| {
                let inside = dialog(frame, area, "", &notices, &[question.to_owned()], 1);
                let shown = if is_secret { "*".repeat(field.0.chars().count()) } else { field.0.clone() };
                Field(shown).draw(frame, inside);
                if is_untouched {
                    let text = Rect { x: inside.x + 2, width: suggestion.width() as u16, ..inside };
                    frame.buffer_mut().set_style(text.intersection(inside), Style::new().reversed());
                }
            });
            match self.key().await {
                Key::Enter if is_garbled(&field.0) => {
                    notices = vec![self.lang.text(ErrorText::NotUtf8)];
                    field.0.clear();
                }
                Key::Enter => return Some(field.0.trim().to_owned()),
                Key::Esc => return None,
                Key::Redraw => {}
                key => {
                    if is_untouched && matches!(key, Key::Char(_) | Key::Pasted(_) | Key::Backspace) {
                        field.0.clear();
                    }
                    is_untouched = false;
                    field.edit(key);
                }
            }
        }
    }

    pub async fn show(&mut self, title: &str, lines: Vec<String>) {
        let mut reader = Reader::new(title, lines);
        loop {
            self.draw(Chrome { keys: READER_KEYS.into(), ..Chrome::default() }, |frame, area| {
                reader.draw(frame, area)
            });
            if reader.press(self.key().await) {
                return;
            }
        }
    }

    /// Says what is being done, until the player interrupts it.
    pub async fn wait(&mut self, doing: Text<'_>) {
        // Most waits are over before anyone could read this, and keys typed ahead belong to the next page.
        tokio::time::sleep(std::time::Duration::from_millis(300)).await;
        loop {
            self.draw_wait(doing, vec![("Esc", Text::KeyBack)]);
            if self.key().await == Key::Esc {
                return;
            }
        }
    }

    pub fn draw_wait(&mut self, doing: Text<'_>, keys: Vec<(&str, Text<'_>)>) {
        let notes = [self.lang.text(doing)];
        self.draw(Chrome { keys, ..Chrome::default() }, |frame, area| {
            dialog(frame, area, "", &[], &notes, 0);
        })
    }
}

/// Draws a box under the logo, with `notices` and `notes` in it, and returns `rows` more rows inside it.
pub fn dialog(
    frame: &mut Frame<'_>,
    area: Rect,
    title: &str,
    notices: &[String],
    notes: &[String],
    rows: usize,
) -> Rect {
    let text = preamble(notices, notes, BOX_WIDTH - FRAME_WIDTH, rows > 1);
    let (box_height, logo_height) = (text.len() + rows + 2, theme::LOGO.len() + 1);
    let has_logo = box_height + logo_height <= area.height.into();
    let mut area =
        widgets::centred(area, BOX_WIDTH.into(), box_height + if has_logo { logo_height } else { 0 });
    if has_logo {
        let logo = theme::LOGO.into_iter().chain([""]);
        area = widgets::lines(frame, area, logo.map(|row| Line::from(row).fg(theme::ACCENT).centered()));
    }
    let inside = widgets::panel(frame, area, title, true);
    widgets::lines(frame, inside, text)
}

pub fn preamble(notices: &[String], notes: &[String], width: u16, gap_after: bool) -> Vec<Line<'static>> {
    let notices = notices.iter().flat_map(|notice| widgets::wrap(notice, width, theme::WARNING));
    let mut text: Vec<_> =
        notices.chain(notes.iter().flat_map(|note| widgets::wrap(note, width, Style::new()))).collect();
    if gap_after && !text.is_empty() {
        text.push(Line::default());
    }
    text
}

pub fn shortcut_rows(page: &Page, width: u16) -> Vec<Line<'static>> {
    let mut rows: Vec<Line<'_>> = Vec::new();
    for (letter, label) in &page.shortcuts {
        let entry = Line::from(vec![" ".into(), widgets::digit(letter), format!("{label} ").into()]);
        match rows.last_mut() {
            Some(row) if row.width() + entry.width() <= width.into() => row.extend(entry),
            _ => rows.push(entry),
        }
    }
    rows
}
