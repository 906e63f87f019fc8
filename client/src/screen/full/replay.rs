//! Stepping through a finished match.

use batalha_protocol::Seat;
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::scene;
use super::stage::{FRAME, Stage};
use super::window::{Chrome, Tui};
use crate::games::report::Mistake;
use crate::games::story;
use crate::play::view::View;
use crate::screen::widgets::keys::Key;
use crate::screen::widgets::{self, theme};
use crate::text::Text;

const LEAP: usize = 10;

/// It opens at the start, or just before the `mistake`.
pub async fn replay(tui: &mut Tui, view: &View, mistake: Option<&Mistake>) {
    let lang = tui.lang;
    // How many events there are up to each step: the start, and each event that has something to tell.
    let mut stops = vec![1];
    view.retrace(|past| {
        if story::event_line(lang, past).is_some() {
            stops.push(past.events().len());
        }
    });
    let opening = mistake.map_or(1, |mistake| mistake.events_before);
    stops.push(opening);
    stops.sort_unstable();
    stops.dedup();
    let last = stops.len() - 1;
    let mut step = stops.partition_point(|&stop| stop < opening);
    let mut stage = Stage::new(lang, view);
    stage.skip(&view.events()[..opening]);
    let viewer = mistake.map_or(Seat::FIRST, |mistake| mistake.seat);
    loop {
        let events = &view.events()[..stops[step]];
        stage.advance(events);
        let is_moving = stage.is_moving();
        let keys = vec![
            ("←→", Text::KeyStep),
            ("PgUp PgDn", Text::KeyLeap),
            ("Home End", Text::KeyEnds),
            ("Esc", if mistake.is_some() { Text::KeyBack } else { Text::KeyLeave }),
        ];
        tui.draw(
            Chrome { title: scene::title(lang, stage.view(), None), clock: None, keys },
            |frame, area| {
                let area = scene::draw(frame, area, &stage, stage.scene(viewer, false), false, Vec::new());
                let inside = widgets::panel(frame, area, &lang.text(Text::Replay), true);
                let done = usize::from(inside.width) * step / last.max(1);
                let track = Line::from(vec![
                    "━".repeat(done).fg(theme::ACCENT),
                    "·".repeat(usize::from(inside.width) - done).fg(theme::MUTED),
                ]);
                let mut lines = vec![Line::from(lang.text(Text::StepOf(step, last))), track];
                if let Some(mistake) = mistake.filter(|_| stops[step] == opening) {
                    lines.extend(widgets::wrap(&mistake.what_was_better, inside.width, theme::WARNING));
                }
                widgets::lines(frame, inside, lines);
            },
        );
        let key = tokio::select! {
            key = tui.key() => key,
            () = tokio::time::sleep(FRAME), if is_moving => continue,
        };
        stage.skip(events);
        let next = match key {
            Key::Esc | Key::Char('q' | '0') => return,
            Key::Right | Key::Down | Key::Enter | Key::Char(' ') => step + 1,
            Key::Left | Key::Up | Key::Backspace => step.saturating_sub(1),
            Key::PageDown => step + LEAP,
            Key::PageUp => step.saturating_sub(LEAP),
            Key::Home => 0,
            Key::End => last,
            _ => step,
        }
        .min(last);
        // Only a single step forward is animated.
        if next != step + 1 {
            stage = Stage::new(lang, view);
            stage.skip(&view.events()[..stops[next]]);
        }
        step = next;
    }
}
