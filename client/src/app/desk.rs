//! The host's desk, which is also the projector's page. It shows no chat and no key.

use batalha_protocol::hosting::Desk;
use batalha_protocol::{KnownGame, Listing, MatchId};
use batalha_server::lan;

use super::desk_orders::{self, Task};
use super::live::{self, Printing};
use super::{login, watch};
use crate::address::Address;
use crate::cli::Who;
use crate::failure::Failure;
use crate::games::{ranking, story};
use crate::known_server::KnownServer;
use crate::page::Page;
use crate::screen::Screen;
use crate::session::Session;
use crate::text::{Lang, RoomText, Text};

enum Choice {
    Watch(MatchId),
    Do(Task),
}

/// Stays until the host takes the way out, whose label is `zero`.
pub async fn run(screen: &mut Screen, server: &KnownServer, zero: Text<'_>) -> Result<(), Failure> {
    let lang = screen.lang();
    let mut session = screen.connecting(server, login::visitor(server, &Who::default())).await?;
    let look = async |session: &mut Session| page_of(lang, session, zero).await;
    while let Some(choice) = live::choose(screen, &mut session, Printing::Unattended, &look).await? {
        let outcome = match choice {
            Choice::Watch(id) => watch::watch(screen, server, &Who::default(), Some(id), None).await,
            Choice::Do(task) => desk_orders::carry_out(screen, &mut session, task).await,
        };
        match outcome {
            Err(Failure::Quit) => return Err(Failure::Quit),
            Err(failure) => screen.fail(&failure),
            Ok(()) => {}
        }
    }
    Ok(())
}

async fn page_of(lang: Lang, session: &mut Session, zero: Text<'_>) -> Result<(Page, Vec<Choice>), Failure> {
    let Listing { matches, .. } = session.list().await?;
    let desk = session.desk().await?;
    let mut page = Page::new(lang, Text::Matches, matches.iter().map(story::listed_match).collect(), zero);
    page.notes = notes(lang, &session.login.server, &desk);
    page.asides.push(live::who_is_here(lang, &session.players().await?));
    let mut rows = Vec::new();
    for game in KnownGame::ALL {
        rows.extend(ranking::in_brief(lang, game, &session.standings(game, 0).await?));
    }
    page.asides.push((lang.text(Text::Ranking), rows));

    let mut choices: Vec<_> = matches.iter().map(|listed| Choice::Watch(listed.id)).collect();
    for (letter, label, task) in desk_orders::on_offer(&desk) {
        page.shortcuts.push((letter, lang.text(label)));
        choices.push(Choice::Do(task));
    }
    Ok((page, choices))
}

/// How to get in, and any setting that is not the usual one.
fn notes(lang: Lang, server: &KnownServer, desk: &Desk) -> Vec<String> {
    let addresses = addresses_to_type(server).join("  ");
    let mut notes = match addresses.is_empty() {
        true => vec![lang.text(Text::NoNetwork)],
        false => vec![lang.text(Text::HowToJoin), lang.text(Text::OrType(&addresses))],
    };
    let settings = [
        (server.needs_password, RoomText::HasPassword),
        (desk.locked, RoomText::IsLocked),
        (desk.paused, RoomText::IsPaused),
        (!desk.chat, RoomText::ChatIsOff),
    ];
    let in_force: Vec<_> =
        settings.into_iter().filter(|&(is_on, _)| is_on).map(|(_, text)| lang.text(text)).collect();
    if !in_force.is_empty() {
        notes.push(in_force.join(" "));
    }
    notes
}

/// The live addresses as a guest would type them, without the port where it is the usual one.
pub fn addresses_to_type(server: &KnownServer) -> Vec<String> {
    let Some(listening) = server.listening else { return Vec::new() };
    let mut addresses = lan::own_addresses(listening);
    if listening.ip().is_loopback() {
        addresses = vec![listening];
    } else if !listening.ip().is_unspecified() {
        addresses.retain(|address| address.ip() == listening.ip());
    }
    addresses.into_iter().map(|address| Address::from(address).short()).collect()
}
