//! A match of any game in sentences, for every screen.

use batalha_protocol::hosting::Authority;
use batalha_protocol::{EndReason, Ending, ListedMatch, Seat, Table};

use super::ui_of;
use crate::play::view::View;
use crate::text::{Lang, RoomText, Text, TournamentText, join_names};

/// The view's latest event in one line, if it is worth one.
pub fn event_line(lang: Lang, view: &View) -> Option<String> {
    match view.ending() {
        Some(ending) => Some(result(lang, view, ending).join(" ")),
        None => ui_of(view.kind()).event_line(lang, view),
    }
}

/// The whole match, an event a line.
pub fn history(lang: Lang, view: &View) -> Vec<String> {
    let mut lines = Vec::new();
    view.retrace(|past| {
        if let Some(line) = event_line(lang, past) {
            lines.push(ui_of(view.kind()).history_label(past) + &line);
        }
    });
    lines
}

/// Why the match ended, and who won.
pub fn result(lang: Lang, view: &View, ending: &Ending) -> [String; 2] {
    let [why, outcome] = course_result(lang, view, ending);
    let winners = join_names(ending.winners.iter().map(|&seat| view.name(seat)), &lang.text(Text::And));
    match ending.winners.len() {
        0 => [why, outcome],
        _ if winners == lang.text(Text::ComputerName) => [why, lang.text(Text::ComputerWins)],
        _ => [why, lang.text(Text::VictoryOf(&winners))],
    }
}

/// The same in the words of the course's plain screens, which are fixed.
pub fn course_result(lang: Lang, view: &View, ending: &Ending) -> [String; 2] {
    let winners = view.names(ending.winners.iter().copied());
    let who = match ending.winners.len() {
        0 if ending.reason.is_drop_out() => Text::NoWinner,
        0 => Text::Draw,
        1 => Text::Winner(&winners),
        _ => Text::Winners(&winners),
    };
    let why = match ending.reason {
        _ if view.verdict == Some(Authority::Tournament) => lang.text(TournamentText::VoidedForRound),
        EndReason::Abandoned if view.verdict.is_some() => lang.text(RoomText::Voided),
        _ if view.verdict.is_some() => lang.text(RoomText::Removed),
        _ => ui_of(view.kind()).why_it_ended(lang, view, ending),
    };
    [why, lang.text(who)]
}

/// Each side's seats, and its names.
pub fn sides(table: &Table) -> Vec<(Vec<Seat>, String)> {
    let size = ui_of(table.options.game()).side_size(table.options);
    let seats: Vec<Seat> = Seat::all(table.players.len()).collect();
    let names = table.players.chunks(size).map(|side| join_names(side, " + "));
    seats.chunks(size).map(<[Seat]>::to_vec).zip(names).collect()
}

/// Who plays whom.
pub fn versus(table: &Table) -> String {
    sides(table).into_iter().map(|(_, names)| names).collect::<Vec<_>>().join(" vs ")
}

pub fn listed_match(listed: &ListedMatch) -> String {
    ui_of(listed.game).listed_match(listed)
}

/// Who is waiting at a table, and for what.
pub fn open_table(lang: Lang, table: &Table) -> String {
    let waiting = lang.text(Text::IsWaiting(&join_names(&table.players, ", ")));
    let options = ui_of(table.options.game()).options(lang, table.options).join("; ");
    if options.is_empty() { waiting } else { format!("{waiting} ({options})") }
}
