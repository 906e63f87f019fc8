//! The screens outside a match: menus, questions, and lines to read.

use std::convert::Infallible;

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Text as Rows};
use unicode_width::UnicodeWidthStr;

use super::window::{Chrome, Tui};
use crate::failure::Failure;
use crate::page::Page;
use crate::text::Text;
use crate::widgets::keys::Key;
use crate::widgets::{self, FRAME_WIDTH, Field, Reader, theme};

const BOX_WIDTH: u16 = 64;
const MOST_ROWS: usize = 14;

pub const MENU_KEYS: [(&str, Text<'_>); 2] = [("↑↓", Text::KeyMove), ("Enter", Text::KeyChoose)];
pub const READER_KEYS: [(&str, Text<'_>); 2] = [("↑↓", Text::KeyScroll), ("Esc", Text::KeyBack)];

impl Tui {
    pub async fn choose(&mut self, page: &Page) -> Result<Option<usize>, Failure> {
        let count = page.items.len();
        self.cursor =
            if self.menu.title == page.title { kept_cursor(&self.menu, self.cursor, page) } else { 0 };
        self.menu = page.clone();
        // The digits of a number that is still being typed.
        let mut typed = 0;
        loop {
            let first_digit = std::mem::take(&mut typed);
            let cursor = self.cursor.min(count);
            let notices = self.notices.clone();
            let keys =
                MENU_KEYS.into_iter().chain([("0-9", Text::KeyShortcut), ("Esc", Text::KeyBack)]).collect();
            self.draw(Chrome { keys, ..Chrome::default() }, |frame, area| {
                draw_page(frame, area, page, &notices, cursor)
            })?;
            match self.key().await? {
                Key::Enter => return Ok((cursor < count).then_some(cursor)),
                Key::Esc | Key::Char('q') => return Ok(None),
                Key::Char(c) if let Some(digit) = c.to_digit(10) => match first_digit * 10 + digit as usize {
                    0 => return Ok(None),
                    // In a long menu this may be the start of a longer number, so it only moves the cursor.
                    number if number * 10 <= page.highest_number() => {
                        self.cursor = page.index_of(number).unwrap_or(cursor);
                        typed = number;
                    }
                    number => {
                        if let Some(index) = page.index_of(number) {
                            self.cursor = index;
                            return Ok(Some(index));
                        }
                    }
                },
                key => self.cursor = widgets::moved(cursor, count + 1, key),
            }
        }
    }

    pub async fn ask(&mut self, question: &str, offers: &[String]) -> Result<String, Failure> {
        let notices = self.notices.clone();
        let mut field = Field::default();
        // A long list runs on from line to line, and is cut where it would push the question off the screen.
        let offers = if offers.len() > MOST_ROWS {
            offers.iter().map(|offer| offer.replace(' ', "\u{A0}")).collect::<Vec<_>>().join("  ")
        } else {
            offers.join("\n")
        };
        let offers = textwrap::wrap(&offers, usize::from(BOX_WIDTH - FRAME_WIDTH))
            .into_iter()
            .filter(|row| !row.is_empty());
        let notes: Vec<_> =
            offers.take(MOST_ROWS).map(|row| row.into_owned()).chain([question.to_owned()]).collect();
        loop {
            let keys = vec![("Enter", Text::KeyConfirm), ("Esc", Text::KeyBack)];
            self.draw(Chrome { keys, ..Chrome::default() }, |frame, area| {
                let inside = dialog(frame, area, "", &notices, &notes, 1);
                field.draw(frame, inside);
            })?;
            match self.key().await? {
                Key::Enter => return Ok(field.0.trim().to_owned()),
                Key::Esc => return Err(Failure::Back),
                key => field.edit(key),
            }
        }
    }

    pub async fn show(&mut self, title: &str, lines: Vec<String>) -> Result<(), Failure> {
        let mut reader = Reader::new(title, lines);
        loop {
            self.draw(Chrome { keys: READER_KEYS.into(), ..Chrome::default() }, |frame, area| {
                reader.draw(frame, area)
            })?;
            if reader.press(self.key().await?) {
                return Ok(());
            }
        }
    }

    /// Says what is being done, until the player interrupts it.
    pub async fn wait(&mut self, doing: Text<'_>) -> Result<Infallible, Failure> {
        // Most waits are over before anyone could read this, and keys typed ahead belong to the next page.
        tokio::time::sleep(std::time::Duration::from_millis(300)).await;
        let notes = [self.lang.text(doing)];
        loop {
            let chrome = Chrome { keys: vec![("Esc", Text::KeyBack)], ..Chrome::default() };
            self.draw(chrome, |frame, area| {
                dialog(frame, area, "", &[], &notes, 0);
            })?;
            if self.key().await? == Key::Esc {
                return Err(Failure::Back);
            }
        }
    }
}

/// Follows the item that the cursor was on, in a menu that has changed. On the first row, the cursor stays there.
fn kept_cursor(old: &Page, cursor: usize, new: &Page) -> usize {
    if cursor == 0 {
        return 0;
    }
    if let Some(was) = old.items.get(cursor) {
        let same = new.items.iter().position(|item| item == was);
        let same_first_line = new.items.iter().position(|item| item.lines().next() == was.lines().next());
        if let Some(index) = same.or(same_first_line) {
            return index;
        }
    }
    if old.items.len() == new.items.len() { cursor } else { 0 }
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

fn preamble(notices: &[String], notes: &[String], width: u16, gap_after: bool) -> Vec<Line<'static>> {
    let notices = notices.iter().flat_map(|notice| widgets::wrap(notice, width, theme::WARNING));
    let mut text: Vec<_> =
        notices.chain(notes.iter().flat_map(|note| widgets::wrap(note, width, Style::new()))).collect();
    if gap_after && !text.is_empty() {
        text.push(Line::default());
    }
    text
}

fn draw_page(frame: &mut Frame<'_>, area: Rect, page: &Page, notices: &[String], cursor: usize) {
    let digits = page.highest_number().to_string().len();
    let rows: Vec<_> =
        page.numbered().into_iter().map(|(number, item)| menu_row(number, digits, item)).collect();
    let list_area = match &page.aside {
        None => dialog(frame, area, &page.title, notices, &page.notes, rows.iter().map(Rows::height).sum()),
        Some((title, aside)) => {
            let text = preamble(notices, &page.notes, area.width - FRAME_WIDTH, false);
            let [top, bottom] =
                Layout::vertical([Constraint::Max(text.len().max(3) as u16 + 2), Constraint::Min(10)])
                    .areas(area);
            let inside = widgets::panel(frame, top, "", false);
            widgets::lines(frame, inside, text);
            let widest = aside.iter().map(|row| row.width() as u16).max().unwrap_or(0);
            let [left, right] = Layout::horizontal([
                Constraint::Min(30),
                Constraint::Length((widest + FRAME_WIDTH).max(area.width * 2 / 5)),
            ])
            .areas(bottom);
            let inside = widgets::panel(frame, right, title, false);
            widgets::lines(frame, inside, aside.iter().map(|row| Line::from(row.as_str())));
            widgets::panel(frame, left, &page.title, true)
        }
    };
    widgets::list(frame, list_area, rows, cursor);
}

fn menu_row(number: usize, digits: usize, item: &str) -> Rows<'_> {
    let key = widgets::digit(format!("{number:>digits$}"));
    match item.split_once('\n') {
        Some((label, detail)) => {
            vec![key + label.into(), Line::from(format!("  {detail}")).fg(theme::MUTED)].into()
        }
        None => (key + item.into()).into(),
    }
}
