//! `solo` and `local`: the same protocol, spoken to a server inside this program.

use std::collections::HashSet;
use std::io;
use std::time::Duration;

use batalha_computer::Level;
use batalha_protocol::glori::Mode;
use batalha_protocol::{GameKind, Join, Name};
use batalha_server::{Config, Server};

use super::lineup::{Lineup, Player};
use super::serving::while_serving;
use super::{login, records};
use crate::address::Address;
use crate::cli::{RoomFlag, TableFlags, Who};
use crate::failure::Failure;
use crate::party::{Notice, Party};
use crate::saved::seats::{SavedSeats, SeatFile};
use crate::screen::Screen;
use crate::text::{ErrorText, Text};

/// Which game to play, and where it is kept.
enum Plan {
    Resume(SeatFile, Box<SavedSeats>),
    Kept(SeatFile),
    InMemory,
}

pub async fn solo(screen: &mut Screen, level: Level, who: Who, table: &TableFlags) -> Result<(), Failure> {
    let mut players = vec![Player::Computer(level); table.seats()?];
    players[0] = Player::Person(who);
    play(screen, Lineup { players, seed: table.rules.seed }, table).await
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
        return Err(Failure::RepeatedName(name.clone()));
    }
    let players =
        (0..seats).map(|index| Player::Person(Who { name: names.get(index).cloned(), key: None })).collect();
    play(screen, Lineup { players, seed: None }, &table).await
}

pub async fn play(screen: &mut Screen, lineup: Lineup, table: &TableFlags) -> Result<(), Failure> {
    let wish = table.join(&RoomFlag::default())?;
    let mut in_memory = table.rules.config();
    (in_memory.turn_time, in_memory.grace_time) = (None, None);
    table.set_default_roster(&mut in_memory);
    let mut kept = in_memory.clone();
    kept.data = crate::saved::local_games().ok();

    let Some(plan) = make_plan(screen, &kept).await? else { return Ok(()) };
    let server = Server::start(if matches!(plan, Plan::InMemory) { in_memory } else { kept })?;
    while_serving(server, async |address| {
        let mut party = match plan {
            Plan::Resume(file, saved) => login::saved_party(address, file, *saved).await?,
            Plan::Kept(file) => gather(screen, address, lineup, wish, Some(file)).await?,
            Plan::InMemory => gather(screen, address, lineup, wish, None).await?,
        };
        screen.play(&mut party).await
    })
    .await
}

/// Settles what becomes of any interrupted game. Gives `None` if the player would rather go back.
async fn make_plan(screen: &mut Screen, config: &Config) -> Result<Option<Plan>, Failure> {
    let plan = loop {
        let (saved, file) = match SeatFile::of_embedded_game().and_then(|file| Ok((file.load()?, file))) {
            Ok(found) => found,
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
                break in_memory(screen, Text::OtherGameRunning);
            }
            Err(error) => break in_memory(screen, Text::CannotKeep(&error.to_string())),
        };
        let Some(saved) = saved else {
            break match abandon_unfinished(config).await {
                Ok(()) => Plan::Kept(file),
                Err(failure) => in_memory(screen, Text::CannotKeep(&failure.explain(screen.lang()))),
            };
        };
        let names = saved.names(" vs ");
        if !screen.is_interactive() {
            break in_memory(screen, Text::InterruptedGameKept(&names));
        }
        let choices = [(true, Text::ContinueGame(&names)), (false, Text::GiveUpAndStartAnother)];
        match screen.pick(Text::InterruptedGame, &choices, Text::Back).await? {
            Some(true) => break Plan::Resume(file, Box::new(saved)),
            Some(false) => give_up(config, file, saved).await?,
            None => return Ok(None),
        }
    };
    Ok(Some(plan))
}

fn in_memory(screen: &mut Screen, why: Text<'_>) -> Plan {
    screen.say(why);
    screen.say(Text::PlayingInMemory);
    Plan::InMemory
}

/// One person forfeits to the computer. Among several, nobody is to blame, and the match is left to be abandoned.
async fn give_up(config: &Config, file: SeatFile, saved: SavedSeats) -> Result<(), Failure> {
    file.clear();
    if saved.members.iter().filter(|member| member.computer.is_none()).count() > 1 {
        return Ok(());
    }
    let outcome = while_serving(Server::start(config.clone())?, async |address| {
        let mut party = login::saved_party(address, file, saved).await?;
        while party.view().is_none_or(|view| view.ending().is_none()) {
            if let Notice::Resumed = party.next().await? {
                party.forfeit();
            }
        }
        Ok(())
    });
    match outcome.await {
        Err(Failure::MatchGone) => Ok(()),
        outcome => outcome,
    }
}

/// Ends, with no winner, the matches that no saved seat leads to. They would hold their names for ever.
async fn abandon_unfinished(config: &Config) -> Result<(), Failure> {
    let mut config = config.clone();
    (config.grace_time, config.roster_file) = (Some(Duration::ZERO), None);
    Ok(Server::start(config)?.stop().await?)
}

async fn gather(
    screen: &mut Screen,
    address: &Address,
    lineup: Lineup,
    wish: Join,
    seat_file: Option<SeatFile>,
) -> Result<Party, Failure> {
    let mut party = Party::new(seat_file);
    party.admit(lineup.log_in(screen, address, records::known_names()).await?);
    party.join(wish);
    Ok(party)
}
