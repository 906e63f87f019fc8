//! `host`: a server for the LAN, with a game or the projector's page in front of it.

use std::net::SocketAddr;
use std::time::Duration;

use batalha_protocol::{Join, KnownGame, Listing};
use batalha_server::{Server, lan};

use super::embedded::while_serving;
use super::lineup::Lineup;
use super::network::Tables;
use super::{live, network, records, watch};
use crate::address::Address;
use crate::banner::Banner;
use crate::cli::{HostFlags, Who};
use crate::failure::Failure;
use crate::games::{ranking, story};
use crate::known_server::KnownServer;
use crate::page::Page;
use crate::screen::Screen;
use crate::session::Session;
use crate::text::{Lang, Text};

const ADDRESS_CHECK: Duration = Duration::from_secs(1);

pub async fn host(screen: &mut Screen, flags: HostFlags, lineup: Lineup) -> Result<(), Failure> {
    let join = flags.table.join(&flags.room)?;
    let mut config = flags.server.config(&flags.table.rules)?;
    config.lan = flags.server.bind.is_none();
    flags.table.set_default_roster(&mut config);
    let server = Server::start(config)?;
    server.notices().iter().for_each(|notice| screen.say(notice));
    let (lang, listening) = (screen.lang(), server.address());
    while_serving(server, async |server| {
        let server = server.identify().await?;
        let banner = screen.show_banner(banner_line(lang, &server, listening));
        tokio::select! {
            outcome = attend(screen, &server, listening, &flags, lineup, join) => outcome,
            () = keep_current(&banner, || banner_line(lang, &server, listening)) => Ok(()),
        }
    })
    .await
}

/// Plays or looks on, until the host wants the server stopped.
async fn attend(
    screen: &mut Screen,
    server: &KnownServer,
    listening: SocketAddr,
    flags: &HostFlags,
    lineup: Lineup,
    join: Join,
) -> Result<(), Failure> {
    let mut outcome = if flags.no_play {
        overview(screen, server, listening).await
    } else {
        network::play(screen, server, lineup, join, Tables::OnGoingBack).await
    };
    // Stopping cuts off the guests, even those whom no list shows, so the host is asked first.
    while screen.is_interactive() && !matches!(outcome, Err(Failure::Quit)) {
        if let Err(failure) = &outcome {
            screen.fail(failure);
        }
        if confirms_stop(screen, &listing(server).await).await.unwrap_or(true) {
            break;
        }
        outcome = overview(screen, server, listening).await;
    }
    screen.show_wait(Text::Stopping);
    match listing(server).await.matches.len() {
        0 => {}
        count if flags.server.in_memory => screen.say(Text::MatchesLost(count)),
        count => screen.say(Text::MatchesInterrupted(count)),
    }
    outcome
}

fn banner_line(lang: Lang, server: &KnownServer, listening: SocketAddr) -> String {
    let addresses = addresses_to_type(listening);
    let place = lang.text(addresses.first().map_or(Text::NoNetwork, |first| Text::HostingAt(first)));
    format!("{} · {place}", server.name.as_deref().unwrap_or_default())
}

/// It never ends: a router may hand out a new address at any time.
async fn keep_current(banner: &Banner, line: impl Fn() -> String) {
    let mut shown = line();
    loop {
        tokio::time::sleep(ADDRESS_CHECK).await;
        let now = line();
        if now != shown {
            banner.change(now.clone());
            shown = now;
        }
    }
}

/// The live addresses as a guest would type them, without the port where it is the usual one.
fn addresses_to_type(listening: SocketAddr) -> Vec<String> {
    let mut addresses = lan::own_addresses(listening);
    if listening.ip().is_loopback() {
        addresses = vec![listening];
    } else if !listening.ip().is_unspecified() {
        addresses.retain(|address| address.ip() == listening.ip());
    }
    addresses.into_iter().map(|address| Address::from(address).short()).collect()
}

async fn listing(server: &KnownServer) -> Listing {
    records::look_in(server).await.map(|(_, listing)| listing).unwrap_or_default()
}

async fn confirms_stop(
    screen: &mut Screen,
    Listing { matches, open, .. }: &Listing,
) -> Result<bool, Failure> {
    let lang = screen.lang();
    let items = [Text::KeepHosting, Text::StopServer].map(|text| lang.text(text));
    let mut page = Page::new(lang, Text::StopServerTitle, items.into(), Text::Back);
    page.notes.push(lang.text(Text::StopsForEveryone));
    if !matches.is_empty() {
        page.notes.push(lang.text(Text::MatchCount(matches.len())));
    }
    if !open.is_empty() {
        page.notes.push(lang.text(Text::StillWaitingAtTables(open.len())));
    }
    Ok(screen.choose(&page).await? == Some(1))
}

/// The projector's page, from which any match can be opened.
async fn overview(screen: &mut Screen, server: &KnownServer, listening: SocketAddr) -> Result<(), Failure> {
    let lang = screen.lang();
    let mut session = records::visitor(server, &Who::default()).await?;
    let look = async |session: &mut Session| {
        let addresses = addresses_to_type(listening);
        let typed = addresses.join("  ");
        let Listing { matches, open, .. } = session.list().await?;
        let items = matches.iter().map(story::listed_match).collect();
        let mut page = Page::new(lang, Text::Matches, items, Text::StopServer);
        page.notes = match addresses.is_empty() {
            true => vec![lang.text(Text::NoNetwork)],
            false => vec![lang.text(Text::HowToJoin), lang.text(Text::OrType(&typed))],
        };
        page.notes.extend(open.iter().map(|table| story::open_table(lang, table)));
        let rankings = session.rankings(&KnownGame::ALL).await?;
        page.aside = Some((lang.text(Text::Ranking), ranking::of_every_game(lang, &rankings)));
        Ok((page, matches))
    };
    while let Some(listed) = live::choose(screen, &mut session, true, &look).await? {
        match watch::watch(screen, server, &Who::default(), Some(listed.id), None).await {
            Err(Failure::Quit) => return Err(Failure::Quit),
            Err(failure) => screen.fail(&failure),
            Ok(()) => {}
        }
    }
    Ok(())
}
