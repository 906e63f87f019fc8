//! GLORI on the plain screens.

use std::io::{self, IsTerminal};

use batalha_protocol::glori::{Colour, OrderRoll, RaceStart};
use batalha_protocol::{Event, Seat};
use batalha_rules::glori::{Race, board};
use crossterm::style::{Color, Stylize};

use super::GloriUi;
use super::marks::{self, SIDE};
use crate::games::ui::{PlainDrawing, Sentences};
use crate::play::view::View;
use crate::screen::plain::console::{Console, layout, wants_no_colour};
use crate::text::{GloriText, Lang, Text};

/// Six cells of this, with their walls, fit 80 columns.
const CELL_WIDTH: usize = 12;
/// What is left of a cell beside four pawns.
const LABEL_WIDTH: usize = 7;

impl PlainDrawing for GloriUi {
    fn narrate(&self, console: &mut Console, view: &View) {
        let lang = console.lang;
        match (view.events().last(), view.game().race()) {
            (Some(Event::RaceStarted(start)), _) => {
                console.announce(GloriText::RollsForOrder);
                console.paragraph(order_rolls(view, start));
            }
            (Some(Event::RaceStats(_)), Some(race)) => console.paragraph(board_rows(lang, view, race)),
            _ => {}
        }
        if let Some(line) = self.event_line(lang, view) {
            console.print(&line);
        }
    }

    fn print_turn_menu(&self, console: &mut Console, view: &View, seat: Seat, _: bool) {
        let lang = console.lang;
        let Some(race) = view.game().race() else { return };
        let title = lang.text(Text::TurnOf(&view.name(seat).as_str().to_uppercase()));
        console.paragraph(layout::heading(&title).into_iter().chain(board_rows(lang, view, race)));
        console.print(&format!("1 - {}", lang.text(GloriText::RollOrEnter)));
    }
}

/// The board, its legend, and where each player stands.
fn board_rows(lang: Lang, view: &View, race: &Race) -> Vec<String> {
    let rule = format!("+{}", format!("{}+", "-".repeat(CELL_WIDTH)).repeat(SIDE.into()));
    let cell = |square: u8| {
        let here: Vec<_> =
            race.pawns().filter(|(_, pawn)| pawn.square() == square).map(|(seat, _)| pawn(seat)).collect();
        let label = paint(&marks::square_label(lang, square, LABEL_WIDTH), board::colour(square));
        format!("{label} {}{}|", here.concat(), " ".repeat(CELL_WIDTH - LABEL_WIDTH - 1 - here.len()))
    };
    let mut rows = vec![rule.clone()];
    for squares in marks::rows() {
        rows.push(format!("|{}", squares.into_iter().map(cell).collect::<String>()));
    }
    rows.push(rule);
    let entry = |(colour, meaning)| format!("{} {meaning}", paint(marks::mark(colour), colour));
    for row in marks::legend(lang) {
        rows.push(row.into_iter().map(entry).collect::<Vec<_>>().join("  ").trim().to_owned());
    }
    for seat in view.seats() {
        rows.push(format!("{} {}: {}", pawn(seat), view.name(seat), marks::standing(lang, race, seat)));
    }
    rows
}

fn order_rolls(view: &View, start: &RaceStart) -> Vec<String> {
    let round = |rolls: &Vec<_>| {
        let rolls = rolls.iter().map(|&OrderRoll { seat, die }| format!("{} {die}", view.name(seat)));
        rolls.collect::<Vec<_>>().join(", ")
    };
    start.order_rolls.iter().map(round).collect()
}

fn pawn(seat: Seat) -> String {
    paint(marks::letter(seat), marks::pawn_colour(seat))
}

fn paint(text: &str, colour: Colour) -> String {
    let shows_colour = io::stdout().is_terminal() && !wants_no_colour();
    match marks::terminal_colour(colour) {
        Some(index) if shows_colour => text.with(Color::AnsiValue(index)).reverse().to_string(),
        _ => text.to_owned(),
    }
}
