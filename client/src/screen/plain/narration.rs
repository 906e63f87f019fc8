//! A match of any game, told as it goes.

use batalha_protocol::Event;

use super::console::{Console, layout};
use crate::games::report::Report;
use crate::games::{story, ui_of};
use crate::play::view::View;
use crate::text::Text;

/// The title, the players, and any option that is not the usual one.
pub fn introduce(console: &mut Console, view: &View) {
    let (lang, game) = (console.lang, ui_of(view.kind()));
    let table = &view.info().table;
    console.paragraph(layout::banner(&game.title(lang), layout::TITLE_WIDTH));
    console.paragraph([story::versus(table)]);
    console.paragraph(game.options(lang, table.options));
}

/// Tells the view's latest event.
pub fn narrate(console: &mut Console, view: &View) {
    let (lang, game) = (console.lang, ui_of(view.kind()));
    let Some(ending) = view.ending() else { return game.narrate(console, view) };
    console.paragraph(layout::banner(&game.end_title(lang), layout::RESULT_WIDTH));
    for line in story::course_result(lang, view, ending) {
        console.paragraph([line]);
    }
    console.paragraph(game.statistics(lang, view).unwrap_or_default());
}

/// Its history in brief, and where it stands now.
pub fn sum_up(console: &mut Console, view: &View) {
    console.paragraph(story::history(console.lang, view));
    if matches!(view.events().last(), Some(Event::Turn { .. } | Event::Ended(_))) {
        narrate(console, view);
    }
}

/// Prints a whole match.
pub fn retell(console: &mut Console, view: &View) {
    introduce(console, view);
    view.retrace(|past| narrate(console, past));
}

pub fn analysis(console: &mut Console, report: &Report) {
    console.section(&console.lang.text(Text::Analysis), report.lines(console.lang));
}
