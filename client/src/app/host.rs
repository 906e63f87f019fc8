//! `host`: a server for the LAN, with a game or the projector's page in front of it.

use std::net::SocketAddr;

use batalha_protocol::Listing;
use batalha_server::{Server, lan};

use super::lineup::Lineup;
use super::{live, network, records, watch};
use crate::address::Address;
use crate::cli::{HostFlags, Who};
use crate::failure::Failure;
use crate::screen::{Page, Screen};
use crate::session::Session;
use crate::text::{Text, ranking, story};

const TOP_OF_EACH: usize = 5;

pub async fn host(screen: &mut Screen, flags: HostFlags, lineup: Lineup) -> Result<(), Failure> {
    let wish = flags.table.wish(&flags.room)?;
    let mut config = flags.server.config(&flags.table.rules)?;
    config.lan = flags.server.bind.is_none();
    flags.table.equip(&mut config);
    let server = Server::start(config)?;
    let addresses = addresses_to_type(server.address());
    screen.set_banner(Some(
        screen.lang().text(addresses.first().map_or(Text::NoNetwork, |first| Text::HostingAt(first))),
    ));
    let outcome = super::beside(server, async |address| {
        let mut outcome = match flags.no_play {
            true => overview(screen, address, &addresses).await,
            false => network::play(screen, address, lineup, wish, false).await,
        };
        while let Some(Listing { matches, open, .. }) = in_use(address).await {
            let may_ask = !matches!(outcome, Err(Failure::Quit)) && screen.is_interactive();
            if let Some(Err(failure)) = may_ask.then(|| std::mem::replace(&mut outcome, Ok(()))) {
                screen.fail(&failure);
            }
            if !may_ask || confirms_stop(screen, matches.len(), open.len()).await.unwrap_or(true) {
                if !matches.is_empty() {
                    screen.say(Text::MatchesInterrupted(matches.len(), !flags.server.in_memory));
                }
                break;
            }
            outcome = overview(screen, address, &addresses).await;
        }
        outcome
    })
    .await;
    screen.set_banner(None);
    outcome
}

/// The addresses as a guest would type them, without the port where it is the usual one.
fn addresses_to_type(listening: SocketAddr) -> Vec<String> {
    let addresses =
        if listening.ip().is_unspecified() { lan::own_addresses(listening) } else { vec![listening] };
    addresses.into_iter().map(|address| Address::from(address).short()).collect()
}

/// What is going on at the server, if anyone is playing or waiting.
async fn in_use(address: &Address) -> Option<Listing> {
    let listing = records::visitor(address, &Who::default()).await.ok()?.list().await.ok();
    listing.filter(|listing| *listing != Listing::default())
}

async fn confirms_stop(screen: &mut Screen, matches: usize, tables: usize) -> Result<bool, Failure> {
    let lang = screen.lang();
    let items = [Text::KeepHosting, Text::StopServer].map(|text| lang.text(text));
    let mut page = Page::new(lang, Text::StopServerTitle, items.into(), Text::Back);
    page.notes.extend((matches > 0).then(|| lang.text(Text::StillBeingPlayed(matches))));
    page.notes.extend((tables > 0).then(|| lang.text(Text::StillWaitingAtTables(tables))));
    Ok(screen.choose(&page).await? == Some(1))
}

/// The projector's page, from which any match can be opened.
async fn overview(screen: &mut Screen, address: &Address, addresses: &[String]) -> Result<(), Failure> {
    let lang = screen.lang();
    let mut session = records::visitor(address, &Who::default()).await?;
    let typed = addresses.join("  ");
    let look = async |session: &mut Session| {
        let Listing { matches, open, .. } = session.list().await?;
        let items = matches.iter().map(story::listed_match).collect();
        let mut page = Page::new(lang, Text::Matches, items, Text::StopServer);
        page.notes = vec![
            lang.text(Text::HowToJoin),
            lang.text(if addresses.is_empty() { Text::NoNetwork } else { Text::OrType(&typed) }),
        ];
        page.notes.extend(open.iter().map(|table| story::open_table(lang, table)));
        let (battles, races) = session.both_rankings().await?;
        // Where both games are played, the projector has room for the top of each.
        let shown = if battles.is_empty() || races.is_empty() { usize::MAX } else { TOP_OF_EACH };
        page.aside = Some((lang.text(Text::Ranking), ranking::tables(lang, &battles, &races, shown)));
        Ok((page, matches))
    };
    while let Some(listed) = live::choose(screen, &mut session, true, &look).await? {
        match watch::watch(screen, address, &Who::default(), Some(listed.id), None).await {
            Err(Failure::Quit) => return Err(Failure::Quit),
            Err(failure) => screen.fail(&failure),
            Ok(()) => {}
        }
    }
    Ok(())
}
