//! `solo` and `local`: the same protocol, spoken to a server inside this program.

use std::collections::HashSet;
use std::io;
use std::net::Ipv4Addr;

use batalha_computer::Level;
use batalha_protocol::glori::Mode;
use batalha_protocol::{GameKind, Name};
use batalha_server::{Config, Interrupted, Server, ServerError};

use super::lineup::{Lineup, Player};
use super::resume;
use crate::app::records;
use crate::cli::{RoomFlag, TableFlags, Who};
use crate::connection::known_server::KnownServer;
use crate::failure::Failure;
use crate::play::party::Party;
use crate::play::state::Goal;
use crate::saved::last_choices;
use crate::saved::seats::{SavedSeats, SeatFile};
use crate::screen::Screen;
use crate::screen::page::Page;
use crate::stop;
use crate::text::{BattleText, ErrorText, Text};

/// Which game to play, and where it is kept.
enum Plan {
    Resume(SeatFile, Box<SavedSeats>),
    /// A new game, once this has been done with the last one.
    Kept(SeatFile, Interrupted),
    InMemory,
}

pub async fn solo(
    screen: &mut Screen,
    level: Option<Level>,
    who: Who,
    table: &TableFlags,
) -> Result<(), Failure> {
    let mut players = vec![Player::Computer(level.unwrap_or_default()); table.seats()?];
    players[0] = Player::Person(who);
    // No other game has choices for a level to make.
    let asks_level =
        level.is_none() && screen.is_live() && table.game().unwrap_or_default() == GameKind::Pokemon;
    play(screen, Lineup(players), table, asks_level).await
}

pub async fn choose_level(screen: &mut Screen) -> Option<Level> {
    const LEVELS: [Level; 3] = [Level::Easy, Level::Normal, Level::Hard];
    let lang = screen.lang();
    let items =
        [BattleText::EasyLevel, BattleText::NormalLevel, BattleText::HardLevel].map(|text| lang.text(text));
    let mut page = Page::new(lang, BattleText::ChooseLevel, items.into(), Text::Back);
    let last = last_choices::load().level.unwrap_or_default();
    page.suggested = LEVELS.iter().position(|&level| level == last).unwrap_or(0);
    let level = LEVELS[screen.choose(&page).await?];
    last_choices::change(|last| last.level = Some(level));
    Some(level)
}

pub async fn local(screen: &mut Screen, names: Vec<Name>, mut table: TableFlags) -> Result<(), Failure> {
    let is_singles = table.game() == Some(GameKind::Glori) && table.mode != Some(Mode::Pairs);
    if is_singles && table.players.is_none() && names.len() > table.seats()? {
        table.players = Some(u8::try_from(names.len()).unwrap_or(u8::MAX));
    }
    let seats = table.seats()?;
    if names.len() > seats {
        return Err(Failure::Usage(ErrorText::TooManyNames(seats)));
    }
    let mut seen = HashSet::new();
    if let Some(name) = names.iter().find(|name| !seen.insert(name.folded())) {
        return Err(Failure::Explained(screen.lang().text(ErrorText::RepeatedName(name))));
    }
    let players = (0..seats)
        .map(|index| Player::Person(Who { name: names.get(index).cloned(), ..Who::default() }))
        .collect();
    play(screen, Lineup(players), &table, false).await
}

pub async fn play(
    screen: &mut Screen,
    mut lineup: Lineup,
    table: &TableFlags,
    asks_level: bool,
) -> Result<(), Failure> {
    let lang = screen.lang();
    let mut join = table.join(&RoomFlag::default())?;
    let config = config_for(table);
    let is_loaded = !config.rolls.is_empty() || !config.dice.is_empty();
    let plan = if is_loaded { Some(in_memory(screen, Text::LoadedDice)) } else { make_plan(screen).await };
    let Some(mut plan) = plan else { return Ok(()) };
    let server = match start_server(&config, &plan) {
        Err(error @ (ServerError::Unusable { .. } | ServerError::DataInUse(_)))
            if matches!(plan, Plan::Kept(..)) =>
        {
            plan = in_memory(screen, Text::CannotKeep(&screen.lang().text(&error)));
            Server::start(config)?
        }
        started => started?,
    };
    server.notices().iter().for_each(|notice| screen.say(notice));
    let play = async |server: &KnownServer| {
        let seat_file = match plan {
            Plan::Resume(file, saved) => {
                return screen.play(&mut resume::party(lang, server, file, *saved).await?).await.map(drop);
            }
            Plan::Kept(file, _) => {
                file.clear();
                Some(file)
            }
            Plan::InMemory => None,
        };
        let sessions = loop {
            if asks_level {
                let Some(level) = choose_level(screen).await else { return Ok(()) };
                lineup.0[1] = Player::Computer(level);
            }
            match lineup.clone().log_in(screen, server, records::known_names()).await? {
                Some(sessions) => break sessions,
                None if asks_level => {}
                None => return Ok(()),
            }
        };
        lineup.add_computer(&mut join, lang);
        let mut party = Party::new(lang, sessions, Goal::Play(join));
        party.seat_file = seat_file;
        screen.play(&mut party).await.map(drop)
    };
    while_serving(server, async |server| stop::cut_short(play(server)).await).await
}

/// With no clocks, since nobody is kept waiting.
pub fn config_for(table: &TableFlags) -> Config {
    let mut config = table.rules.config();
    config.turn_time = None;
    config.grace_time = None;
    config.ranks_computer = true;
    table.set_default_roster(&mut config);
    config
}

fn start_server(config: &Config, plan: &Plan) -> Result<Server, ServerError> {
    let mut config = config.clone();
    if !matches!(plan, Plan::InMemory) {
        config.data = crate::saved::local_games().ok();
    }
    if let Plan::Kept(_, interrupted) = plan {
        config.interrupted = interrupted.clone();
    }
    Server::start(config)
}

/// Asks what becomes of any interrupted game.
async fn make_plan(screen: &mut Screen) -> Option<Plan> {
    let (saved, file) = match SeatFile::of_embedded_game().and_then(|file| Ok((file.load()?, file))) {
        Ok((Some(saved), file)) => (saved, file),
        // A match that no saved seat leads to would hold its names for ever.
        Ok((None, file)) => return Some(Plan::Kept(file, Interrupted::Abandon)),
        Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
            return Some(in_memory(screen, Text::OtherGameRunning));
        }
        Err(error) => return Some(in_memory(screen, Text::CannotKeep(&screen.lang().text(&error)))),
    };
    let names = saved.versus();
    if !screen.is_interactive() {
        return Some(in_memory(screen, Text::InterruptedGameKept(&names)));
    }
    let choices = [(true, Text::ContinueGame(&names)), (false, Text::GiveUpAndStartAnother)];
    if screen.pick(Text::InterruptedGame, &choices, Text::Back).await? {
        return Some(Plan::Resume(file, Box::new(saved)));
    }
    // One person forfeits to the computer. Among several, nobody is to blame.
    let people: Vec<_> = saved.members.into_iter().filter(|member| member.computer.is_none()).collect();
    Some(match people.as_slice() {
        [only] => Plan::Kept(file, Interrupted::GivenUpBy(only.name.clone())),
        _ => Plan::Kept(file, Interrupted::Abandon),
    })
}

fn in_memory(screen: &mut Screen, why: Text<'_>) -> Plan {
    screen.say(why);
    screen.say(Text::PlayingInMemory);
    Plan::InMemory
}

/// Does `work` while `server` runs, then stops it. If the server fails first, that is the failure.
///
/// A stop of the program waits for this, so `work` must use [`stop::cut_short`].
pub async fn while_serving(
    server: Server,
    work: impl AsyncFnOnce(&KnownServer) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let (mut address, listening) = (server.address(), Some(server.address()));
    if address.ip().is_unspecified() {
        address.set_ip(Ipv4Addr::LOCALHOST.into());
    }
    let (mut outcome, own) = (Ok(()), KnownServer { listening, ..KnownServer::at(address.into()) });
    stop::after(async {
        server.run_until(async { outcome = work(&own).await }).await?;
        outcome
    })
    .await
}
