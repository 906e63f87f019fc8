//! The analysis on the full screen: the chart, and the mistakes, each of which opens the replay.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Text as Rows};

use super::replay::replay;
use super::window::{Chrome, Tui};
use crate::games::report::{AXIS_WIDTH, Mistake, Report};
use crate::play::view::View;
use crate::screen::widgets::keys::Key;
use crate::screen::widgets::{self, FRAME_WIDTH, theme};
use crate::text::{Lang, Text};

/// The cursor and the number that stand before a mistake.
const MARGIN: u16 = 4;

pub async fn analysis(tui: &mut Tui, view: &View, report: &Report) {
    let (lang, mut cursor) = (tui.lang, 0);
    loop {
        let mut keys = vec![("Esc", Text::KeyBack)];
        if !report.mistakes.is_empty() {
            keys.splice(..0, [("↑↓", Text::KeyMove), ("Enter", Text::KeyOpenReplay)]);
        }
        let chrome = Chrome { title: lang.text(Text::Analysis), clock: None, keys };
        tui.draw(chrome, |frame, area| draw(frame, area, lang, report, cursor));
        let chosen = match tui.key().await {
            Key::Esc | Key::Char('q' | '0') => return,
            Key::Enter => cursor,
            Key::Char(c) if let Some(digit) = c.to_digit(10) => digit as usize - 1,
            key => {
                cursor = widgets::moved(cursor, report.mistakes.len(), key);
                continue;
            }
        };
        if let Some(mistake) = report.mistakes.get(chosen) {
            cursor = chosen;
            replay(tui, view, Some(mistake)).await;
        }
    }
}

/// The mistakes take all the rows that they need, and the chart what is left.
fn draw(frame: &mut Frame<'_>, area: Rect, lang: Lang, report: &Report, cursor: usize) {
    let width = area.width - FRAME_WIDTH - MARGIN;
    let rows: Vec<_> =
        (1..).zip(&report.mistakes).map(|(number, mistake)| row(number, mistake, width)).collect();
    let height = rows.iter().map(Rows::height).sum::<usize>() as u16 + 2;
    let [above, below] = Layout::vertical([Constraint::Fill(1), Constraint::Length(height)]).areas(area);
    draw_chart(frame, above, lang, report, report.mistakes.get(cursor));
    let inside = widgets::panel(frame, below, &report.mistakes_title(lang), true);
    widgets::list(frame, inside, rows, cursor);
}

fn row(number: usize, mistake: &Mistake, width: u16) -> Rows<'static> {
    let mut lines = widgets::wrap(&mistake.what_was_played, width, Style::new());
    lines.extend(widgets::wrap(&mistake.what_was_better, width, Style::new()));
    for (index, line) in lines.iter_mut().enumerate() {
        line.spans.insert(0, if index == 0 { widgets::digit(number) } else { "  ".into() });
    }
    lines.into()
}

fn draw_chart(frame: &mut Frame<'_>, area: Rect, lang: Lang, report: &Report, chosen: Option<&Mistake>) {
    let inside = widgets::panel(frame, area, &report.chart_title, false);
    let mut notes: Vec<_> = report.luck.iter().map(|line| Line::from(line.as_str())).collect();
    // Besides the chart's own rows, there are its axis and its turns.
    let mut height = usize::from(inside.height).saturating_sub(notes.len() + 2);
    if height > 5 {
        notes.push(lang.text(Text::Estimates).fg(theme::MUTED).into());
        height -= 1;
    }
    let width = usize::from(inside.width) - AXIS_WIDTH;
    widgets::lines(frame, inside, report.chart(lang, width, height).into_iter().map(Line::from).chain(notes));
    if let Some(mistake) = chosen {
        let x = inside.x + (AXIS_WIDTH + report.column_of(mistake.turns_before, width)) as u16;
        let on_the_axis = Rect::new(x, inside.y + height as u16, 1, 1);
        frame.render_widget("▲".fg(theme::ACCENT).bold(), on_the_axis.intersection(inside));
    }
}
