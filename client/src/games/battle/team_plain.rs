//! Choosing a team, on the plain screens.

use batalha_protocol::Folded;

use super::plain::roster_rows;
use super::team::{RANDOM_TEAM, SAME_TEAM, TeamPicker};
use crate::screen::plain::console::{Console, layout};
use crate::text::{BattleText, SeriesText, join_names};

/// In a roster longer than this, part of a name lists those that have it.
const LONG_ROSTER: usize = 12;
const MOST_LISTED: usize = 40;

pub fn show_roster(console: &mut Console, team: &TeamPicker) {
    console.announce(BattleText::Roster);
    show_species(console, team, (0..team.roster.len()).collect());
    console.say(BattleText::OrderHint);
    // A pipe gets the course's screen as it is.
    if console.is_terminal {
        let lang = console.lang;
        if let Some(last) = &team.last {
            let names = join_names(&team.names(last), " ");
            console.print(&format!("{SAME_TEAM} - {}: {names}", lang.text(SeriesText::SameTeam)));
        }
        console.print(&format!("{RANDOM_TEAM} - {}", lang.text(SeriesText::RandomTeam)));
    }
}

pub fn show_team(console: &mut Console, team: &TeamPicker) {
    console.paragraph(layout::heading(&console.lang.text(BattleText::OrderTitle)));
    let names = team.picked.iter().map(|&index| &team.roster[index].name);
    console.paragraph((1..).zip(names).map(|(position, name)| format!("{position} - {name}")));
}

/// The species that `line` names. Any other line gets a search of the roster, or the reason for refusing it.
pub fn read_picks(console: &mut Console, team: &TeamPicker, line: &str) -> Option<Vec<usize>> {
    // A name may hold spaces, so the whole line comes first.
    if let Some(index) = find(team, line) {
        return Some(vec![index]);
    } else if let Some(quick) = team.quick_team(line) {
        return quick.map_err(|reason| console.say(reason)).ok();
    }
    let words = line.split([' ', '\t', ',']).filter(|word| !word.is_empty());
    let picks: Option<Vec<usize>> = words.map(|word| find(team, word)).collect();
    if picks.as_ref().is_some_and(|picks| !picks.is_empty()) {
        return picks;
    }
    let found = team.search(line);
    if team.roster.len() <= LONG_ROSTER || found.is_empty() {
        console.say(BattleText::NoSuchPokemon(team.roster.len()));
    } else {
        show_species(console, team, found);
    }
    None
}

fn find(team: &TeamPicker, typed: &str) -> Option<usize> {
    let folded = Folded::new(typed);
    team.numbered(typed).or_else(|| team.roster.iter().position(|species| species.name.folded() == folded))
}

fn show_species(console: &mut Console, team: &TeamPicker, indices: Vec<usize>) {
    console.paragraph(roster_rows(console.lang, &team.roster, indices.iter().copied().take(MOST_LISTED)));
    if team.roster.len() > LONG_ROSTER {
        console.say(BattleText::SearchHint(indices.len().min(MOST_LISTED), team.roster.len()));
    }
}
