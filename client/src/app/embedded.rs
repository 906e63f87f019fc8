//! `solo` and `local`: the same protocol, spoken to a server inside this program.

use std::collections::HashSet;

use batalha_protocol::Name;
use batalha_server::Server;

use super::login;
use crate::bot::{Computer, Level};
use crate::cli::{Room, TableFlags, Who};
use crate::failure::Failure;
use crate::party::Party;
use crate::plain::{self, Console};
use crate::text::Text;

const SEATS: usize = 2;

enum Player {
    Person(Option<Name>),
    Computer(Level),
}

pub async fn solo(screen: &mut Console, level: Level, who: Who, table: &TableFlags) -> Result<(), Failure> {
    play(screen, vec![Player::Person(who.name), Player::Computer(level)], table).await
}

pub async fn local(screen: &mut Console, names: Vec<Name>, table: &TableFlags) -> Result<(), Failure> {
    if names.len() > SEATS {
        return Err(Failure::TooManyNames(SEATS));
    }
    let mut seen = HashSet::new();
    if let Some(name) = names.iter().find(|name| !seen.insert(name.folded())) {
        return Err(Failure::RepeatedName(name.clone()));
    }
    play(screen, (0..SEATS).map(|index| Player::Person(names.get(index).cloned())).collect(), table).await
}

async fn play(screen: &mut Console, players: Vec<Player>, table: &TableFlags) -> Result<(), Failure> {
    let server = Server::start(table.rules.config())?;
    let address = server.address().into();
    let alone = players.iter().filter(|player| matches!(player, Player::Person(_))).count() == 1;
    let mut party = Party::new();
    for (seat, player) in (1..).zip(players) {
        match player {
            Player::Person(name) => {
                let question = if alone { Text::AskName } else { Text::AskNameOfSeat(seat) };
                party.add(login::person(screen, &address, name, question).await?, None);
            }
            Player::Computer(level) => {
                let session = login::any_free_name(&address, &screen.lang.text(Text::ComputerName)).await?;
                party.add(session, Some(Computer::new(level, table.rules.seed)));
            }
        }
    }
    party.join(table.join(&Room::default()));
    plain::play(screen, &mut party).await
}
