//! `join`: playing on somebody's server.

use std::time::Duration;

use batalha_protocol::{Join, RoomCode};

use super::{login, servers, watch};
use crate::address::Address;
use crate::cli::Who;
use crate::failure::Failure;
use crate::party::{Party, wish_for};
use crate::saved::last_server;
use crate::saved::seats::{SavedSeats, SeatFile};
use crate::screen::{Page, Screen};
use crate::session::{self, Session};
use crate::text::{Text, story};

/// How often a page asks its server for news.
pub const REFRESH: Duration = Duration::from_secs(1);

pub async fn join(screen: &mut Screen, given: Option<Address>, who: Who, wish: Join) -> Result<(), Failure> {
    let offers_tables = given.is_none() && screen.is_interactive() && wish == Join::default();
    let address = match given {
        Some(address) => address,
        None => servers::choose(screen).await?,
    };
    if who.name.is_none() {
        // Nobody should type a name only to learn that the address was wrong.
        screen.busy(Text::Connecting(&address), session::connect(&address)).await?;
    }
    last_server::save(&address);
    play(screen, &address, who, wish, offers_tables).await
}

/// Takes a saved seat, or else logs in and sits down.
pub async fn play(
    screen: &mut Screen,
    address: &Address,
    mut who: Who,
    mut wish: Join,
    offers_tables: bool,
) -> Result<(), Failure> {
    if let Some((file, mut saved)) = saved_seat(screen, address, &who).await? {
        who.name = saved.members.first().map(|member| member.name.clone());
        // The next match is the one that this command line asks for.
        saved.wish = wish.clone();
        match screen.busy(Text::Connecting(address), login::saved_party(address, file, saved)).await {
            Ok(mut party) => return screen.play(&mut party).await,
            Err(Failure::MatchGone) => screen.say(Text::MatchGone),
            Err(failure) => return Err(failure),
        }
    }
    let mut session = login::person(screen, address, who, Text::AskName).await?;
    screen.say(Text::Connected(address, session.name()));
    if offers_tables {
        match choose_table(screen, &mut session).await? {
            Some(chosen) => wish = chosen,
            None => return watch::on_session(screen, session, None, None).await,
        }
    }
    let seat_file = SeatFile::on_server(address, session.name());
    let mut party =
        Party::new(seat_file.map_err(|error| screen.say(Text::SeatNotSaved(&error.to_string()))).ok());
    party.add(session, None);
    party.join(wish);
    screen.play(&mut party).await
}

/// The saved seat to take. Students may share an account, so only `--name` takes one unasked.
async fn saved_seat(
    screen: &mut Screen,
    address: &Address,
    who: &Who,
) -> Result<Option<(SeatFile, SavedSeats)>, Failure> {
    if let Some(name) = &who.name {
        let Ok(file) = SeatFile::on_server(address, name) else { return Ok(None) };
        return Ok(file.load().ok().flatten().map(|saved| (file, saved)));
    }
    let mut left = if screen.is_interactive() { SeatFile::left_on(address) } else { Vec::new() };
    if left.is_empty() {
        return Ok(None);
    }
    let lang = screen.lang();
    let offers = left.iter().map(|(_, saved)| lang.text(Text::ContinueAs(&saved.names(", ")))).collect();
    let choice = screen.choose(&Page::new(lang, Text::InterruptedGame, offers, Text::SomeoneElse)).await?;
    Ok(choice.map(|index| left.swap_remove(index)))
}

/// The table to ask for, or `None` to watch instead.
async fn choose_table(screen: &mut Screen, session: &mut Session) -> Result<Option<Join>, Failure> {
    let lang = screen.lang();
    loop {
        let open = session.list().await?.open;
        let fixed = [Text::PlayAnyone, Text::PrivateRoom, Text::MenuWatch].map(|text| lang.text(text));
        let items = fixed.iter().cloned().chain(open.iter().map(|table| story::open_table(lang, table)));
        let page = Page::new(lang, Text::Tables, items.collect(), Text::Back);
        let is_live = screen.is_live();
        let choice = tokio::select! {
            choice = screen.choose(&page) => choice?.ok_or(Failure::Back)?,
            () = tokio::time::sleep(REFRESH), if is_live => continue,
        };
        return Ok(match choice {
            0 => Some(Join::default()),
            1 => Some(ask_room(screen).await?),
            2 => None,
            _ => open.get(choice - fixed.len()).map(|table| wish_for(table.options)),
        });
    }
}

async fn ask_room(screen: &mut Screen) -> Result<Join, Failure> {
    let mut wish = Join::default();
    while wish.room.is_none() {
        let typed = screen.ask(Text::AskRoom).await?;
        match typed.parse::<RoomCode>() {
            Ok(_) => wish.room = Some(typed),
            Err(fault) => screen.say(Text::BadRoom(fault)),
        }
    }
    Ok(wish)
}
