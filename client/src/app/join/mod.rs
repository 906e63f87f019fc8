//! `join`: playing on somebody's server.

pub mod embedded;
pub mod finder;
pub mod format_1;
pub mod lineup;
pub mod resume;
pub mod servers;
pub mod watch;

use std::sync::OnceLock;

use batalha_protocol::{ErrorCode, Join, Name};

use super::door::password;
use super::lobby::{self, Left};
use super::records;
use crate::cli::Who;
use crate::connection::address::Address;
use crate::connection::known_server::KnownServer;
use crate::failure::Failure;
use crate::play::party::Party;
use crate::play::state::{Exit, Goal};
use crate::saved::last_server;
use crate::saved::seats::{SavedSeats, SeatFile};
use crate::screen::Screen;
use crate::screen::page::Page;
use crate::text::{ErrorText, Text};
use lineup::{Lineup, Player};

/// The id and the key of the first server joined. The secrets that this program was started with are for it alone.
static FIRST_JOINED: OnceLock<(Option<String>, Option<String>)> = OnceLock::new();

pub async fn join(
    screen: &mut Screen,
    address: Option<Address>,
    password: Option<String>,
    mut given: Lineup,
    join: Join,
) -> Result<(), Failure> {
    let starts_in_lobby = wants_lobby(screen, &join);
    loop {
        let server = match &address {
            Some(address) => KnownServer::at(address.clone()),
            None if let Some(server) = servers::choose(screen).await => server,
            None => return Ok(()),
        };
        // Before any name is typed, in case the address is wrong.
        let Some(mut server) = screen.meet(&server).await? else { return Ok(()) };
        last_server::save(&server);
        let mut lineup = given.clone();
        let identity = (server.id.clone(), server.fingerprint().map(str::to_owned));
        if *FIRST_JOINED.get_or_init(|| identity.clone()) == identity {
            server.password.clone_from(&password);
        } else {
            lineup.people().for_each(|who| (who.key, who.reseat_code, who.card) = (None, None, None));
        }
        let left = loop {
            match play(screen, &server, lineup.clone(), join.clone(), starts_in_lobby).await {
                // The host has set a password meanwhile, which `play` asks for.
                Err(failure) if failure.code() == Some(ErrorCode::BadPassword) && screen.is_interactive() => {
                    lineup.people().for_each(|who| who.reseat_code = None)
                }
                Err(signed_out @ Failure::SignedOut) => {
                    screen.fail(&signed_out);
                    lineup.people().chain(given.people()).for_each(|who| *who = Who::default());
                }
                outcome => break outcome?,
            }
        };
        if address.is_some() || left == Left::Match {
            return Ok(());
        }
    }
}

/// A script has no line ready for the lobby, and flags have said which table is wanted.
pub fn wants_lobby(screen: &Screen, join: &Join) -> bool {
    screen.is_interactive() && *join == Join::default()
}

/// Takes a saved seat, or else logs in and sits down. The server must have been identified.
pub async fn play(
    screen: &mut Screen,
    server: &KnownServer,
    mut lineup: Lineup,
    mut join: Join,
    starts_in_lobby: bool,
) -> Result<Left, Failure> {
    let (lang, is_named) = (screen.lang(), lineup.first_name().is_some());
    // A card or a full name says who this is, and leads to any seat of theirs.
    let is_student = lineup.people().next().is_some_and(|who| who.card.is_some() || who.full_name.is_some());
    if !is_student && let Some((file, mut saved)) = saved_seat(screen, server, lineup.first_name()).await {
        if let Some(Player::Person(who)) = lineup.0.first_mut() {
            who.name = saved.members.first().map(|member| member.name.clone());
        }
        if join != Join::default() && saved.members.len() == 1 && lineup.0.len() == 1 {
            // The next match is the one that this command line asks for.
            saved.join = join.clone();
        }
        // A seat that was filed by address may be that of another server, and then nobody here misses it.
        let is_missed = !is_named || !file.is_misfiled(server);
        match screen.connecting(server, resume::party(lang, server, file, saved)).await {
            Ok(Some(party)) => return play_on(screen, party, starts_in_lobby).await,
            Ok(None) => return Ok(Left::Lobby),
            Err(Failure::MatchGone) if is_missed => screen.say(ErrorText::MatchGone),
            Err(Failure::MatchGone) => {}
            Err(failure) => return Err(failure),
        }
    }
    lineup.add_computer(&mut join, lang);
    // The names of `solo` and `local` are offered only where several play from here.
    let known = if lineup.0.len() > 1 { records::known_names() } else { Vec::new() };
    let has_code = matches!(lineup.0.first(), Some(Player::Person(who)) if who.reseat_code.is_some());
    // A class's door asks for the password only where nothing stands in for it.
    let server = if has_code || server.class.is_some() {
        Some(server.clone())
    } else {
        password::on_screen(screen, server).await?
    };
    let Some(server) = server else { return Ok(Left::Lobby) };
    let Some(sessions) = lineup.log_in(screen, &server, known).await? else { return Ok(Left::Lobby) };
    let Some((session, _)) = sessions.first() else { return Ok(Left::Match) };
    if starts_in_lobby || session.login().entry.is_some() {
        return lobby::enter(screen, session, false).await;
    }
    screen.say(Text::Connected(&server.address.to_string(), &session.name()));
    // A key or a code may have led to a seat.
    let goal = if session.has_new_match() { Goal::Resume(join) } else { Goal::Play(join) };
    if let Goal::Play(join) = &goal
        && !lobby::tables::accepts_room(screen, session, join).await?
    {
        return Ok(Left::Lobby);
    }
    let party = lobby::sit_down(screen, sessions, goal);
    play_on(screen, party, false).await
}

/// Plays. A lone player goes to the lobby from a table that is still filling, or after the match if `then_lobby`.
async fn play_on(screen: &mut Screen, mut party: Party, then_lobby: bool) -> Result<Left, Failure> {
    let alone = party.session().filter(|_| party.state.members.len() == 1).cloned();
    party.state.has_lobby = then_lobby && alone.is_some();
    let exit = lobby::play(screen, &mut party).await?;
    let state = &party.state;
    if exit == Exit::Left && (state.is_playing() || !(state.has_lobby || state.is_entrant)) {
        return Ok(Left::Match);
    }
    let is_entrant = state.is_entrant;
    // The lobby's matches need its file of seats.
    drop(party);
    match alone {
        Some(session) if screen.connecting(&session.login().server, session.leave()).await?.is_some() => {
            lobby::enter(screen, &session, is_entrant).await
        }
        _ => Ok(Left::Lobby),
    }
}

/// The saved seat to take. Students may share an account, so only `--name` takes one unasked.
async fn saved_seat(
    screen: &mut Screen,
    server: &KnownServer,
    name: Option<&Name>,
) -> Option<(SeatFile, SavedSeats)> {
    if let Some(name) = name {
        return SeatFile::left_by(server, name);
    }
    let mut left = if screen.is_interactive() { SeatFile::left_on(server) } else { Vec::new() };
    if left.is_empty() {
        return None;
    }
    let lang = screen.lang();
    let offers =
        left.iter().map(|(_, saved)| lang.text(Text::ContinueAs(&saved.member_names(", ")))).collect();
    let choice = screen.choose(&Page::new(lang, Text::InterruptedGame, offers, Text::SomeoneElse)).await?;
    Some(left.swap_remove(choice))
}
