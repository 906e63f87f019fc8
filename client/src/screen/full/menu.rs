//! A page of numbered choices, which may change while it is shown.

use std::time::Duration;

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Text as Rows};
use tokio::time::Instant;

use super::pages::{MENU_KEYS, dialog, preamble, shortcut_rows};
use super::window::{Chrome, Tui};
use super::{board, qr_code};
use crate::play::timing::PAUSE;
use crate::screen::page::{COLUMNS, Page};
use crate::screen::widgets::keys::Key;
use crate::screen::widgets::{self, FRAME_WIDTH, PAGE, theme};
use crate::text::{Text, spread};

/// What the box of a menu leaves for the second line of an item.
const DETAIL_WIDTH: usize = 56;
const NARROWEST_COLUMN: u16 = 26;
const NARROWEST_MENU: u16 = 33;
const TIME_FOR_NEXT_DIGIT: Duration = Duration::from_millis(1500);

impl Tui {
    /// It is cancel safe, and is called again with the new page when one changes.
    pub async fn choose(&mut self, page: &Page) -> Option<usize> {
        let old = std::mem::replace(&mut self.menu, page.clone());
        let (old_cursor, is_same_menu) = (self.cursor, old.title == page.title);
        if is_same_menu {
            self.cursor = kept_cursor(&old, old_cursor, page);
        } else {
            (self.cursor, self.aside_top) = (page.suggested, 0);
        }
        if let Some(index) = page.urgent
            && old.urgent.and_then(|was| old.items.get(was)) != page.items.get(index)
        {
            self.cursor = index;
        }
        let (has_changed_unasked, shown_at) = (is_same_menu && self.is_choosing, Instant::now());
        if !has_changed_unasked {
            self.typed_name.clear();
        }
        self.is_choosing = true;
        // Nobody is at a projector's keys to clear what was said of an earlier moment.
        let moment = |page: &Page| {
            page.board
                .as_ref()
                .map(|board| (board.report.state, board.report.round, board.report.standings.len()))
        };
        if has_changed_unasked && moment(&old) != moment(page) {
            self.notices.clear();
        }
        loop {
            let (choice, by_number) = self.read_choice(page).await;
            // A key that was on its way when the list changed must not choose another item than it was meant for.
            if let Some(chosen) = choice.and_then(|index| page.items.get(index))
                && has_changed_unasked
                && shown_at.elapsed() < PAUSE
                && let Some(meant) = by_number.map_or(Some(old_cursor), |number| old.index_of(number))
                && old.items.get(meant).is_some_and(|item| item.lines().next() != chosen.lines().next())
            {
                continue;
            }
            self.is_choosing = false;
            return choice;
        }
    }

    /// The index chosen, and the number that was typed for it if one was.
    async fn read_choice(&mut self, page: &Page) -> (Option<usize>, Option<usize>) {
        let (count, rows) = (page.items.len(), page.numbered().len());
        // The digits of a number that is still being typed.
        let mut typed = 0;
        loop {
            self.cursor = self.cursor.min(rows.saturating_sub(1));
            self.draw_menu(page, typed);
            let key = tokio::select! {
                key = self.key() => key,
                () = tokio::time::sleep(TIME_FOR_NEXT_DIGIT), if typed > 0 => {
                    typed = 0;
                    continue;
                }
            };
            let first_digits = if key == Key::Redraw { 0 } else { std::mem::take(&mut typed) };
            match key {
                Key::Enter => return ((self.cursor < count).then_some(self.cursor), None),
                Key::Char(c) | Key::Pasted(c)
                    if page.lists_names && !(c.is_ascii_digit() && self.typed_name.is_empty()) =>
                {
                    self.typed_name.push(c);
                    self.cursor = page.index_of_name(&self.typed_name);
                }
                Key::Pasted(_) if page.takes_paste => {
                    self.put_back = Some(key);
                    return (Some(count), None);
                }
                Key::Backspace if self.typed_name.pop().is_some() => {
                    self.cursor = page.index_of_name(&self.typed_name)
                }
                Key::Esc | Key::Char('q') => return (None, None),
                Key::Char(c) if let Some(digit) = c.to_digit(10) => {
                    let number = first_digits * 10 + digit as usize;
                    let index = page.index_of(number);
                    self.cursor = index.unwrap_or(self.cursor);
                    if number == 0 {
                        return (None, None);
                    } else if number * 10 <= page.highest_number() {
                        // In a long menu this may be the start of a longer number, so it only moves the cursor.
                        typed = number;
                    } else if index.is_some() {
                        return (index, Some(number));
                    }
                }
                Key::Char(c) if let Some(index) = page.index_of_letter(&c.to_string()) => {
                    return (Some(index), None);
                }
                Key::PageUp if page.scrolls() => self.aside_top = self.aside_top.saturating_sub(PAGE),
                Key::PageDown if page.scrolls() => self.aside_top += PAGE,
                key => self.cursor = widgets::moved(self.cursor, rows, key),
            }
        }
    }

    fn draw_menu(&mut self, page: &Page, typed: usize) {
        let notices = [&self.notices[..], &page.alerts].concat();
        let (cursor, mut aside_top) = (self.cursor, self.aside_top);
        let other_keys =
            if page.scrolls() { ("PgUp PgDn", Text::KeyScroll) } else { ("0-9", Text::KeyShortcut) };
        let escape = if page.quits { Text::KeyLeave } else { Text::KeyBack };
        let keys = MENU_KEYS.into_iter().chain([other_keys, ("Esc", escape)]).collect();
        let title = if typed > 0 { self.lang.text(Text::MoreDigits(typed)) } else { self.typed_name.clone() };
        let lang = self.lang;
        self.draw(Chrome { title, keys, ..Chrome::default() }, |frame, mut area| {
            if let Some(url) = &page.qr_code {
                let columns = if page.board.is_some() { 3 } else { page.asides.len() as u16 + 1 };
                area = qr_code::draw_beside(frame, area, url, columns * NARROWEST_COLUMN);
            }
            match &page.board {
                Some(board) => {
                    let below = board::draw_frame(frame, area, lang, board, page, &notices);
                    board::draw_panels(frame, below, lang, board, page, cursor, &mut aside_top);
                }
                None if !page.marks.is_empty() => draw_columns(frame, area, page, &notices, cursor),
                None => draw_page(frame, area, page, &notices, cursor, &mut aside_top),
            }
        });
        self.aside_top = aside_top;
    }
}

/// Follows the item that the cursor was on, in a menu that has changed. On the first row, the cursor stays there.
fn kept_cursor(old: &Page, cursor: usize, new: &Page) -> usize {
    if cursor == 0 {
        return 0;
    } else if cursor == old.items.len() {
        return new.items.len();
    }
    if let Some(was) = old.items.get(cursor) {
        let same = new.items.iter().position(|item| item == was);
        let same_first_line = new.items.iter().position(|item| item.lines().next() == was.lines().next());
        if let Some(index) = same.or(same_first_line) {
            return index;
        }
    }
    if old.items.len() == new.items.len() { cursor } else { new.suggested }
}

fn draw_page(
    frame: &mut Frame<'_>,
    area: Rect,
    page: &Page,
    notices: &[String],
    cursor: usize,
    aside_top: &mut usize,
) {
    let digits = page.highest_number().to_string().len();
    let rows: Vec<_> =
        page.numbered().into_iter().map(|(number, item)| menu_row(number, digits, item)).collect();
    let height = rows.iter().map(Rows::height).sum::<usize>() + usize::from(page.header.is_some());
    let list_area = match page.asides.is_empty() {
        true => dialog(frame, area, &page.title, notices, &page.notes, height),
        false => draw_panels(frame, area, page, notices, aside_top),
    };
    let list_area =
        widgets::lines(frame, list_area, page.header.as_deref().map(|header| header.fg(theme::MUTED).into()));
    widgets::list(frame, list_area, rows, cursor);
}

fn draw_columns(frame: &mut Frame<'_>, area: Rect, page: &Page, notices: &[String], cursor: usize) {
    let inside = widgets::panel(frame, area, &page.title, true);
    let below = widgets::lines(frame, inside, preamble(notices, &page.notes, inside.width, true));
    widgets::columns(frame, below, page.cells().into_iter().map(Into::into).collect(), COLUMNS, cursor);
}

/// Draws the notes above, the shortcuts below and the asides on the right. Returns the place for the items.
fn draw_panels(
    frame: &mut Frame<'_>,
    area: Rect,
    page: &Page,
    notices: &[String],
    aside_top: &mut usize,
) -> Rect {
    let text = preamble(notices, &page.notes, area.width - FRAME_WIDTH, false);
    let shortcuts = shortcut_rows(page, area.width);
    let heights = [
        Constraint::Max(text.len() as u16 + 2),
        Constraint::Min(6),
        Constraint::Length(shortcuts.len() as u16),
    ];
    let [top, middle, bottom] = Layout::vertical(heights).areas(area);
    let inside = widgets::panel(frame, top, "", false);
    widgets::lines(frame, inside, text);
    widgets::lines(frame, bottom, shortcuts);

    let mut widths = vec![Constraint::Fill(1); page.asides.len() + 1];
    // Beside a QR code, an equal share is too narrow for the items.
    if page.qr_code.is_some() && middle.width / (widths.len() as u16) < NARROWEST_MENU {
        widths[0] = Constraint::Length(NARROWEST_MENU);
    }
    let columns = Layout::horizontal(widths).split(middle);
    let mut furthest = 0;
    for ((title, lines), &column) in page.asides.iter().zip(&columns[1..]) {
        let (inside, mut top) = (widgets::panel(frame, column, title, false), *aside_top);
        let rows = lines.iter().map(|line| Line::from(spread(line, inside.width.into())));
        widgets::scrolled(frame, inside, rows.collect(), &mut top);
        furthest = furthest.max(top);
    }
    *aside_top = furthest;
    widgets::panel(frame, columns[0], &page.title, true)
}

fn menu_row(number: usize, digits: usize, item: &str) -> Rows<'_> {
    let key = widgets::digit(format!("{number:>digits$}"));
    match item.split_once('\n') {
        Some((label, detail)) => {
            let details = textwrap::wrap(detail, DETAIL_WIDTH).into_iter().take(3);
            [key + label.into()]
                .into_iter()
                .chain(details.map(|row| Line::from(format!("  {row}")).fg(theme::MUTED)))
                .collect()
        }
        None => (key + item.into()).into(),
    }
}
