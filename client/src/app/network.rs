//! `join`: playing on somebody's server.

use batalha_protocol::{GameKind, Join, Name, RoomCode};

use super::lineup::{Lineup, Player};
use super::{live, records, resume, servers, watch};
use crate::failure::Failure;
use crate::games::story;
use crate::known_server::KnownServer;
use crate::page::Page;
use crate::party::Party;
use crate::saved::last_server;
use crate::saved::seats::{SavedSeats, SeatFile};
use crate::screen::Screen;
use crate::session::Session;
use crate::state::{Goal, join_with};
use crate::text::{ErrorText, Text};

/// What the page of tables offers.
enum TableChoice {
    Play(Box<Join>),
    AskRoom,
    Watch,
}

/// When the page of tables is offered.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tables {
    First,
    /// Only to a player who goes back from the table that they asked for.
    OnGoingBack,
}

pub async fn join(
    screen: &mut Screen,
    given: Option<KnownServer>,
    lineup: Lineup,
    join: Join,
) -> Result<(), Failure> {
    let asks_for_nothing = given.is_none() && screen.is_interactive() && join == Join::default();
    let tables = if asks_for_nothing { Tables::First } else { Tables::OnGoingBack };
    loop {
        let server = match &given {
            Some(server) => server.clone(),
            None => servers::choose(screen).await?,
        };
        // Before any name is typed, in case the address is wrong.
        let server = screen.connecting(&server, server.identify()).await?;
        last_server::save(&server);
        match play(screen, &server, lineup.clone(), join.clone(), tables).await {
            Err(Failure::Back) if given.is_none() => {}
            outcome => return outcome,
        }
    }
}

/// Takes a saved seat, or else logs in and sits down. The server must have been identified.
pub async fn play(
    screen: &mut Screen,
    server: &KnownServer,
    mut lineup: Lineup,
    mut join: Join,
    tables: Tables,
) -> Result<(), Failure> {
    let (lang, is_named) = (screen.lang(), lineup.first_name().is_some());
    if let Some((file, mut saved)) = saved_seat(screen, server, lineup.first_name()).await? {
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
            Ok(party) => return play_on(screen, party).await,
            Err(Failure::MatchGone) if is_missed => screen.say(ErrorText::MatchGone),
            Err(Failure::MatchGone) => {}
            Err(failure) => return Err(failure),
        }
    }
    lineup.add_computer(&mut join, lang);
    // The names of `solo` and `local` are offered only where several play from here.
    let known = if lineup.0.len() > 1 { records::known_names() } else { Vec::new() };
    let mut sessions = lineup.log_in(screen, server, known).await?;
    let Some((session, _)) = sessions.first_mut() else { return Ok(()) };
    screen.say(Text::Connected(&server.address.to_string(), &session.login.name));
    if tables == Tables::First {
        join = choose_join(screen, session).await?;
    }
    let party = sit_down(screen, sessions, Goal::Play(join));
    play_on(screen, party).await
}

fn sit_down(screen: &mut Screen, sessions: Vec<(Session, usize)>, goal: Goal) -> Party {
    let mut party = Party::new(screen.lang(), sessions, goal);
    match party.login.as_ref().map(|login| SeatFile::on_server(&login.server, &login.name)).transpose() {
        Ok(file) => party.seat_file = file,
        Err(error) => screen.say(Text::SeatNotSaved(&screen.lang().text(&error))),
    }
    party
}

/// Plays, and offers the tables to a lone player who goes back from waiting at one.
async fn play_on(screen: &mut Screen, mut party: Party) -> Result<(), Failure> {
    loop {
        let outcome = screen.play(&mut party).await;
        let goes_back = matches!(outcome, Err(Failure::Back));
        let Some(login) = party.login.take().filter(|_| goes_back && party.state.members.len() == 1) else {
            return outcome;
        };
        let mut session = screen.connecting(&login.server.clone(), Session::stand_up(login)).await?;
        let last_join = party.state.join.clone();
        drop(party);
        let goal = match session.has_unfinished_match() {
            // The table filled just as they left it.
            true => Goal::Resume(last_join),
            false => Goal::Play(choose_join(screen, &mut session).await?),
        };
        party = sit_down(screen, vec![(session, 0)], goal);
    }
}

/// The saved seat to take. Students may share an account, so only `--name` takes one unasked.
async fn saved_seat(
    screen: &mut Screen,
    server: &KnownServer,
    name: Option<&Name>,
) -> Result<Option<(SeatFile, SavedSeats)>, Failure> {
    // The first release filed seats by address.
    let filings: Vec<KnownServer> =
        [Some(server.clone()), server.without_id()].into_iter().flatten().collect();
    if let Some(name) = name {
        return Ok(filings.iter().find_map(|server| SeatFile::left_by(server, name)));
    }
    let mut left = Vec::new();
    if screen.is_interactive() {
        left.extend(filings.iter().flat_map(SeatFile::left_on));
    }
    if left.is_empty() {
        return Ok(None);
    }
    let lang = screen.lang();
    let offers =
        left.iter().map(|(_, saved)| lang.text(Text::ContinueAs(&saved.member_names(", ")))).collect();
    let choice = screen.choose(&Page::new(lang, Text::InterruptedGame, offers, Text::SomeoneElse)).await?;
    Ok(choice.map(|index| left.swap_remove(index)))
}

/// Going back from one of the questions that an item leads to offers the tables again.
async fn choose_join(screen: &mut Screen, session: &mut Session) -> Result<Join, Failure> {
    loop {
        let outcome = match choose_table(screen, session).await? {
            TableChoice::Play(join) => Ok(Some(*join)),
            TableChoice::AskRoom => ask_room(screen).await.map(Some),
            TableChoice::Watch => watch_a_match(screen, session).await.map(|()| None),
        };
        match outcome {
            Ok(Some(join)) => return Ok(join),
            Ok(None) | Err(Failure::Back) => {}
            Err(failure) => return Err(failure),
        }
    }
}

/// The session lends its name to the watching, and has it back afterwards.
async fn watch_a_match(screen: &mut Screen, session: &mut Session) -> Result<(), Failure> {
    let id = watch::choose_match(screen, session).await?;
    let server = session.login.server.clone();
    let watcher = screen.connecting(&server, Session::stand_up(session.login.clone())).await?;
    let mut party = Party::new(screen.lang(), vec![(watcher, 0)], Goal::Watch(id));
    let outcome = screen.play(&mut party).await;
    if let (Some(login), Ok(()) | Err(Failure::Back)) = (party.login.take(), &outcome) {
        *session = screen.connecting(&server, Session::stand_up(login)).await?;
    }
    outcome
}

async fn choose_table(screen: &mut Screen, session: &mut Session) -> Result<TableChoice, Failure> {
    let lang = screen.lang();
    let mut any_race = Join::default();
    any_race.game = Some(GameKind::Glori.as_str().to_owned());
    let look = async |session: &mut Session| {
        let mut entries = vec![
            (lang.text(Text::PlayAnyone), TableChoice::Play(Box::default())),
            (lang.text(Text::PlayGloriWithAnyone), TableChoice::Play(any_race.clone().into())),
            (lang.text(Text::PrivateRoom), TableChoice::AskRoom),
            (lang.text(Text::MenuWatch), TableChoice::Watch),
        ];
        for table in session.list().await?.open {
            let label = lang.text(Text::SitWith(&story::open_table(lang, &table)));
            entries.push((label, TableChoice::Play(join_with(Join::default(), table.options).into())));
        }
        let (items, choices) = entries.into_iter().unzip();
        Ok((Page::new(lang, Text::Tables, items, Text::Back), choices))
    };
    live::choose(screen, session, false, look).await?.ok_or(Failure::Back)
}

async fn ask_room(screen: &mut Screen) -> Result<Join, Failure> {
    let mut join = Join::default();
    join.any_game = Some(true);
    while join.room.is_none() {
        let typed = screen.ask(Text::AskRoom).await?;
        match typed.parse::<RoomCode>() {
            Ok(_) => join.room = Some(typed),
            Err(fault) => screen.say(ErrorText::BadRoom(&screen.lang().text(fault))),
        }
    }
    Ok(join)
}
