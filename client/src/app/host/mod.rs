//! `host`: a server for the LAN, with a game or the host's desk in front of it.

pub mod admin;
pub mod desk;
pub mod desk_orders;
pub mod host_key;
pub mod host_page;
mod invitation;
mod people;
mod sheets;
mod status;
pub mod tournament_form;
pub mod tournament_questions;
mod wording;

use batalha_protocol::hosting::HostOrder;
use batalha_protocol::{Join, printable};
use batalha_server::Server;

use super::door::login;
use super::join;
use super::join::embedded::while_serving;
use super::join::lineup::Lineup;
use super::lobby::live::ADDRESS_CHECK;
use crate::cli::{HostFlags, Who};
use crate::connection::known_server::KnownServer;
use crate::connection::routes;
use crate::failure::Failure;
use crate::screen::Screen;
use crate::screen::banner::Banner;
use crate::screen::page::Page;
use crate::stop;
use crate::text::{InvitationText, Lang, RoomText, Text, TournamentText};
use crate::tournament::Plan;
use desk::OpenedFrom;

pub async fn host(screen: &mut Screen, flags: HostFlags, lineup: Lineup) -> Result<(), Failure> {
    let join = flags.table.join(&flags.room)?;
    let plan =
        flags.tournament.map(|format| flags.plan.plan(screen.lang(), format, &flags.table)).transpose()?;
    let mut config = flags.server.config(&flags.table.rules)?;
    config.lan = flags.server.bind.is_none();
    flags.table.set_default_roster(&mut config);
    // A relative path leads elsewhere from another folder, and a host who restarts there must notice.
    let new_folder = flags.server.data.as_deref().filter(|folder| !folder.exists());
    let server = Server::start(config)?;
    if let Some(folder) = new_folder.and_then(|folder| std::path::absolute(folder).ok()) {
        screen.say(RoomText::NewDataFolder(&printable(&folder.to_string_lossy())));
    }
    server.notices().iter().for_each(|notice| screen.say(notice));
    if !flags.no_play {
        // The desk shows it by itself.
        screen.say(&server.fingerprint_in_words());
    }
    let (lang, host_key) = (screen.lang(), Some(server.host_key().to_owned()));
    let (word, relay_news) = (server.invitation(), invitation::report_relay(screen, &server));
    while_serving(server, async |server| {
        let server = KnownServer { host_key, lacks_page: flags.server.no_web, ..server.identify().await? };
        let banner = screen.show_banner(banner_line(lang, &server, word.is_some()));
        if let Some(url) = server.page_for_others().filter(|_| !screen.is_live()) {
            screen.show_qr_code(&url, false).await;
        }
        let hosting = async {
            prepare_tournament(screen, &server, plan.as_ref()).await?;
            if let Some(word) = &word {
                invitation::show(screen, word).await;
                screen.follow_routes();
            }
            play_or_show_desk(screen, &server, &flags, lineup, join).await
        };
        let outcome = tokio::select! {
            outcome = stop::cut_short(hosting) => outcome,
            () = update_banner(&banner, || banner_line(lang, &server, word.is_some())) => Ok(()),
            () = relay_news => Ok(()),
            // The game goes on without the labels, if they fail.
            Ok(()) = invitation::follow_guests(&server), if word.is_some() => Ok(()),
        };
        routes::note_guests(Vec::new());
        routes::note_relay(false);
        screen.show_wait(Text::Stopping);
        match count_people_and_matches(&server).await.unwrap_or_default() {
            (_, 0) => {}
            (_, count) if flags.server.in_memory => screen.say(Text::MatchesLost(count)),
            (_, count) => screen.say(Text::MatchesInterrupted(count)),
        }
        outcome
    })
    .await
}

/// The same command that opened a tournament carries it on after a restart. One from another day is the host's to
/// go on with or to close.
async fn prepare_tournament(
    screen: &mut Screen,
    server: &KnownServer,
    plan: Option<&Plan>,
) -> Result<(), Failure> {
    let session = login::visitor(server, &Who::default()).await?;
    if let Some(board) = session.board().await?.filter(|board| board.waits_for_host()) {
        if screen.is_interactive() {
            tournament_questions::resume_or_close(screen, &session, &board).await?;
        } else {
            screen.say(TournamentText::IsDormant(&board.report.name));
            screen.say(TournamentText::HowToDecide(&server.address.short()));
        }
    }
    let Some(plan) = plan else { return Ok(()) };
    match session.board().await?.filter(|board| !board.is_finished()) {
        Some(board) if board.waits_for_host() => {}
        Some(board) => screen.say(TournamentText::GoesOn(&board.report.name)),
        None => {
            screen.tell(
                admin::give_and_describe(&session, &HostOrder::OpenTournament(plan.order()), screen.lang())
                    .await?,
            );
        }
    }
    Ok(())
}

/// Plays or looks on, until the host wants the server stopped.
async fn play_or_show_desk(
    screen: &mut Screen,
    server: &KnownServer,
    flags: &HostFlags,
    lineup: Lineup,
    join: Join,
) -> Result<(), Failure> {
    let mut starts_in_lobby = join::wants_lobby(screen, &join) || flags.tournament.is_some();
    let mut plays = !flags.no_play;
    loop {
        let outcome = match plays {
            true => join::play(screen, server, lineup.clone(), join.clone(), starts_in_lobby).await.map(drop),
            false => show_desk(screen, server).await,
        };
        if !screen.is_interactive() {
            return outcome;
        }
        let (people, matches) = count_people_and_matches(server).await.unwrap_or_default();
        if people == 0 && !flags.no_play {
            return outcome;
        }
        if let Err(failure) = &outcome {
            screen.fail(failure);
        }
        if confirms_stop(screen, people, matches).await {
            return outcome;
        }
        // A host who has left a match that goes on is offered their seat at the start of `play`.
        (plays, starts_in_lobby) = (plays && lineup.0.len() == 1, true);
    }
}

async fn show_desk(screen: &mut Screen, server: &KnownServer) -> Result<(), Failure> {
    match screen.connecting(server, login::visitor(server, &Who::default())).await? {
        Some(session) => desk::run(screen, &session, OpenedFrom::Start).await,
        None => Ok(()),
    }
}

fn banner_line(lang: Lang, server: &KnownServer, invites: bool) -> String {
    let addresses = desk::addresses_to_type(server);
    let place = match server.listening {
        Some(listening) if invites && listening.ip().is_loopback() => lang.text(InvitationText::Invited),
        _ => lang.text(addresses.first().map_or(Text::NoNetwork, |first| Text::HostingAt(first))),
    };
    format!("{} · {place}", server.name.as_deref().unwrap_or_default())
}

/// It never ends: a router may hand out a new address at any time.
async fn update_banner(banner: &Banner, line: impl Fn() -> String) {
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

async fn count_people_and_matches(server: &KnownServer) -> Result<(usize, usize), Failure> {
    let session = login::visitor(server, &Who::default()).await?;
    Ok((session.players().await?.len(), session.list().await?.matches.len()))
}

async fn confirms_stop(screen: &mut Screen, people: usize, matches: usize) -> bool {
    let lang = screen.lang();
    let items = [Text::KeepHosting, Text::StopServer].map(|text| lang.text(text));
    let mut page = Page::new(lang, Text::StopServerTitle, items.into(), Text::Back);
    // The first item is the way back.
    page.zero.clear();
    page.notes = vec![
        lang.text(Text::StopsForEveryone),
        lang.text(RoomText::Here(people)),
        lang.text(Text::MatchCount(matches)),
    ];
    screen.choose(&page).await == Some(1)
}
