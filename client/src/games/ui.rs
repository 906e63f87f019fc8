//! What the rest of the client needs of a game.

use std::time::Duration;

use batalha_protocol::{Ending, Event, ListedMatch, Options, Seat};
use batalha_rules::Game;
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::menu::{Item, Menu};
use super::report::Report;
use crate::play::view::View;
use crate::screen::plain::console::Console;
use crate::screen::widgets::theme;
use crate::text::Lang;

/// No method has a default, so that the compiler lists all that a new game must fill in.
pub trait GameUi: Sentences + Menus + PlainDrawing + FullDrawing {}

/// A game in words, for every screen.
pub trait Sentences {
    /// The heading before a match.
    fn title(&self, lang: Lang) -> String;
    /// The heading of its result.
    fn end_title(&self, lang: Lang) -> String;
    /// A line for each option that is worth telling.
    fn options(&self, lang: Lang, options: Options) -> Vec<String>;
    /// How many seats in a row play together.
    fn side_size(&self, options: Options) -> usize;
    /// The label that goes on to the next match of a series.
    fn next_in_series(&self, lang: Lang) -> String;
    /// A match's line in a list.
    fn listed_match(&self, listed: &ListedMatch) -> String;
    /// How far the match has got, for the title bar.
    fn turn_label(&self, lang: Lang, view: &View) -> Option<String>;
    /// The view's latest event in one line, if it is the game's own and worth one.
    fn event_line(&self, lang: Lang, view: &View) -> Option<String>;
    /// What goes before that line in the history.
    fn history_label(&self, view: &View) -> String;
    /// Something that the players should know before they move.
    fn warning(&self, lang: Lang, view: &View) -> Option<String>;
    fn why_it_ended(&self, lang: Lang, view: &View, ending: &Ending) -> String;
    /// The figures of a match that has ended, if it got far enough to have any.
    fn statistics(&self, lang: Lang, view: &View) -> Option<Vec<String>>;
}

/// What a game lets its players choose, on a turn and after the match.
pub trait Menus {
    /// What `seat` may choose on its turn, in the first menu or in the second.
    fn turn_menu(&self, lang: Lang, view: &View, seat: Seat, is_submenu: bool) -> Option<Menu>;
    /// Other options to offer after this match, with their label.
    fn suggestion(&self, lang: Lang, view: &View) -> Option<(String, Options)>;
    /// The label that offers an analysis, if this match can have one.
    fn analysis_offer(&self, lang: Lang, view: &View) -> Option<String>;
    /// The analysis, in words for the player in the seat of `reader`, or for anyone.
    fn analyse(&self, lang: Lang, view: &View, reader: Option<Seat>) -> Option<Report>;
}

pub trait PlainDrawing {
    /// Tells the view's latest event.
    fn narrate(&self, console: &mut Console, view: &View);
    fn print_turn_menu(&self, console: &mut Console, view: &View, seat: Seat, is_submenu: bool);
}

pub trait FullDrawing {
    fn draw(&self, frame: &mut Frame<'_>, area: Rect, scene: Scene<'_>) -> Areas;
    fn turn_menu_look(&self, lang: Lang, view: &View, seat: Seat, is_submenu: bool, menu: &Menu) -> MenuLook;
    /// How long it takes to show `event`.
    fn animation_length(&self, event: &Event) -> Duration;
}

/// What one frame of the full screen shows.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub lang: Lang,
    pub view: &'a View,
    /// The game before the view's latest event.
    pub before: &'a Game,
    /// How far that event's animation has got, from 0 to 1.
    pub progress: f32,
    /// The seat to draw first.
    pub viewer: Seat,
    /// Whether the choices are those after a match, which the animation may have yet to reach.
    pub is_over: bool,
}

impl Scene<'_> {
    pub fn is_moving(self) -> bool {
        self.progress < 1.0
    }
}

/// The parts of the screen that a game leaves to others.
#[derive(Default)]
pub struct Areas {
    pub choices: Rect,
    pub log: Rect,
    pub result: Rect,
    /// Whether the result fills its area, rather than taking only the rows that it needs.
    pub result_fills: bool,
}

/// A menu on the full screen: a row for each item, and any lines above and below them.
pub struct MenuLook {
    pub header: Vec<Line<'static>>,
    pub rows: Vec<Vec<Span<'static>>>,
    pub footer: Vec<Line<'static>>,
}

impl MenuLook {
    /// Each item's label, faded if it would be refused.
    pub fn of_labels(menu: &Menu) -> MenuLook {
        let row = |item: &Item| match item.choice {
            Ok(_) => vec![item.label.clone().into()],
            Err(_) => vec![item.label.clone().fg(theme::MUTED)],
        };
        MenuLook { header: Vec::new(), rows: menu.items.iter().map(row).collect(), footer: Vec::new() }
    }
}
