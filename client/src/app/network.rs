//! `join`: playing on somebody's server.

use batalha_protocol::RoomCode;

use super::login;
use crate::address::Address;
use crate::cli::{Room, TableFlags, Who};
use crate::failure::Failure;
use crate::party::Party;
use crate::plain::{self, Console};
use crate::saved::seats::{SavedSeats, SeatFile};
use crate::session;
use crate::text::Text;

pub async fn join(
    screen: &mut Console,
    given: Option<Address>,
    mut room: Room,
    mut who: Who,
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
    if let Some((file, mut saved)) = saved_seat(screen, &address, &who).await? {
        who.name = saved.members.first().map(|member| member.name.clone());
        // The next match is the one that this command line asks for.
        saved.wish = table.join(&room);
        match login::saved_party(&address, file, saved).await {
            Ok(mut party) => return plain::play(screen, &mut party).await,
            Err(Failure::MatchGone) => screen.say(Text::MatchGone),
            Err(failure) => return Err(failure),
        }
    }
    let session = login::person(screen, &address, who, Text::AskName).await?;
    screen.say(Text::Connected(&address, session.name()));
    if is_guided && room.code.is_none() {
        room = ask_room(screen).await?;
    }
    let seat_file = SeatFile::on_server(&address, session.name());
    let mut party =
        Party::new(seat_file.map_err(|error| screen.say(Text::SeatNotSaved(&error.to_string()))).ok());
    party.add(session, None);
    party.join(table.join(&room));
    plain::play(screen, &mut party).await
}

/// The saved seat to take. Students may share an account, so only `--name` takes one unasked.
async fn saved_seat(
    screen: &mut Console,
    address: &Address,
    who: &Who,
) -> Result<Option<(SeatFile, SavedSeats)>, Failure> {
    if let Some(name) = &who.name {
        return Ok(SeatFile::on_server(address, name)
            .ok()
            .and_then(|file| file.load().ok()?.map(|saved| (file, saved))));
    }
    let mut left = if screen.is_interactive() { SeatFile::left_on(address) } else { Vec::new() };
    if left.is_empty() {
        return Ok(None);
    }
    let lang = screen.lang;
    let offers: Vec<_> =
        left.iter().map(|(_, saved)| lang.text(Text::ContinueAs(&saved.names(", ")))).collect();
    let choice = screen.choose(&lang.text(Text::InterruptedGame), &offers, Text::SomeoneElse).await?;
    Ok(choice.map(|index| left.swap_remove(index)))
}

pub async fn ask_address(screen: &mut Console) -> Result<Address, Failure> {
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
