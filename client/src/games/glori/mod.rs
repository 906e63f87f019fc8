//! GLORI, the race of pawns.

mod full;
pub mod marks;
mod plain;
mod story;
pub mod text;

use std::time::Duration;

use batalha_protocol::glori::Mode;
use batalha_protocol::{Ending, Event, ListedMatch, Move, Options, Seat, Table};
use ratatui::Frame;
use ratatui::layout::Rect;

use super::menu::{Choice, Menu};
use super::ui::{Areas, GameUi, MenuLook, Scene};
use crate::console::Console;
use crate::text::{Lang, Text, join_names};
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

    fn waiting_for(&self, lang: Lang, _: &View, names: &str) -> String {
        lang.text(Text::WaitingFor(names))
    }

    fn turn_menu(&self, lang: Lang, view: &View, seat: Seat, _: bool) -> Option<Menu> {
        let mut menu = Menu::new(view.name(seat).to_string());
        menu.add(lang.text(GloriText::RollDie), Ok(Choice::Play(Move::Roll)));
        Some(menu)
    }

    fn print_turn_menu(&self, console: &mut Console, view: &View, seat: Seat, _: bool) {
        plain::print_roll_menu(console, view, seat);
    }

    fn turn_menu_look(&self, _: Lang, _: &View, _: Seat, _: bool, menu: &Menu) -> MenuLook {
        MenuLook::of_labels(menu)
    }

    fn suggestion(&self, _: Lang, _: &View) -> Option<(String, Options)> {
        None
    }

    /// A race has no decisions to analyse.
    fn analysis_offer(&self, _: Lang, _: &View) -> Option<String> {
        None
    }

    fn analyse(&self, _: Lang, _: &View, _: &mut dyn FnMut(usize)) -> Option<Vec<String>> {
        None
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
