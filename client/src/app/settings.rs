//! The menu's page of options.

use batalha_computer::Level;
use batalha_protocol::battle::{First, RosterKind};

use crate::cli::{RosterFlag, TableFlags};
use crate::failure::Failure;
use crate::games::battle::text::BattleText;
use crate::screen::Screen;
use crate::text::Text;

/// The switch limits that the menu steps through. The command line takes the others too.
const MOST_SWITCHES_OFFERED: u8 = 3;

/// A default is left unset, so that it does not narrow the search for a table.
#[derive(Default)]
pub struct Settings {
    pub level: Level,
    pub table: TableFlags,
}

impl Settings {
    /// Choosing an option moves it on to its next value.
    pub async fn edit(&mut self, screen: &mut Screen) -> Result<(), Failure> {
        loop {
            let roster = if self.table.roster.is_some() { RosterKind::Full } else { RosterKind::Classic };
            let options: [(fn(&mut Settings), _); 4] = [
                (Settings::next_level, BattleText::level(self.level)),
                (Settings::next_roster, BattleText::roster(roster)),
                (Settings::next_first, BattleText::who_starts(self.table.rules.first.unwrap_or_default())),
                (Settings::next_switch_limit, BattleText::switch_limit(self.table.rules.max_switches)),
            ];
            match screen.pick(Text::MenuOptions, &options, Text::Back).await? {
                Some(change) => change(self),
                None => return Ok(()),
            }
        }
    }

    fn next_level(&mut self) {
        self.level = match self.level {
            Level::Easy => Level::Normal,
            Level::Normal => Level::Hard,
            Level::Hard => Level::Easy,
        };
    }

    fn next_roster(&mut self) {
        self.table.roster =
            if self.table.roster.is_none() { Some(RosterFlag::Kind(RosterKind::Full)) } else { None };
    }

    fn next_first(&mut self) {
        self.table.rules.first = if self.table.rules.first.is_none() { Some(First::Random) } else { None };
    }

    fn next_switch_limit(&mut self) {
        let next = self.table.rules.max_switches.unwrap_or(0) + 1;
        self.table.rules.max_switches = if next <= MOST_SWITCHES_OFFERED { Some(next) } else { None };
    }
}
