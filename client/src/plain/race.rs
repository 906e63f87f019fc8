//! GLORI on the plain screens.

use std::io::{self, IsTerminal};

use batalha_protocol::glori::{Colour, OrderRoll, RaceStart};
use batalha_protocol::{Event, Seat};
use batalha_rules::glori::{Race, board};
use crossterm::style::{Color, Stylize};

use super::{Console, layout};
use crate::colours;
use crate::text::race::{self, SIDE};
use crate::text::{Lang, Text, story};
use crate::view::View;

/// Six cells of this, with their walls, fit 80 columns.
const CELL_WIDTH: usize = 12;
/// What is left of a cell beside four pawns.
const LABEL_WIDTH: usize = 7;

/// Tells the view's latest event.
pub fn narrate(console: &mut Console, view: &View, race: &Race) {
    let lang = console.lang;
    if let Some(Event::RaceStarted(start)) = view.events().last() {
        console.announce(Text::RollsForOrder);
        console.paragraph(order_rolls(view, start));
    }
    match view.events().last() {
        Some(Event::RaceStats(_)) => console.paragraph(board_rows(lang, view, race)),
        _ => story::brief(lang, view).iter().for_each(|line| console.print(line)),
    }
}

/// The board, its legend, and where each player stands.
pub fn board_rows(lang: Lang, view: &View, race: &Race) -> Vec<String> {
    let rule = format!("+{}", format!("{}+", "-".repeat(CELL_WIDTH)).repeat(SIDE.into()));
    let cell = |square: u8| {
        let here: Vec<_> =
            race.pawns().filter(|(_, pawn)| pawn.square() == square).map(|(seat, _)| pawn(seat)).collect();
        let label = paint(&race::square_label(lang, square, LABEL_WIDTH), board::colour(square));
        format!("{label} {}{}|", here.concat(), " ".repeat(CELL_WIDTH - LABEL_WIDTH - 1 - here.len()))
    };
    let mut rows = vec![rule.clone()];
    rows.extend(
        race::rows().map(|squares| format!("|{}", squares.into_iter().map(cell).collect::<String>())),
    );
    rows.push(rule);
    let entry =
        |(colour, meaning): (Colour, String)| format!("{} {meaning}", paint(race::mark(colour), colour));
    rows.extend(
        race::legend(lang)
            .map(|row| row.into_iter().map(entry).collect::<Vec<_>>().join("  ").trim().to_owned()),
    );
    rows.extend(
        view.seats()
            .map(|seat| format!("{} {}: {}", pawn(seat), view.name(seat), race::standing(lang, race, seat))),
    );
    rows
}

pub fn show_roll_menu(console: &mut Console, view: &View, race: &Race, title: &str) {
    let lang = console.lang;
    console.paragraph(layout::heading(title).into_iter().chain(board_rows(lang, view, race)));
    console.print(&format!("1 - {}", lang.text(Text::RollOrEnter)));
}

fn order_rolls(view: &View, start: &RaceStart) -> Vec<String> {
    let round = |rolls: &Vec<_>| {
        let rolls = rolls.iter().map(|&OrderRoll { seat, die }| format!("{} {die}", view.name(seat)));
        rolls.collect::<Vec<_>>().join(", ")
    };
    start.order_rolls.iter().map(round).collect()
}

fn pawn(seat: Seat) -> String {
    paint(race::letter(seat), race::pawn_colour(seat))
}

fn paint(text: &str, colour: Colour) -> String {
    match colours::index(colour).filter(|_| io::stdout().is_terminal() && !colours::are_unwanted()) {
        Some(index) => text.with(Color::AnsiValue(index)).reverse().to_string(),
        None => text.to_owned(),
    }
}
