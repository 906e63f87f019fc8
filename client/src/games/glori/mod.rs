//! GLORI, the race of pawns.

mod full;
pub mod marks;
pub mod plain;
mod story;
pub mod text;

use std::time::Duration;

use batalha_protocol::glori::Mode;
use batalha_protocol::{Ending, Event, ListedMatch, Options, Table};
use ratatui::Frame;
use ratatui::layout::Rect;

use super::ui::{Areas, GameUi, Scene};
use crate::console::Console;
use crate::text::{Lang, join_names};
use crate::view::View;
use text::GloriText;

pub struct GloriUi;

impl GameUi for GloriUi {
    fn title(&self, lang: Lang) -> String {
        lang.text(GloriText::Glori)
    }

    fn end_title(&self, lang: Lang) -> String {
        lang.text(GloriText::RaceOver)
    }

    fn ranking_title(&self, lang: Lang) -> Option<String> {
        Some(self.title(lang))
    }

    fn options(&self, lang: Lang, options: Options) -> Vec<String> {
        let Options::Glori(options) = options else { return Vec::new() };
        vec![format!("{}: {}", self.title(lang), lang.text(GloriText::mode(options.mode, options.players)))]
    }

    fn versus(&self, table: &Table) -> String {
        let in_pairs = matches!(table.options, Options::Glori(options) if options.mode == Mode::Pairs);
        let sides = table.players.chunks(if in_pairs { 2 } else { 1 });
        sides.map(|side| join_names(side, " + ")).collect::<Vec<_>>().join(" vs ")
    }

    fn listed_match(&self, listed: &ListedMatch) -> String {
        format!("#{} GLORI: {}", listed.id, join_names(&listed.players, ", "))
    }

    fn turn_label(&self, _: Lang, _: &View) -> Option<String> {
        None
    }

    fn event_line(&self, lang: Lang, view: &View) -> Option<String> {
        story::event_line(lang, view)
    }

    fn history_label(&self, _: &View) -> String {
        String::new()
    }

    fn warning(&self, _: Lang, _: &View) -> Option<String> {
        None
    }

    fn why_it_ended(&self, lang: Lang, _: &View, ending: &Ending) -> String {
        story::why_it_ended(lang, ending)
    }

    fn statistics(&self, lang: Lang, view: &View) -> Vec<String> {
        story::statistics(lang, view).unwrap_or_default()
    }

    fn narrate(&self, console: &mut Console, view: &View) {
        plain::narrate(console, view);
    }

    fn draw(&self, frame: &mut Frame<'_>, area: Rect, scene: Scene<'_>) -> Areas {
        full::draw(frame, area, scene)
    }

    fn animation_length(&self, event: &Event) -> Duration {
        full::animation_length(event)
    }
}
