//! The menu that `batalha` opens with no command.

pub mod glori_menu;
pub mod labs;
pub mod replays;
pub mod settings;

use std::net::Ipv4Addr;

use batalha_protocol::printable;
use batalha_server::class;

use super::host;
use super::join::lineup::Lineup;
use super::join::{self, embedded, servers, watch};
use super::records::source::Source;
use super::records::{self, history};
use crate::cli::{HostFlags, PasswordFlag, RoomFlag, Who};
use crate::failure::Failure;
use crate::screen::Screen;
use crate::screen::page::Page;
use crate::text::{PeopleText, Text};
use settings::Settings;

#[derive(Clone, Copy)]
enum Entry {
    Solo,
    Local,
    Join,
    Host,
    HostOnly,
    Glori,
    More,
    Language,
    Options,
    Watch,
    Replay,
    LocalRanking,
    LocalHistory,
    ServerRanking,
    Register,
    Labs,
}

const WAYS_TO_PLAY: &[(Entry, Text<'_>)] = &[
    (Entry::Solo, Text::MenuSolo),
    (Entry::Local, Text::MenuLocal),
    (Entry::Join, Text::MenuJoin),
    (Entry::Host, Text::MenuHostOrInvite),
    (Entry::Glori, Text::MenuGlori),
    (Entry::More, Text::MenuMore),
    (Entry::Language, Text::MenuOtherLanguage),
];

const MORE: &[(Entry, Text<'_>)] = &[
    (Entry::Options, Text::MenuOptions),
    (Entry::Watch, Text::MenuWatch),
    (Entry::Replay, Text::MenuReplay),
    (Entry::LocalRanking, Text::MenuLocalRanking),
    (Entry::ServerRanking, Text::MenuServerRanking),
    (Entry::Register, Text::MenuRegister),
    (Entry::HostOnly, Text::MenuHostOnly),
    (Entry::Labs, Text::MenuLabs),
    (Entry::LocalHistory, Text::MenuLocalHistory),
];

pub async fn run(screen: &mut Screen) -> Result<(), Failure> {
    let mut settings = Settings::default();
    let mut is_in_more = false;
    loop {
        let picked = match is_in_more {
            true => screen.pick(Text::MenuMore, MORE, Text::Back).await,
            false => screen.pick(Text::Title, WAYS_TO_PLAY, Text::Quit).await,
        };
        match picked {
            None if !is_in_more => return Ok(()),
            None | Some(Entry::More) => is_in_more = !is_in_more,
            Some(entry) => {
                // Going back from an entry is one step on the full screen. Scripts expect the first menu.
                is_in_more &= screen.is_live();
                if let Err(failure) = open(screen, entry, &mut settings).await {
                    screen.fail(&failure);
                }
            }
        }
    }
}

async fn open(screen: &mut Screen, entry: Entry, settings: &mut Settings) -> Result<(), Failure> {
    let anyone = Who::default();
    let table = &settings.table;
    match entry {
        Entry::Solo => embedded::solo(screen, settings.level, anyone, table).await,
        Entry::Local => embedded::local(screen, Vec::new(), table.clone()).await,
        Entry::Join => {
            join::join(
                screen,
                None,
                PasswordFlag::default().given(),
                Lineup::only(anyone),
                table.join(&RoomFlag::default())?,
            )
            .await
        }
        Entry::Host | Entry::HostOnly => {
            let no_play = matches!(entry, Entry::HostOnly);
            let mut flags = HostFlags { no_play, table: table.clone(), ..HostFlags::default() };
            let Some(is_for_a_friend) = choose_guests(screen, no_play).await else { return Ok(()) };
            if is_for_a_friend {
                // Only the friend was asked for, so the local network is not let in.
                (flags.server.invite, flags.server.bind) = (true, Some(Ipv4Addr::LOCALHOST.into()));
            } else {
                let Some(class) = choose_class(screen, &flags).await else { return Ok(()) };
                flags.server.class = class.map(Into::into);
            }
            host::host(screen, flags, Lineup::only(anyone)).await
        }
        Entry::Glori => glori_menu::run(screen).await,
        Entry::Labs => labs::menu(screen, &Default::default()).await,
        Entry::More => Ok(()),
        Entry::Language => {
            screen.set_lang(screen.lang().other());
            Ok(())
        }
        Entry::Options => {
            settings.edit(screen).await;
            Ok(())
        }
        Entry::Watch => {
            let Some(server) = servers::choose(screen).await else { return Ok(()) };
            watch::watch(screen, &server, &anyone, None, None).await
        }
        Entry::Replay => {
            replays::run(screen).await;
            Ok(())
        }
        Entry::LocalRanking => records::show_ranking(screen, &mut Source::of_local_games()?).await,
        Entry::LocalHistory => history::browse(screen, &mut Source::of_local_games()?, None).await,
        Entry::ServerRanking => {
            let Some(server) = servers::choose(screen).await else { return Ok(()) };
            let Some(session) = watch::visit(screen, &server, &anyone).await? else { return Ok(()) };
            records::show_ranking(screen, &mut Source::Server(session)).await
        }
        Entry::Register => {
            let Some(server) = servers::choose(screen).await else { return Ok(()) };
            records::register(screen, &server, anyone).await
        }
    }
}

/// Whether to invite a friend, rather than the local network. Piped input expects no such question.
async fn choose_guests(screen: &mut Screen, no_play: bool) -> Option<bool> {
    if no_play || !screen.is_interactive() {
        return Some(false);
    }
    screen
        .pick(Text::MenuHostOrInvite, &[(false, Text::MenuHost), (true, Text::MenuInvite)], Text::Back)
        .await
}

/// The choice is `None` for a server with no class. Only a person who has classes is asked.
async fn choose_class(screen: &mut Screen, flags: &HostFlags) -> Option<Option<String>> {
    let classes = flags.server.data_folder().map(|folder| class::names_in(&folder)).unwrap_or_default();
    if classes.is_empty() || !screen.is_interactive() {
        return Some(None);
    }
    let lang = screen.lang();
    let items =
        classes.iter().map(|name| printable(name)).chain([lang.text(PeopleText::WithoutClass)]).collect();
    let choice = screen.choose(&Page::new(lang, PeopleText::TheClass, items, Text::Back)).await?;
    Some(classes.get(choice).cloned())
}
