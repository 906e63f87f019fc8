//! `join`: playing on somebody's server.

use batalha_protocol::RoomCode;

use super::login;
use crate::address::Address;
use crate::cli::{Room, TableFlags, Who};
use crate::failure::Failure;
use crate::party::Party;
use crate::plain::{self, Console};
use crate::session;
use crate::text::Text;

pub async fn join(
    screen: &mut Console,
    given: Option<Address>,
    mut room: Room,
    who: Who,
    table: &TableFlags,
) -> Result<(), Failure> {
    let is_guided = given.is_none() && screen.is_interactive();
    let address = match given {
        Some(address) => address,
        None => ask_address(screen).await?,
    };
    if who.name.is_none() {
        // Nobody should type a name only to learn that the address was wrong.
        session::connect(&address).await?;
    }
    let session = login::person(screen, &address, who.name, Text::AskName).await?;
    screen.say(Text::Connected(&address, session.name()));
    if is_guided && room.code.is_none() {
        room = ask_room(screen).await?;
    }
    let mut party = Party::new();
    party.add(session, None);
    party.join(table.join(&room));
    plain::play(screen, &mut party).await
}

async fn ask_address(screen: &mut Console) -> Result<Address, Failure> {
    loop {
        let typed = screen.ask(Text::AskAddress).await?;
        match if typed.is_empty() { "localhost" } else { &typed }.parse() {
            Ok(address) => return Ok(address),
            Err(_) => screen.say(Text::BadAddress),
        }
    }
}

async fn ask_room(screen: &mut Console) -> Result<Room, Failure> {
    loop {
        let typed = screen.ask(Text::AskRoom).await?;
        match typed.parse::<RoomCode>() {
            _ if typed.is_empty() => return Ok(Room::default()),
            Ok(_) => return Ok(Room { code: Some(typed) }),
            Err(fault) => screen.say(Text::BadRoom(fault)),
        }
    }
}
