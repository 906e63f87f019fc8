//! A match on the screen, whether it is played, watched or replayed.

use batalha_protocol::Seat;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::Line;

use super::stage::{Stage, Tone};
use super::{battle, race, theme, widgets};
use crate::text::{Lang, Text, story};
use crate::view::View;

/// From this height on, the chat has a panel of its own.
const ROOM_FOR_CHAT: u16 = 16;

/// The parts of the screen that a game leaves to others.
pub struct Areas {
    pub choices: Rect,
    pub log: Rect,
    pub result: Rect,
}

pub struct Viewpoint {
    /// The seat to draw first.
    pub viewer: Seat,
    pub has_chat: bool,
    /// Whether the choices are those after a match, which the stage may have yet to reach.
    pub is_over: bool,
}

pub fn title(lang: Lang, view: &View) -> String {
    let players = story::versus(&view.info().table);
    match view.battle() {
        Some(battle) => format!(
            "{players} · {}",
            lang.text(Text::TurnNumber(battle.turns_taken() + u32::from(view.ending().is_none())))
        ),
        None => players,
    }
}

/// Draws the stage, and returns the place for the choices.
pub fn draw(
    frame: &mut Frame<'_>,
    area: Rect,
    lang: Lang,
    stage: &Stage,
    Viewpoint { viewer, has_chat, is_over }: Viewpoint,
) -> Rect {
    let areas = match stage.view().game().race() {
        Some(race) => race::draw(frame, area, lang, stage, race, is_over),
        None => battle::draw(frame, area, lang, stage, viewer),
    };
    if has_chat && areas.log.height >= ROOM_FOR_CHAT {
        let [history, chat] = Layout::vertical([Constraint::Fill(2), Constraint::Fill(1)]).areas(areas.log);
        draw_log(frame, history, &lang.text(Text::History), stage, |tone| tone != Tone::Chat);
        draw_log(frame, chat, &lang.text(Text::Chat), stage, |tone| tone == Tone::Chat);
    } else {
        draw_log(
            frame,
            areas.log,
            &lang.text(if has_chat { Text::HistoryAndChat } else { Text::History }),
            stage,
            |_| true,
        );
    }
    draw_result(frame, areas.result, lang, stage.view());
    areas.choices
}

/// The latest lines that fit, the newest in bold.
fn draw_log(frame: &mut Frame<'_>, area: Rect, title: &str, stage: &Stage, wanted: fn(Tone) -> bool) {
    let inside = widgets::panel(frame, area, title, false);
    let newest_first = stage.log().iter().rev().filter(|(tone, _)| wanted(*tone)).enumerate();
    let rows = newest_first.flat_map(|(age, (tone, text))| {
        let style = match tone {
            Tone::Story => Style::new(),
            Tone::Chat => theme::CHAT.into(),
            Tone::Notice => theme::WARNING.into(),
        };
        widgets::wrap_hanging(text, inside.width, if age == 0 { style.bold() } else { style })
            .into_iter()
            .rev()
    });
    let rows: Vec<_> = rows.take(inside.height.into()).collect();
    widgets::lines(frame, inside, rows.into_iter().rev());
}

fn draw_result(frame: &mut Frame<'_>, area: Rect, lang: Lang, view: &View) {
    let Some(ending) = view.ending() else { return };
    let [why, who] = story::result(lang, view, ending);
    let details = [why]
        .into_iter()
        .chain(story::statistics(lang, view))
        .flat_map(|line| widgets::wrap(&line, area.width - widgets::FRAME_WIDTH, Style::new()));
    let who = widgets::wrap(&who, area.width - widgets::FRAME_WIDTH, Style::new().fg(theme::ACCENT).bold());
    let rows: Vec<_> = who.into_iter().chain(details).map(Line::centered).collect();
    let area = if view.game().race().is_some() {
        widgets::centred(area, area.width.into(), rows.len() + 2)
    } else {
        area
    };
    let inside = widgets::panel(frame, area, &story::end_title(lang, view), false);
    widgets::lines(frame, inside, rows);
}
