//! A match of either game, told as it goes.

use batalha_protocol::{Ending, Event};

use super::{Console, battle, layout, race};
use crate::text::{Text, story};
use crate::view::View;

/// The title, the players, and any option that is not the usual one.
pub fn introduce(console: &mut Console, view: &View) {
    let (lang, table) = (console.lang, &view.info().table);
    let title = if view.game().race().is_some() { Text::Glori } else { Text::Title };
    console.paragraph(layout::banner(&lang.text(title), layout::TITLE_WIDTH));
    console.paragraph([story::versus(table)]);
    console.paragraph(story::options(lang, table.options));
}

/// Tells the view's latest event.
pub fn narrate(console: &mut Console, view: &View) {
    match (view.events().last(), view.game().race()) {
        (Some(Event::Ended(ending)), _) => conclude(console, view, ending),
        (_, Some(race)) => race::narrate(console, view, race),
        (_, None) => battle::narrate(console, view),
    }
}

/// Prints a whole match.
pub fn retell(console: &mut Console, view: &View) {
    introduce(console, view);
    view.retrace(|past| narrate(console, past));
}

fn conclude(console: &mut Console, view: &View, ending: &Ending) {
    let lang = console.lang;
    console.paragraph(layout::banner(&story::end_title(lang, view), layout::RESULT_WIDTH));
    story::result(lang, view, ending).into_iter().for_each(|line| console.paragraph([line]));
    console.paragraph(story::statistics(lang, view));
}
