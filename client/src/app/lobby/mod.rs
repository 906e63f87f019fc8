//! A server's lobby, where a player is between matches.

pub mod entrant;
pub mod live;
pub mod standings;
pub mod tables;
pub mod tournament_page;

use batalha_protocol::hosting::Activity;
use batalha_protocol::{Challenge, ClientMessage, ErrorCode, Join, Name, Options, printable};
use batalha_server::host::qr;

use super::host::announcer::Announcer;
use super::host::desk;
use super::join::lineup::{Lineup, Player};
use super::join::{embedded, watch};
use super::records::source::Source;
use super::records::{self, history};
use crate::connection::session::Session;
use crate::failure::Failure;
use crate::games::ui_of;
use crate::play::party::Party;
use crate::play::state::Goal;
use crate::saved::seats::SeatFile;
use crate::screen::Screen;
use crate::screen::page::Page;
use crate::text::{RoomText, Text, TournamentText};
use crate::tournament::story;
use live::Printing;

/// A list this long may have left somebody out.
const MOST_PLAYERS_LISTED: usize = 500;

#[derive(Clone)]
enum Entry {
    EnterTournament,
    Tournament,
    /// Not chosen: one has begun.
    Match,
    PlayNow,
    Challenge,
    Computer,
    Watch,
    MyMatches,
    Ranking,
    OtherTables,
    Desk,
    Answer(Name, Options),
}

/// Stays until the player leaves, which is [`Failure::Back`], or leaves a match that is still being played.
pub async fn enter(
    screen: &mut Screen,
    mut session: Session,
    mut follows_tournament: bool,
) -> Result<(), Failure> {
    loop {
        let goal = choose_goal(screen, &mut session, &mut follows_tournament).await?;
        let mut party = sit_down(screen, vec![(session, 0)], goal);
        party.state.has_lobby = true;
        match play(screen, &mut party).await {
            Ok(()) if party.state.is_playing() => return Ok(()),
            Ok(()) => {}
            Err(failure) if is_no_reason_to_leave(&failure) => screen.fail(&failure),
            Err(failure) => return Err(failure),
        }
        follows_tournament |= party.state.is_entrant;
        session = stand_up(screen, party).await?;
    }
}

pub fn sit_down(screen: &mut Screen, sessions: Vec<(Session, usize)>, goal: Goal) -> Party {
    let known =
        sessions.first().and_then(|(session, _)| session.news.board.as_ref()).map(|board| board.report.id);
    let mut party = Party::new(screen.lang(), sessions, goal);
    party.state.known_tournament = known;
    if let Some(login) = party.login.as_ref().filter(|_| !party.state.is_watching()) {
        match SeatFile::on_server(&login.server, &login.name) {
            Ok(file) => party.seat_file = Some(file),
            Err(error) => screen.say(Text::SeatNotSaved(&screen.lang().text(&error))),
        }
    }
    party
}

/// Plays. A host may go to their desk and come back.
pub async fn play(screen: &mut Screen, party: &mut Party) -> Result<(), Failure> {
    let hosted =
        party.login.as_ref().map(|login| login.server.clone()).filter(|server| server.host_key.is_some());
    party.state.has_desk = hosted.is_some() && screen.is_interactive();
    loop {
        match (screen.play(party).await, &hosted) {
            // The desk that the tournament's page opens gives way to their next battle, and this one would not.
            (Err(Failure::ToDesk), _) if party.state.is_entrant && party.state.has_ended() => return Ok(()),
            (Err(Failure::ToDesk), Some(server)) => desk::run(screen, server, Text::Back).await?,
            (outcome, _) => return outcome,
        }
    }
}

/// The session of a lone player who leaves their table or match.
pub async fn stand_up(screen: &mut Screen, mut party: Party) -> Result<Session, Failure> {
    let login = party.login.take().ok_or(Failure::Back)?;
    screen.connecting(&login.server.clone(), Session::stand_up(login)).await
}

fn is_no_reason_to_leave(failure: &Failure) -> bool {
    let is_a_passing_refusal = failure.code().is_some_and(|code| {
        !code.closes_connection()
            && !matches!(code, ErrorCode::Banned | ErrorCode::Locked | ErrorCode::NameTaken)
    });
    is_a_passing_refusal
        || matches!(
            failure,
            Failure::Back
                | Failure::Seated
                | Failure::Untimely(_)
                | Failure::Declined(_)
                | Failure::MatchGone
        )
}

/// `follows_tournament` says whether they are on its page, which they come back to after a match.
async fn choose_goal(
    screen: &mut Screen,
    session: &mut Session,
    follows_tournament: &mut bool,
) -> Result<Goal, Failure> {
    // A table may fill just as its player leaves it, a code or a key may lead to a seat, and a round may begin.
    while !session.has_unfinished_match() {
        let outcome = if *follows_tournament {
            entrant::follow(screen, session).await
        } else {
            match choose_entry(screen, session).await? {
                Entry::Tournament => {
                    *follows_tournament = true;
                    continue;
                }
                entry => open(screen, session, entry).await,
            }
        };
        match outcome {
            Ok(Some(goal)) if !session.has_unfinished_match() => {
                // What is left of an earlier match or round is no news to the next.
                session.take_match_lines();
                return Ok(goal);
            }
            Ok(Some(_)) => {}
            Ok(None) => *follows_tournament = false,
            Err(failure) if is_no_reason_to_leave(&failure) => screen.fail(&failure),
            Err(failure) => return Err(failure),
        }
    }
    screen.ignore_keys_on_their_way();
    Ok(if session.skip_to_pairing() { Goal::Tournament } else { Goal::Resume(Join::default()) })
}

async fn choose_entry(screen: &mut Screen, session: &mut Session) -> Result<Entry, Failure> {
    let (lang, is_live) = (screen.lang(), screen.is_live());
    let look = async |session: &mut Session| {
        let (players, board) = (session.players().await?, session.board().await?);
        if session.is_in_tournament() {
            return Err(Failure::Seated);
        }
        // No message says that a challenge has been taken back, but its maker is then no longer waiting.
        let is_waiting = |name: &Name| {
            players.iter().any(|player| player.name == *name && player.state == Activity::Waiting)
        };
        session.news.keep_challenges_of(|name| is_waiting(name) || players.len() >= MOST_PLAYERS_LISTED);
        let mut entries = vec![
            (lang.text(RoomText::PlayNow), Entry::PlayNow),
            (lang.text(RoomText::ChallengeSomeone), Entry::Challenge),
            (lang.text(Text::MenuSolo), Entry::Computer),
            (lang.text(Text::MenuWatch), Entry::Watch),
            (lang.text(RoomText::MyMatches), Entry::MyMatches),
            (lang.text(Text::Ranking), Entry::Ranking),
            (lang.text(RoomText::OtherTables), Entry::OtherTables),
        ];
        if let Some(board) = &board {
            let name = printable(&board.report.name);
            match board.may_enter() {
                true => {
                    entries.insert(0, (lang.text(TournamentText::EnterIt(&name)), Entry::EnterTournament))
                }
                false => entries.push((lang.text(TournamentText::SeeIt(&name)), Entry::Tournament)),
            }
        }
        let server = &session.login.server;
        if server.host_key.is_some() {
            entries.push((lang.text(RoomText::HostsDesk), Entry::Desk));
        }
        let first_challenge = session.news.challenges().next().map(|_| entries.len());
        for (name, options) in session.news.challenges() {
            entries.push((lang.text(RoomText::AnswerChallenge(name)), Entry::Answer(name.clone(), options)));
        }
        let (items, entries) = entries.into_iter().unzip();
        let mut page = Page::new(lang, RoomText::Lobby, items, Text::Quit);
        page.urgent = first_challenge;
        let place = server.name.clone().unwrap_or_else(|| server.address.to_string());
        page.notes.push(lang.text(RoomText::YouAre(&session.login.name, &place)));
        page.qr_code = server.page_for_others();
        page.notes.extend(page.qr_code.as_deref().map(|url| qr::in_words(lang, url)));
        if let Some(board) = board.filter(|board| !board.is_finished()) {
            page.notes.extend(story::own_absence(lang, &board));
        }
        // Plain mode would print the lobby again whenever anyone moved.
        if is_live {
            page.asides.push(live::who_is_here(lang, &players));
        }
        Ok((page, entries))
    };
    match live::choose(screen, session, Printing::Again, look).await {
        // An entrant has no lobby.
        Err(Failure::Seated) if session.is_in_tournament() => Ok(Entry::Tournament),
        Err(Failure::Seated) => Ok(Entry::Match),
        choice => choice?.ok_or(Failure::Back),
    }
}

/// Gives `None` for an entry that leads to no match.
async fn open(screen: &mut Screen, session: &mut Session, entry: Entry) -> Result<Option<Goal>, Failure> {
    let mut join = Join::default();
    match entry {
        Entry::PlayNow => return Ok(Some(Goal::Play(join))),
        Entry::Challenge => return choose_rival(screen, session).await.map(Some),
        Entry::Computer => {
            let level = live::unless_seated(session, Announcer::of(screen), embedded::choose_level(screen));
            let computer = Player::Computer(level.await?);
            Lineup(vec![Player::Remote, computer]).add_computer(&mut join, screen.lang());
            return Ok(Some(Goal::Play(join)));
        }
        Entry::Watch => return Ok(Some(Goal::Watch(watch::choose_match(screen, session).await?))),
        Entry::OtherTables => return Ok(Some(Goal::Play(tables::choose(screen, session).await?))),
        Entry::Answer(name, options) => return answer(screen, session, name, options).await,
        Entry::EnterTournament => session.enter_tournament().await?,
        Entry::Tournament | Entry::Match => {}
        Entry::MyMatches => {
            let name = session.login.name.clone();
            history::browse(screen, &mut Source::Server(session), Some(&name)).await?;
        }
        Entry::Ranking => records::show_ranking(screen, &mut Source::Server(session)).await?,
        Entry::Desk => desk::run(screen, &session.login.server, Text::Back).await?,
    }
    Ok(None)
}

async fn choose_rival(screen: &mut Screen, session: &mut Session) -> Result<Goal, Failure> {
    let lang = screen.lang();
    let look = async |session: &mut Session| {
        let (mut players, board) = (session.players().await?, session.board().await?);
        players.retain(|player| {
            player.name != session.login.name
                && matches!(player.state, Activity::Idle | Activity::Watching)
                && board.as_ref().is_none_or(|board| !board.keeps_busy(&player.name))
        });
        let mut names: Vec<_> = players.into_iter().map(|player| Some(player.name.to_string())).collect();
        let items = names.iter().flatten().cloned().chain([lang.text(RoomText::TypeName)]).collect();
        let mut page = Page::new(lang, RoomText::ChallengeWhom, items, Text::Back);
        if names.is_empty() {
            page.notes.push(lang.text(RoomText::NobodyIsFree));
        }
        names.push(None);
        Ok((page, names))
    };
    let mut challenge = Challenge::default();
    challenge.name = match live::choose(screen, session, Printing::Once, look).await?.ok_or(Failure::Back)? {
        Some(name) => name,
        None => live::unless_seated(session, Announcer::of(screen), screen.ask(RoomText::AskWhom)).await?,
    };
    Ok(Goal::Challenge(ClientMessage::Challenge(challenge)))
}

async fn answer(
    screen: &mut Screen,
    session: &mut Session,
    name: Name,
    options: Options,
) -> Result<Option<Goal>, Failure> {
    let lang = screen.lang();
    let items = [RoomText::Accept, RoomText::Decline].map(|text| lang.text(text));
    let mut page = Page::new(lang, RoomText::AnswerChallenge(&name), items.into(), Text::Back);
    page.notes = ui_of(options.game()).options(lang, options);
    let look = async |session: &mut Session| {
        let stands = session.news.challenges().any(|(other, _)| *other == name);
        if stands { Ok((page.clone(), vec![true, false])) } else { Err(Failure::Back) }
    };
    let accepts = live::choose(screen, session, Printing::Again, look).await?.ok_or(Failure::Back)?;
    session.news.keep_challenges_of(|other| *other != name);
    let name = name.to_string();
    if accepts {
        return Ok(Some(Goal::Challenge(ClientMessage::Accept { name })));
    }
    session.tell(ClientMessage::Decline { name }).await.map(|()| None)
}
