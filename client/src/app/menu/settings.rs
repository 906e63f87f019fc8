//! The menu's page of options.

use batalha_computer::Level;
use batalha_protocol::battle::{First, RosterKind};

use crate::cli::{RosterFlag, TableFlags};
use crate::games::battle::next_switch_limit;
use crate::screen::Screen;
use crate::screen::page::Page;
use crate::text::{BattleText, RosterName, Text, WhoStarts};

/// A default is left unset, so that it does not narrow the search for a table.
#[derive(Default)]
pub struct Settings {
    /// With none, it is asked for.
    pub level: Option<Level>,
    pub table: TableFlags,
}

impl Settings {
    /// Choosing an option moves it on to its next value.
    pub async fn edit(&mut self, screen: &mut Screen) {
        let (lang, table) = (screen.lang(), &mut self.table);
        loop {
            let items = vec![
                lang.text(match self.level.unwrap_or_default() {
                    Level::Easy => BattleText::EasyComputer,
                    Level::Normal => BattleText::NormalComputer,
                    Level::Hard => BattleText::HardComputer,
                }),
                lang.text(RosterName(if table.roster.is_some() {
                    RosterKind::Full
                } else {
                    RosterKind::Classic
                })),
                lang.text(WhoStarts(table.rules.first.unwrap_or_default())),
                lang.text(
                    table.rules.max_switches.map_or(BattleText::NoSwitchLimit, BattleText::SwitchLimit),
                ),
            ];
            match screen.choose(&Page::new(lang, Text::MenuOptions, items, Text::Back)).await {
                Some(0) => self.level = Some(next_level(self.level.unwrap_or_default())),
                Some(1) => table.roster = toggled(&table.roster, RosterFlag::Kind(RosterKind::Full)),
                Some(2) => table.rules.first = toggled(&table.rules.first, First::Random),
                Some(_) => table.rules.max_switches = next_switch_limit(table.rules.max_switches),
                None => return,
            }
        }
    }
}

fn next_level(level: Level) -> Level {
    match level {
        Level::Easy => Level::Normal,
        Level::Normal => Level::Hard,
        Level::Hard => Level::Easy,
    }
}

fn toggled<T>(option: &Option<T>, when_set: T) -> Option<T> {
    if option.is_none() { Some(when_set) } else { None }
}
