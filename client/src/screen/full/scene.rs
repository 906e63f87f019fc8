//! A match on the screen, whether it is played, watched or replayed.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::Line;

use super::stage::{Stage, Tone};
use crate::games::ui::{Areas, Scene};
use crate::games::{story, ui_of};
use crate::play::view::View;
use crate::screen::widgets::{self, theme};
use crate::text::{Lang, Text};

/// Two lines and a border.
const SMALLEST_CHAT: u16 = 4;

/// The players, or else their running `score`, and the turn. A score is long, so it comes last, where it may be cut.
pub fn title(lang: Lang, view: &View, score: Option<String>) -> String {
    let turn = ui_of(view.kind()).turn_label(lang, view);
    let parts = match score {
        Some(score) => [turn, Some(score)],
        None => [Some(story::versus(&view.info().table)), turn],
    };
    parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

/// Draws the stage, and returns the place for the choices. The chat gets a panel once somebody has spoken.
///
/// The `last_words` follow the history.
pub fn draw(
    frame: &mut Frame<'_>,
    area: Rect,
    stage: &Stage,
    scene: Scene<'_>,
    hides_chat: bool,
    last_words: Vec<String>,
) -> Rect {
    let Scene { lang, view, .. } = scene;
    let areas = ui_of(view.kind()).draw(frame, area, scene);
    let shows_chat = !hides_chat && stage.log.iter().any(|(tone, _)| *tone == Tone::Chat);
    let chat_height = if shows_chat { SMALLEST_CHAT.max(areas.log.height * 2 / 5) } else { 0 };
    let [history, chat] =
        Layout::vertical([Constraint::Fill(1), Constraint::Length(chat_height)]).areas(areas.log);
    let title = lang.text(if hides_chat { Text::HistoryWithChatHidden } else { Text::History });
    let last_words: Vec<_> = last_words.into_iter().map(|line| (Tone::Notice, line)).collect();
    draw_log(
        frame,
        history,
        &title,
        stage.log.iter().filter(|(tone, _)| *tone != Tone::Chat).chain(&last_words),
    );
    if shows_chat {
        draw_log(
            frame,
            chat,
            &lang.text(Text::ChatWithKey),
            stage.log.iter().filter(|(tone, _)| *tone == Tone::Chat),
        );
    }
    draw_result(frame, &areas, lang, view);
    areas.choices
}

/// The latest lines that fit, the newest in bold.
fn draw_log<'a>(
    frame: &mut Frame<'_>,
    area: Rect,
    title: &str,
    log: impl DoubleEndedIterator<Item = &'a (Tone, String)>,
) {
    let inside = widgets::panel(frame, area, title, false);
    let newest_first = log.rev().enumerate();
    let rows = newest_first.flat_map(|(age, (tone, text))| {
        let style = match tone {
            Tone::Story => Style::new(),
            Tone::Chat => theme::CHAT.into(),
            Tone::Notice => theme::WARNING.into(),
        };
        // All lines but the first are indented, so that each entry stands out.
        let hanging = textwrap::Options::new(inside.width.into()).subsequent_indent("  ");
        widgets::wrap_with(text, hanging, if age == 0 { style.bold() } else { style }).into_iter().rev()
    });
    let rows: Vec<_> = rows.take(inside.height.into()).collect();
    widgets::lines(frame, inside, rows.into_iter().rev());
}

fn draw_result(frame: &mut Frame<'_>, areas: &Areas, lang: Lang, view: &View) {
    let Some(ending) = view.ending() else { return };
    let game = ui_of(view.kind());
    let [why, who] = story::result(lang, view, ending);
    let width = areas.result.width.saturating_sub(widgets::FRAME_WIDTH);
    let mut rows = widgets::wrap(&who, width, Style::new().fg(theme::ACCENT).bold());
    for line in [why].into_iter().chain(game.statistics(lang, view).unwrap_or_default()) {
        rows.extend(widgets::wrap(&line, width, Style::new()));
    }
    let mut area = areas.result;
    if !areas.result_fills {
        area = widgets::centred(area, area.width.into(), rows.len() + 2);
    }
    let inside = widgets::panel(frame, area, &game.end_title(lang), false);
    widgets::lines(frame, inside, rows.into_iter().map(Line::centered));
}
