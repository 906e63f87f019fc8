//! A player's stay on a server: from the lobby to a match, and back.

mod entrant;
pub mod live;
mod menu;
mod own_name;
mod rules;
pub mod standings;
pub mod tables;
pub mod tournament_page;

use batalha_protocol::{Join, Name, ServerMessage};

use super::host::desk::{self, OpenedFrom};
use crate::connection::session::Session;
use crate::connection::status::Status;
use crate::connection::update::Update;
use crate::failure::Failure;
use crate::play::party::Party;
use crate::play::state::{Exit, Goal};
use crate::saved::seats::SeatFile;
use crate::screen::banner::Banner;
use crate::screen::{Screen, attention};
use crate::stop;
use crate::text::{Lang, RoomText, SeriesText, Text, TournamentText};

/// How a player left a server.
#[derive(PartialEq, Eq)]
pub enum Left {
    /// They went back, so any list of servers comes again.
    Lobby,
    Match,
}

/// Stays until the player leaves the lobby, or a match that is still being played.
pub async fn enter(
    screen: &mut Screen,
    session: &Session,
    mut follows_tournament: bool,
) -> Result<Left, Failure> {
    if screen.is_interactive() {
        session.register_when_due();
    }
    loop {
        // A match calls the player away from whichever page is up.
        let goal = tokio::select! {
            biased;
            called = called_to_match(session, screen.news_banner(), screen.lang()) => called.map(|()| None)?,
            goal = choose_goal(screen, session, &mut follows_tournament) => match goal? {
                None => return Ok(Left::Lobby),
                goal => goal,
            },
        };
        session.forget_old_updates();
        let goal = goal.filter(|_| !session.has_new_match()).unwrap_or_else(|| {
            screen.ignore_keys_on_their_way();
            goal_of_new_match(&session.status())
        });
        let mut party = sit_down(screen, vec![(session.clone(), 0)], goal);
        party.state.has_lobby = true;
        match play(screen, &mut party).await {
            Ok(Exit::Left) if party.state.is_playing() => return Ok(Left::Match),
            Ok(_) => {}
            Err(failure @ (Failure::Refused(_) | Failure::Declined(_) | Failure::MatchGone)) => {
                screen.fail(&failure)
            }
            Err(failure) => return Err(failure),
        }
        follows_tournament |= party.state.is_entrant;
        if screen.connecting(&session.login().server, session.leave()).await?.is_none() {
            return Ok(Left::Lobby);
        }
    }
}

pub fn sit_down(screen: &mut Screen, sessions: Vec<(Session, usize)>, goal: Goal) -> Party {
    let mut party = Party::new(screen.lang(), sessions, goal);
    if let Some(login) = party.session().map(Session::login).filter(|_| !party.state.is_watching()) {
        match SeatFile::on_server(&login.server, &login.name) {
            Ok(file) => party.seat_file = Some(file),
            Err(error) => screen.say(Text::SeatNotSaved(&screen.lang().text(&error))),
        }
    }
    party.state.known_tournament =
        party.session().and_then(|session| Some(session.status().tournament()?.id));
    party
}

/// Plays. Whoever then quits says so to the server, since others may be waiting for a rematch.
pub async fn play(screen: &mut Screen, party: &mut Party) -> Result<Exit, Failure> {
    let mut exit = None;
    stop::after(async {
        stop::cut_short(async { play_or_visit_desk(screen, party).await.map(|left| exit = Some(left)) })
            .await?;
        // Ctrl-C keeps a person's seat in the middle of a series, and in an outage, as it does in a match.
        let is_offline = party.sessions().any(|session| session.status().outage.is_some());
        let keeps_seat = screen.is_interactive() && (party.state.is_mid_series() || is_offline);
        if exit.map_or(!keeps_seat, |exit| exit == Exit::Left) {
            party.leave_ended_match().await;
        }
        Ok(())
    })
    .await?;
    Ok(exit.unwrap_or(Exit::Left))
}

/// A host may go to their desk and come back.
async fn play_or_visit_desk(screen: &mut Screen, party: &mut Party) -> Result<Exit, Failure> {
    let host = party.session().filter(|session| session.login().is_host()).cloned();
    party.sessions().filter(|_| screen.is_interactive()).for_each(Session::register_when_due);
    party.state.has_desk = host.is_some() && screen.is_interactive();
    loop {
        let exit = screen.play(party).await?;
        let (Exit::ToDesk, Some(session)) = (exit, &host) else { return Ok(exit) };
        tokio::select! {
            biased;
            called = session.new_match() => called.map(|()| screen.ignore_keys_on_their_way())?,
            closed = desk::run(screen, session, OpenedFrom::Match) => closed?,
        }
    }
}

/// Meanwhile it announces any tournament that opens, and the challenges that come and go.
async fn called_to_match(session: &Session, banner: Banner, lang: Lang) -> Result<(), Failure> {
    let challengers = |status: &Status| Vec::from_iter(status.challenges().iter().map(|it| it.name.clone()));
    let mut before: Vec<Name> = Vec::new();
    loop {
        let known = session.status().opened.clone();
        tokio::select! {
            biased;
            called = session.new_match() => return called,
            Ok((_, name)) = session.wait_for(|status| status.opened.clone().filter(|_| status.opened != known)) => {
                banner.change(lang.text(TournamentText::HasOpened(&name)));
            }
            Ok(now) = session.wait_for(|status| Some(challengers(status)).filter(|now| *now != before)) => {
                if before.iter().any(|name| !now.contains(name)) {
                    attention::end_call();
                    banner.change(lang.text(SeriesText::ChallengeGone));
                }
                if let Some(name) = now.iter().find(|name| !before.contains(name)) {
                    banner.clear();
                    attention::call(&lang.text(RoomText::ChallengesYou(name)));
                }
                before = now;
            }
        }
    }
}

/// A table may fill just as its player leaves it, a code or a key may lead to a seat, and a round may begin.
fn goal_of_new_match(status: &Status) -> Goal {
    let mut messages = status.inbox.iter().filter_map(Update::message);
    let is_paired = matches!(messages.next(), Some(ServerMessage::Paired { .. }));
    let has_begun = messages.any(|message| matches!(message, ServerMessage::Event(_)));
    if is_paired && !has_begun { Goal::Tournament } else { Goal::Resume(Join::default()) }
}

/// `follows_tournament` says whether they are on its page, which they come back to after a match.
async fn choose_goal(
    screen: &mut Screen,
    session: &Session,
    follows_tournament: &mut bool,
) -> Result<Option<Goal>, Failure> {
    loop {
        if *follows_tournament && let Some(goal) = entrant::follow(screen, session).await? {
            return Ok(Some(goal));
        }
        *follows_tournament = false;
        match menu::choose(screen, session).await? {
            None => return Ok(None),
            Some(menu::Entry::Tournament) => *follows_tournament = true,
            Some(entry) => {
                let outcome = menu::open(screen, session, entry).await;
                if let Some(goal) = screen.fail_unless_fatal(outcome)? {
                    return Ok(Some(goal));
                }
            }
        }
    }
}
