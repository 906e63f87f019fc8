//! `host`: a server for the LAN, with a game or the projector's page in front of it.

use std::net::SocketAddr;

use batalha_protocol::{GameKind, Join, Listing};
use batalha_server::{Server, lan};

use super::network::{self, REFRESH};
use super::{records, watch};
use crate::address::Address;
use crate::cli::{HostFlags, Who};
use crate::failure::Failure;
use crate::screen::{Page, Screen};
use crate::session::Session;
use crate::text::{Text, ranking, story};

pub async fn host(screen: &mut Screen, flags: HostFlags) -> Result<(), Failure> {
    let mut config = flags.server.config(&flags.table.rules)?;
    config.lan = flags.server.bind.is_none();
    flags.table.equip(&mut config);
    let server = Server::start(config)?;
    let addresses = addresses_to_type(server.address());
    screen.set_banner(Some(
        screen.lang().text(addresses.first().map_or(Text::NoNetwork, |first| Text::HostingAt(first))),
    ));
    let outcome = super::beside(server, async |address| {
        let mut wish = Join::default();
        wish.room = flags.room.code;
        let mut outcome = match flags.no_play {
            true => overview(screen, address, &addresses).await,
            false => network::play(screen, address, flags.who, wish, false).await,
        };
        while let count @ 1.. = being_played(address).await {
            let may_ask = matches!(outcome, Ok(()) | Err(Failure::Back)) && screen.is_interactive();
            if !may_ask || confirms_stop(screen, count).await.unwrap_or(true) {
                screen.say(Text::MatchesInterrupted(count, !flags.server.in_memory));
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

async fn being_played(address: &Address) -> usize {
    let listing = async { records::visitor(address, &Who::default()).await?.list().await };
    listing.await.map_or(0, |listing| listing.matches.len())
}

async fn confirms_stop(screen: &mut Screen, count: usize) -> Result<bool, Failure> {
    let lang = screen.lang();
    let items = [Text::KeepHosting, Text::StopServer].map(|text| lang.text(text));
    let mut page = Page::new(lang, Text::StopServerTitle, items.into(), Text::Back);
    page.notes.push(lang.text(Text::StillBeingPlayed(count)));
    Ok(screen.choose(&page).await? == Some(1))
}

/// The projector's page, from which any match can be opened.
async fn overview(screen: &mut Screen, address: &Address, addresses: &[String]) -> Result<(), Failure> {
    let lang = screen.lang();
    let mut session = records::visitor(address, &Who::default()).await?;
    let look = async |session: &mut Session| {
        let Listing { matches, open } = session.list().await?;
        let items = matches.iter().map(story::listed_match).collect();
        let mut page = Page::new(lang, Text::Matches, items, Text::StopServer);
        page.notes = vec![lang.text(Text::HowToJoin), lang.text(Text::OrType(&addresses.join("  ")))];
        page.notes.extend(open.iter().map(|table| story::open_table(lang, table)));
        let rows = session.ranking(GameKind::Pokemon).await?;
        page.aside = Some((lang.text(Text::Ranking), ranking::table(lang, &rows)));
        Ok::<_, Failure>((page, matches))
    };
    let (mut page, mut matches) = look(&mut session).await?;
    loop {
        let change = async {
            loop {
                tokio::time::sleep(REFRESH).await;
                let news = look(&mut session).await?;
                if news.0 != page {
                    return Ok::<_, Failure>(news);
                }
            }
        };
        tokio::select! {
            choice = screen.choose_or_idle(&page) => match choice? {
                Some(index) => watch::watch(screen, address, &Who::default(), Some(matches[index].id), None).await?,
                None => return Ok(()),
            },
            news = change => (page, matches) = news?,
        }
    }
}
