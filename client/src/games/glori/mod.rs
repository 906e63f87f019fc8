//! GLORI, the race of pawns.

mod full;
pub mod marks;
mod plain;
mod story;

use batalha_protocol::glori::Mode;
use batalha_protocol::{Move, Options, Seat};

use super::menu::{Choice, Menu};
use super::ui::{GameUi, Menus};
use crate::games::report::Report;
use crate::play::view::View;
use crate::text::{GloriText, Lang};

/// Each mode with each number of players that it takes.
pub const TABLES: [(Mode, u8); 4] =
    [(Mode::Singles, 2), (Mode::Singles, 3), (Mode::Singles, 4), (Mode::Pairs, 4)];

pub struct GloriUi;

impl GameUi for GloriUi {}

impl Menus for GloriUi {
    fn turn_menu(&self, lang: Lang, view: &View, seat: Seat, _: bool) -> Option<Menu> {
        let mut menu = Menu::new(view.name(seat).to_string());
        menu.add(lang.text(GloriText::RollDie), Ok(Choice::Play(Move::Roll)));
        Some(menu)
    }

    fn suggestion(&self, _: Lang, _: &View) -> Option<(String, Options)> {
        None
    }

    /// A race has no decisions to analyse.
    fn analysis_offer(&self, _: Lang, _: &View) -> Option<String> {
        None
    }

    fn analyse(&self, _: Lang, _: &View, _: Option<Seat>) -> Option<Report> {
        None
    }
}
