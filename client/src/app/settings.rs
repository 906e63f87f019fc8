//! The menu's page of options.

use batalha_protocol::battle::{First, RosterKind};

use crate::cli::{RosterFlag, TableFlags};
use crate::failure::Failure;
use crate::screen::Screen;
use crate::text::Text;
use batalha_computer::Level;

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
                (Settings::next_level, Text::OptionLevel(self.level)),
                (Settings::next_roster, Text::OptionRoster(roster)),
                (Settings::next_first, Text::OptionFirst(self.table.rules.first.unwrap_or_default())),
                (Settings::next_switch_limit, Text::OptionMaxSwitches(self.table.rules.max_switches)),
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
        self.table.roster = self.table.roster.take().xor(Some(RosterFlag::Kind(RosterKind::Full)));
    }

    fn next_first(&mut self) {
        self.table.rules.first = self.table.rules.first.xor(Some(First::Random));
    }

    fn next_switch_limit(&mut self) {
        let next = self.table.rules.max_switches.unwrap_or(0) + 1;
        self.table.rules.max_switches = (next <= MOST_SWITCHES_OFFERED).then_some(next);
    }
}
