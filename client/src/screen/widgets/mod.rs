//! Small parts that several screens use.

pub mod keys;
pub mod theme;

use ratatui::Frame;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Block, BorderType, Clear, HighlightSpacing, List, ListState, Padding, Paragraph};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use keys::Key;

/// A panel's border and padding, across.
pub const FRAME_WIDTH: u16 = 4;
pub const PAGE: usize = 10;

/// Draws a titled box over whatever is there, and returns its inside. The one with the focus has a heavy border.
pub fn panel(frame: &mut Frame<'_>, area: Rect, title: &str, focused: bool) -> Rect {
    let (border, colour) =
        if focused { (BorderType::Thick, theme::ACCENT) } else { (BorderType::Rounded, theme::MUTED) };
    let mut block =
        Block::bordered().border_type(border).border_style(colour).padding(Padding::horizontal(1));
    if !title.is_empty() {
        block = block.title(format!(" {} ", title.trim_end_matches([':', ' '])).fg(Color::Reset).bold());
    }
    let inside = block.inner(area);
    frame.render_widget(Clear, area);
    frame.render_widget(block, area);
    inside
}

pub fn centred(area: Rect, width: usize, height: usize) -> Rect {
    let length = |cells| Constraint::Length(u16::try_from(cells).unwrap_or(u16::MAX));
    area.centered(length(width), length(height))
}

/// Draws `lines` at the top of `area`, and returns the rest of it.
pub fn lines<'a>(frame: &mut Frame<'_>, area: Rect, lines: impl IntoIterator<Item = Line<'a>>) -> Rect {
    let lines: Vec<_> = lines.into_iter().take(area.height.into()).collect();
    let used = lines.len() as u16;
    frame.render_widget(Paragraph::new(lines), area);
    Rect { y: area.y + used, height: area.height - used, ..area }
}

pub fn wrap(text: &str, width: u16, style: impl Into<Style>) -> Vec<Line<'static>> {
    wrap_with(text, usize::from(width).into(), style.into())
}

pub fn wrap_with(text: &str, options: textwrap::Options<'_>, style: Style) -> Vec<Line<'static>> {
    textwrap::wrap(text, options).into_iter().map(|line| Line::styled(line.into_owned(), style)).collect()
}

pub fn digit(number: impl std::fmt::Display) -> Span<'static> {
    format!("{number} ").fg(theme::ACCENT).bold()
}

pub fn list<'a>(frame: &mut Frame<'_>, area: Rect, rows: impl IntoIterator<Item = Text<'a>>, cursor: usize) {
    let rows: Vec<_> = rows.into_iter().collect();
    let heights: Vec<_> = rows.iter().map(Text::height).collect();
    let list = List::new(rows).highlight_symbol("▸ ".fg(theme::ACCENT)).highlight_style(Style::new().bold());
    let list = list.highlight_spacing(HighlightSpacing::Always).scroll_padding(2);
    let mut state = ListState::default().with_selected(Some(cursor));
    frame.render_stateful_widget(list, area, &mut state);
    let (mut below, mut used) = (0, 0);
    for height in heights.iter().skip(state.offset()) {
        used += height;
        below += usize::from(used > area.height.into());
    }
    mark_hidden(frame, area, state.offset(), below);
}

/// Draws `cells` down one column after another. Of more than fit, it draws the screenful that has the cursor.
pub fn columns(frame: &mut Frame<'_>, area: Rect, cells: Vec<Span<'_>>, count: usize, cursor: usize) {
    let rows = cells.len().div_ceil(count).min(area.height.into()).max(1);
    let first = cursor - cursor % (rows * count);
    let below = cells.len().saturating_sub(first + rows * count);
    let mut text = vec![Line::default(); rows];
    for (index, cell) in cells.into_iter().enumerate().skip(first).take(rows * count) {
        text[index % rows].extend(if index == cursor {
            ["▸".fg(theme::ACCENT), cell.bold()]
        } else {
            [" ".into(), cell]
        });
    }
    lines(frame, area, text);
    mark_hidden(frame, area, first, below);
}

/// Draws `rows` from the one at `top`, which it first brings back from beyond the end.
pub fn scrolled(frame: &mut Frame<'_>, area: Rect, rows: Vec<Line<'_>>, top: &mut usize) {
    let hidden = rows.len().saturating_sub(area.height.into());
    *top = hidden.min(*top);
    lines(frame, area, rows.into_iter().skip(*top));
    mark_hidden(frame, area, *top, hidden - *top);
}

/// Says on the row below `area` how many rows are out of sight.
fn mark_hidden(frame: &mut Frame<'_>, area: Rect, above: usize, below: usize) {
    let marks = [("↑", above), ("↓", below)].into_iter().filter(|&(_, count)| count > 0);
    let text: String = marks.map(|(arrow, count)| format!(" {arrow} +{count} ")).collect();
    frame.render_widget(
        Line::from(text.fg(theme::ACCENT).bold()).right_aligned(),
        Rect { y: area.bottom(), height: 1, ..area },
    );
}

/// Where `key` takes a cursor among `count` rows.
pub fn moved(cursor: usize, count: usize, key: Key) -> usize {
    let last = count.saturating_sub(1);
    match key {
        Key::Up => cursor.checked_sub(1).unwrap_or(last),
        Key::Down if cursor >= last => 0,
        Key::Down => cursor + 1,
        Key::PageUp => cursor.saturating_sub(PAGE),
        Key::PageDown => cursor + PAGE,
        Key::Home => 0,
        Key::End => last,
        _ => cursor,
    }
    .min(last)
}

/// A line being typed.
#[derive(Default)]
pub struct Field(pub String);

impl Field {
    const MAX_BYTES: usize = 4096;

    pub fn edit(&mut self, key: Key) {
        match key {
            Key::Char(c) | Key::Pasted(c) if self.0.len() < Field::MAX_BYTES => self.0.push(c),
            Key::Backspace => {
                self.0.pop();
            }
            _ => {}
        }
    }

    /// Draws as much of its end as fits, with the cursor after it.
    pub fn draw(&self, frame: &mut Frame<'_>, area: Rect) {
        let room = usize::from(area.width).saturating_sub(3);
        let mut used = 0;
        let fitting = self.0.char_indices().rev().take_while(|(_, c)| {
            used += c.width().unwrap_or(0);
            used <= room
        });
        let start = fitting.last().map_or(0, |(index, _)| index);
        let line = Line::from(vec!["› ".fg(theme::ACCENT), self.0[start..].into()]);
        frame.set_cursor_position((area.x + line.width() as u16, area.y));
        frame.render_widget(line, area);
    }
}

/// Lines to scroll through.
pub struct Reader {
    title: String,
    lines: Vec<String>,
    top: usize,
}

impl Reader {
    pub fn new(title: &str, lines: Vec<String>) -> Reader {
        Reader { title: title.to_owned(), lines, top: 0 }
    }

    /// Says whether the key closes it.
    pub fn press(&mut self, key: Key) -> bool {
        // Unlike a cursor, it does not wrap around. Drawing brings it back from beyond the end.
        if key != Key::Up || self.top > 0 {
            self.top = moved(self.top, usize::MAX / 2, key);
        }
        matches!(key, Key::Esc | Key::Enter | Key::Char('0' | 'q' | 'h'))
    }

    pub fn draw(&mut self, frame: &mut Frame<'_>, area: Rect) {
        let widest = self.lines.iter().chain([&self.title]).map(|line| line.width()).max().unwrap_or(0);
        let width = (widest + 6).min(area.width.into());
        let rows: Vec<_> =
            self.lines.iter().flat_map(|line| wrap(line, width as u16 - 4, Style::new())).collect();
        let inside = panel(frame, centred(area, width, rows.len() + 2), &self.title, true);
        scrolled(frame, inside, rows, &mut self.top);
    }
}
