//! `host`: a server for the LAN, with a game or the projector's page in front of it.

use std::net::SocketAddr;

use batalha_protocol::{KnownGame, Listing};
use batalha_server::{Server, lan};

use super::embedded::while_serving;
use super::lineup::Lineup;
use super::{live, network, records, watch};
use crate::address::Address;
use crate::cli::{HostFlags, Who};
use crate::failure::Failure;
use crate::games::{ranking, story};
use crate::page::Page;
use crate::screen::Screen;
use crate::session::Session;
use crate::text::Text;

const TOP_OF_EACH: usize = 5;

pub async fn host(screen: &mut Screen, flags: HostFlags, lineup: Lineup) -> Result<(), Failure> {
    let join = flags.table.join(&flags.room)?;
    let mut config = flags.server.config(&flags.table.rules)?;
    config.lan = flags.server.bind.is_none();
    flags.table.set_default_roster(&mut config);
    let server = Server::start(config)?;
    let addresses = addresses_to_type(server.address());
    let banner = addresses.first().map_or(Text::NoNetwork, |first| Text::HostingAt(first));
    screen.set_banner(Some(screen.lang().text(banner)));
    let outcome = while_serving(server, async |address| {
        let mut outcome = if flags.no_play {
            overview(screen, address, &addresses).await
        } else {
            network::play(screen, address, lineup, join, false).await
        };
        // Stopping would cut off the guests, so the host is asked first.
        while let Some(Listing { matches, open, .. }) = in_use(address).await {
            if screen.is_interactive() && !matches!(outcome, Err(Failure::Quit)) {
                if let Err(failure) = &outcome {
                    screen.fail(failure);
                }
                outcome = Ok(());
                if !confirms_stop(screen, matches.len(), open.len()).await.unwrap_or(true) {
                    outcome = overview(screen, address, &addresses).await;
                    continue;
                }
            }
            match matches.len() {
                0 => {}
                count if flags.server.in_memory => screen.say(Text::MatchesLost(count)),
                count => screen.say(Text::MatchesInterrupted(count)),
            }
            break;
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
    records::listing(address).await.filter(|listing| *listing != Listing::default())
}

async fn confirms_stop(screen: &mut Screen, matches: usize, tables: usize) -> Result<bool, Failure> {
    let lang = screen.lang();
    let items = [Text::KeepHosting, Text::StopServer].map(|text| lang.text(text));
    let mut page = Page::new(lang, Text::StopServerTitle, items.into(), Text::Back);
    if matches > 0 {
        page.notes.push(lang.text(Text::StillBeingPlayed(matches)));
    }
    if tables > 0 {
        page.notes.push(lang.text(Text::StillWaitingAtTables(tables)));
    }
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
        let rankings = session.rankings(&KnownGame::ALL).await?;
        // Where several games are played, the projector has room only for the top of each.
        let played = rankings.iter().filter(|(_, rows)| !rows.is_empty()).count();
        let shown = if played > 1 { TOP_OF_EACH } else { usize::MAX };
        page.aside = Some((lang.text(Text::Ranking), ranking::of_every_game(lang, &rankings, shown)));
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
