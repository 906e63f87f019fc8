//! The menu that `batalha` opens with no command.

use batalha_protocol::GameKind;
use batalha_protocol::battle::{First, RosterKind};

use super::{embedded, network, records};
use crate::address::Address;
use crate::bot::Level;
use crate::cli::{Room, TableFlags, Who};
use crate::failure::Failure;
use crate::plain::Console;
use crate::text::{Text, ranking};

/// The switch limits that the menu steps through. The command line takes the others too.
const MOST_SWITCHES_OFFERED: u8 = 3;

#[derive(Clone, Copy)]
enum Entry {
    Solo,
    Local,
    Join,
    More,
    Language,
    Options,
    LocalRanking,
    ServerRanking,
    Register,
}

#[derive(Default)]
struct Settings {
    level: Level,
    table: TableFlags,
}

pub async fn run(screen: &mut Console) -> Result<(), Failure> {
    const WAYS_TO_PLAY: [(Entry, Text<'_>); 5] = [
        (Entry::Solo, Text::MenuSolo),
        (Entry::Local, Text::MenuLocal),
        (Entry::Join, Text::MenuJoin),
        (Entry::More, Text::MenuMore),
        (Entry::Language, Text::MenuOtherLanguage),
    ];
    let mut settings = Settings::default();
    while let Some(entry) = pick(screen, Text::Title, &WAYS_TO_PLAY, Text::Quit).await? {
        match open(screen, entry, &mut settings).await {
            Ok(()) => {}
            Err(Failure::Quit) => break,
            Err(failure) => screen.print(&failure.explain(screen.lang)),
        }
    }
    Ok(())
}

async fn open(screen: &mut Console, mut entry: Entry, settings: &mut Settings) -> Result<(), Failure> {
    const MORE: [(Entry, Text<'_>); 4] = [
        (Entry::Options, Text::MenuOptions),
        (Entry::LocalRanking, Text::MenuLocalRanking),
        (Entry::ServerRanking, Text::MenuServerRanking),
        (Entry::Register, Text::MenuRegister),
    ];
    if let Entry::More = entry {
        entry = pick(screen, Text::MenuMore, &MORE, Text::Back).await?.unwrap_or(Entry::More);
    }
    match entry {
        Entry::Solo => embedded::solo(screen, settings.level, Who::default(), &settings.table).await?,
        Entry::Local => embedded::local(screen, Vec::new(), &settings.table).await?,
        Entry::Join => network::join(screen, None, Room::default(), Who::default(), &settings.table).await?,
        Entry::Options => edit(screen, settings).await?,
        Entry::LocalRanking => show_ranking(screen, None).await?,
        Entry::ServerRanking => {
            let address = network::ask_address(screen).await?;
            show_ranking(screen, Some(&address)).await?;
        }
        Entry::Register => {
            let address = network::ask_address(screen).await?;
            records::register(screen, &address, Who::default()).await?;
        }
        Entry::Language => screen.lang = screen.lang.other(),
        Entry::More => {}
    }
    Ok(())
}

async fn show_ranking(screen: &mut Console, address: Option<&Address>) -> Result<(), Failure> {
    let rows = records::ranking(address, &Who::default(), GameKind::Pokemon).await?;
    screen.paragraph(ranking::table(screen.lang, &rows));
    Ok(())
}

/// Choosing an option moves it on to its next value.
async fn edit(screen: &mut Console, settings: &mut Settings) -> Result<(), Failure> {
    loop {
        let Settings { level, table } = settings;
        let options: [(fn(&mut Settings), _); 4] = [
            (Settings::next_level, Text::OptionLevel(*level)),
            (Settings::next_roster, Text::OptionRoster(table.roster.unwrap_or_default())),
            (Settings::next_first, Text::OptionFirst(table.rules.first.unwrap_or_default())),
            (Settings::next_switch_limit, Text::OptionMaxSwitches(table.rules.max_switches)),
        ];
        match pick(screen, Text::MenuOptions, &options, Text::Back).await? {
            Some(change) => change(settings),
            None => return Ok(()),
        }
    }
}

/// A default is left unset, so that it does not narrow the search for a table.
impl Settings {
    fn next_level(&mut self) {
        self.level = if self.level == Level::Easy { Level::Normal } else { Level::Easy };
    }

    fn next_roster(&mut self) {
        self.table.roster = self.table.roster.xor(Some(RosterKind::Full));
    }

    fn next_first(&mut self) {
        self.table.rules.first = self.table.rules.first.xor(Some(First::Random));
    }

    fn next_switch_limit(&mut self) {
        let next = self.table.rules.max_switches.unwrap_or(0) + 1;
        self.table.rules.max_switches = (next <= MOST_SWITCHES_OFFERED).then_some(next);
    }
}

/// Offers `entries` by their texts, and returns the value of the one chosen.
pub async fn pick<T: Copy>(
    screen: &mut Console,
    title: Text<'_>,
    entries: &[(T, Text<'_>)],
    zero: Text<'_>,
) -> Result<Option<T>, Failure> {
    let labels: Vec<_> = entries.iter().map(|&(_, text)| screen.lang.text(text)).collect();
    let choice = screen.choose(&screen.lang.text(title), &labels, zero).await?;
    Ok(choice.map(|index| entries[index].0))
}
