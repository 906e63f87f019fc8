//! The Pokémon battle.

pub mod analysis;
mod full;
mod plain;
mod story;
pub mod team;
pub mod team_full;
pub mod team_plain;
pub mod text;
mod turn;
mod turn_full;

use std::time::Duration;

use batalha_protocol::{Ending, Event, ListedMatch, Options, Seat, Table};
use ratatui::Frame;
use ratatui::layout::Rect;

use super::menu::Menu;
use super::ui::{Areas, GameUi, MenuLook, Scene};
use crate::console::Console;
use crate::text::{Lang, Text, join_names};
use crate::view::View;
use text::BattleText;

pub struct BattleUi;

impl GameUi for BattleUi {
    fn title(&self, lang: Lang) -> String {
        lang.text(Text::Title)
    }

    fn end_title(&self, lang: Lang) -> String {
        lang.text(BattleText::BattleOver)
    }

    /// The battle is the default game, so its ranking needs no name.
    fn ranking_title(&self, _: Lang) -> Option<String> {
        None
    }

    fn options(&self, lang: Lang, options: Options) -> Vec<String> {
        story::options(lang, options)
    }

    fn versus(&self, table: &Table) -> String {
        join_names(&table.players, " vs ")
    }

    fn listed_match(&self, listed: &ListedMatch) -> String {
        format!("#{} {}", listed.id, join_names(&listed.players, " vs "))
    }

    fn turn_label(&self, lang: Lang, view: &View) -> Option<String> {
        let turns = view.game().battle()?.turns_taken();
        Some(lang.text(BattleText::TurnNumber(if view.ending().is_some() { turns } else { turns + 1 })))
    }

    fn event_line(&self, lang: Lang, view: &View) -> Option<String> {
        story::event_line(lang, view)
    }

    fn history_label(&self, view: &View) -> String {
        story::history_label(view)
    }

    fn warning(&self, lang: Lang, view: &View) -> Option<String> {
        story::switch_warning(lang, view.game().battle()?)
    }

    fn why_it_ended(&self, lang: Lang, view: &View, ending: &Ending) -> String {
        story::why_it_ended(lang, view, ending)
    }

    fn statistics(&self, lang: Lang, view: &View) -> Vec<String> {
        story::statistics(lang, view).unwrap_or_default()
    }

    fn waiting_for(&self, lang: Lang, view: &View, names: &str) -> String {
        match view.game().battle() {
            Some(_) => lang.text(Text::WaitingFor(names)),
            None => lang.text(BattleText::WaitingForOrder(names)),
        }
    }

    fn turn_menu(&self, lang: Lang, view: &View, seat: Seat, is_submenu: bool) -> Option<Menu> {
        Some(turn::menu(lang, view.game().battle()?, seat, is_submenu))
    }

    fn print_turn_menu(&self, console: &mut Console, view: &View, seat: Seat, is_submenu: bool) {
        if let Some(battle) = view.game().battle() {
            plain::print_turn_menu(console, battle, seat, is_submenu);
        }
    }

    fn turn_menu_look(&self, lang: Lang, view: &View, seat: Seat, is_submenu: bool, menu: &Menu) -> MenuLook {
        match view.game().battle() {
            Some(battle) => turn_full::look(lang, battle, seat, is_submenu, menu),
            None => MenuLook::of_labels(menu),
        }
    }

    fn suggestion(&self, lang: Lang, view: &View) -> Option<(String, Options)> {
        turn::suggestion(lang, view)
    }

    fn analysis_offer(&self, lang: Lang, view: &View) -> Option<String> {
        if view.game().battle()?.turns_taken() > 0 {
            Some(lang.text(BattleText::AnalyseBattle))
        } else {
            None
        }
    }

    fn analyse(&self, lang: Lang, view: &View, progress: &mut dyn FnMut(usize)) -> Option<Vec<String>> {
        let found = batalha_computer::analysis::analyse(view.info(), view.events(), progress)?;
        Some(analysis::report(lang, view, &found))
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
