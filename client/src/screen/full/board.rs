//! A tournament on the full screen: its tables on the left, and its standings or its bracket on the right.

use batalha_protocol::tournament::{Pairing, Stage};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span, Text as Rows};
use unicode_width::UnicodeWidthStr;

use super::pages::{preamble, shortcut_rows};
use crate::games::battle::look;
use crate::screen::page::Page;
use crate::screen::widgets::{self, theme};
use crate::text::{Lang, TournamentText, fit, fit_name, spread};
use crate::tournament::{Board, bracket, podium, story};

const BAR_WIDTH: usize = 5;
/// Between two names: their bars, with a space before, between and after.
const MIDDLE_WIDTH: usize = 2 * BAR_WIDTH + 3;
/// The cursor, and a table's number.
const MARGIN: usize = 5;
const NARROWEST_COLUMN: usize = 17;
const DIVIDER: &str = " │ ";

/// Draws the headline, the clock, the notes and the shortcuts. Returns the place that is left between them.
pub fn draw_frame(
    frame: &mut Frame<'_>,
    area: Rect,
    lang: Lang,
    board: &Board,
    page: &Page,
    notices: &[String],
) -> Rect {
    let notes = preamble(notices, &page.notes, area.width - 2, false);
    let shortcuts = shortcut_rows(page, area.width);
    let heights = [
        Constraint::Length(1),
        Constraint::Max(notes.len() as u16),
        Constraint::Min(10),
        Constraint::Length(shortcuts.len() as u16),
    ];
    let [top, below_top, middle, bottom] = Layout::vertical(heights).areas(area);
    let clock = page.clock.as_ref().map_or(String::new(), |clock| format!(" {clock} "));
    let headline = fit(
        &format!(" {}", story::headline(lang, board)),
        usize::from(top.width).saturating_sub(clock.width()),
    );
    frame.render_widget(headline.bold() + clock.fg(theme::ACCENT).reversed().bold(), top);
    widgets::lines(frame, Rect { x: below_top.x + 1, width: below_top.width - 1, ..below_top }, notes);
    widgets::lines(frame, bottom, shortcuts);
    middle
}

pub fn draw_panels(
    frame: &mut Frame<'_>,
    area: Rect,
    lang: Lang,
    board: &Board,
    page: &Page,
    cursor: usize,
    top: &mut usize,
) {
    let [left, right] =
        Layout::horizontal([Constraint::Length((area.width * 46 / 100).max(42)), Constraint::Fill(1)])
            .areas(area);
    let report = &board.report;
    let title = match report.state {
        Stage::Running => story::tables_title(lang, board),
        Stage::Open => lang.text(TournamentText::HowItWorks),
        Stage::Finished if report.called_off => lang.text(TournamentText::Tournament),
        Stage::Finished => lang.text(TournamentText::Podium),
    };
    let inside = widgets::panel(frame, left, &title, true);
    let above = above_the_items(lang, board, inside.width);
    let inside = widgets::lines(frame, inside, above);
    let tables = (1..)
        .zip(board.tables())
        .map(|(number, pairing)| table_row(lang, board, number, pairing, inside.width.into()));
    let way_out = widgets::digit(" 0") + page.zero.as_str().into();
    widgets::list(frame, inside, tables.chain([way_out]).map(Rows::from), cursor);

    let title = match board.has_standings() {
        false => TournamentText::Entered(report.standings.len()),
        true if report.bracket.is_empty() => TournamentText::Standings,
        true => TournamentText::Bracket,
    };
    let inside = widgets::panel(frame, right, &lang.text(title), false);
    let (width, height) = (inside.width.into(), inside.height.into());
    let rows = match report.bracket.is_empty() || !board.has_standings() {
        true => standings(lang, board, width, height),
        false => bracket::draw(report, width, height).into_iter().map(Line::from).collect(),
    };
    widgets::scrolled(frame, inside, rows, top);
}

/// The rules before it begins, and the podium after it ends.
fn above_the_items(lang: Lang, board: &Board, width: u16) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    if !board.has_standings() {
        for sentence in story::how_it_works(lang, &board.report) {
            lines.extend(widgets::wrap(&sentence, width, Style::new()));
            lines.push(Line::default());
        }
    } else if board.is_finished() {
        lines.push(Line::default());
        for row in podium::draw(&board.report.standings, width.into()) {
            let pieces = row.split_inclusive('█').flat_map(|piece| match piece.strip_suffix('█') {
                Some(text) => vec![text.to_owned().bold(), "█".fg(theme::ACCENT)],
                None => vec![piece.to_owned().bold()],
            });
            lines.push(pieces.collect());
        }
        lines.push(Line::default());
        // A step may be too narrow for a whole name.
        let winners = board.report.standings.iter().take(3).filter(|row| row.rank <= 3 && !row.never_played);
        lines.extend(winners.map(|row| story::short_row(lang, row, width.into()).into()));
        lines.push(Line::default());
    }
    lines
}

fn table_row(lang: Lang, board: &Board, number: usize, pairing: &Pairing, width: usize) -> Line<'static> {
    let name_width = width.saturating_sub(MARGIN + MIDDLE_WIDTH) / 2;
    let name = |seat: usize| {
        let Some(name) = pairing.players.get(seat) else { return Span::default() };
        let has_lost = pairing.points.as_ref().is_some_and(|points| points.len() == 2 && points[seat] == 0.0);
        let style = if has_lost { Style::new().fg(theme::MUTED) } else { Style::new() };
        Span::styled(fit_name(name, name_width), if board.is_viewer(name) { style.reversed() } else { style })
    };
    let mut row = widgets::digit(format!("{number:>2}")) + name(0);
    match (story::result(lang, pairing), board.health(pairing)) {
        (None, Some(health)) => {
            for hp in health {
                row.push_span(" ");
                row.extend(look::bar(hp.into(), 100, BAR_WIDTH, ["■", "·"]));
            }
            row.push_span(" ");
        }
        (result, _) => row.push_span(format!("{:^MIDDLE_WIDTH$}", result.unwrap_or("×".into()))),
    }
    row + name(1)
}

/// With every tie-break if that fits, and else with only the points, in as many columns as it takes.
fn standings(lang: Lang, board: &Board, width: usize, height: usize) -> Vec<Line<'static>> {
    let (report, entrants) = (&board.report, &board.report.standings);
    let cell = |index: usize, text: &str, width: usize| {
        let is_own = entrants.get(index).is_some_and(|row| board.is_viewer(&row.name));
        Span::styled(spread(text, width), if is_own { Style::new().reversed() } else { Style::new() })
    };
    if board.has_standings() && entrants.len() < height && width >= story::TABLE_WIDTH - 6 {
        let rows = story::standings(lang, report);
        let header = Line::from(spread(&rows[0], width).fg(theme::MUTED));
        return [header]
            .into_iter()
            .chain(rows[1..].iter().enumerate().map(|(index, row)| cell(index, row, width).into()))
            .collect();
    }
    let columns = entrants.len().div_ceil(height.max(1)).min(width / NARROWEST_COLUMN).max(1);
    let (column_width, length) =
        ((width + DIVIDER.width()) / columns - DIVIDER.width(), entrants.len().div_ceil(columns));
    let mut lines = vec![Line::default(); length];
    for (index, row) in entrants.iter().enumerate() {
        let text = if !board.has_standings() {
            fit_name(&row.name, column_width)
        } else {
            story::short_row(lang, row, column_width)
        };
        lines[index % length].extend((index >= length).then(|| DIVIDER.fg(theme::MUTED)));
        lines[index % length].push_span(cell(index, &text, column_width));
    }
    lines
}
