//! `join`: playing on somebody's server.

use batalha_protocol::{GameKind, Join, Name, RoomCode};

use super::lineup::{Lineup, Player};
use super::{live, login, servers, watch};
use crate::address::Address;

use crate::failure::Failure;
use crate::games::story;
use crate::page::Page;
use crate::party::{Guest, Party, wish_for};
use crate::saved::last_server;
use crate::saved::seats::{SavedSeats, SeatFile};
use crate::screen::Screen;
use crate::session::{self, Session};
use crate::text::{ErrorText, Text, why_bad};

/// What the page of tables offers.
enum Errand {
    Play(Join),
    AskRoom,
    Watch,
}

pub async fn join(
    screen: &mut Screen,
    given: Option<Address>,
    lineup: Lineup,
    wish: Join,
) -> Result<(), Failure> {
    let offers_tables = given.is_none() && screen.is_interactive() && wish == Join::default();
    let address = match given {
        Some(address) => address,
        None => servers::choose(screen).await?,
    };
    if lineup.first_name().is_none() {
        // Nobody should type a name only to learn that the address was wrong.
        screen.connecting(&address, session::connect(&address)).await?;
    }
    last_server::save(&address);
    play(screen, &address, lineup, wish, offers_tables).await
}

/// Takes a saved seat, or else logs in and sits down.
pub async fn play(
    screen: &mut Screen,
    address: &Address,
    mut lineup: Lineup,
    mut wish: Join,
    mut offers_tables: bool,
) -> Result<(), Failure> {
    if let Some((file, mut saved)) = saved_seat(screen, address, lineup.first_name()).await? {
        if let Some(Player::Person(who)) = lineup.players.first_mut() {
            who.name = saved.members.first().map(|member| member.name.clone());
        }
        if wish != Join::default() && saved.members.len() == 1 && lineup.players.len() == 1 {
            // The next match is the one that this command line asks for.
            saved.join = wish.clone();
        }
        match screen.connecting(address, login::saved_party(address, file, saved)).await {
            Ok(mut party) => return screen.play(&mut party).await,
            Err(Failure::MatchGone) => screen.say(ErrorText::MatchGone),
            Err(failure) => return Err(failure),
        }
    }
    let known = lineup.known_on_network();
    let mut guests = lineup.log_in(screen, address, known).await?;
    let Some(Guest { session, .. }) = guests.first_mut() else { return Ok(()) };
    screen.say(Text::Connected(&address.to_string(), session.name()));
    while offers_tables {
        let chosen = match choose_table(screen, session).await? {
            Errand::Play(table) => Ok(table),
            Errand::AskRoom => ask_room(screen).await,
            Errand::Watch => match watch::choose_match(screen, session).await {
                Ok(id) => return watch::follow(screen, guests.swap_remove(0).session, id, None).await,
                Err(failure) => Err(failure),
            },
        };
        match chosen {
            Ok(table) => (wish, offers_tables) = (table, false),
            Err(Failure::Back) => {}
            Err(failure) => return Err(failure),
        }
    }
    let seat_file = SeatFile::on_server(address, session.name());
    let mut party =
        Party::new(seat_file.map_err(|error| screen.say(Text::SeatNotSaved(&error.to_string()))).ok());
    party.admit(guests);
    party.join(wish);
    screen.play(&mut party).await
}

/// The saved seat to take. Students may share an account, so only `--name` takes one unasked.
async fn saved_seat(
    screen: &mut Screen,
    address: &Address,
    name: Option<&Name>,
) -> Result<Option<(SeatFile, SavedSeats)>, Failure> {
    if let Some(name) = name {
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

async fn choose_table(screen: &mut Screen, session: &mut Session) -> Result<Errand, Failure> {
    let lang = screen.lang();
    let mut any_race = Join::default();
    any_race.game = Some(GameKind::Glori.as_str().to_owned());
    let look = async |session: &mut Session| {
        let fixed = [
            (Text::PlayAnyone, Errand::Play(Join::default())),
            (Text::PlayGloriWithAnyone, Errand::Play(any_race.clone())),
            (Text::PrivateRoom, Errand::AskRoom),
            (Text::MenuWatch, Errand::Watch),
        ];
        let open = session.list().await?.open.into_iter();
        let open = open.map(|table| {
            (
                lang.text(Text::SitWith(&story::open_table(lang, &table))),
                Errand::Play(wish_for(table.options)),
            )
        });
        let (items, errands) =
            fixed.into_iter().map(|(text, errand)| (lang.text(text), errand)).chain(open).unzip();
        Ok((Page::new(lang, Text::Tables, items, Text::Back), errands))
    };
    live::choose(screen, session, false, look).await?.ok_or(Failure::Back)
}

async fn ask_room(screen: &mut Screen) -> Result<Join, Failure> {
    let mut wish = Join::default();
    while wish.room.is_none() {
        let typed = screen.ask(Text::AskRoom).await?;
        match typed.parse::<RoomCode>() {
            Ok(_) => wish.room = Some(typed),
            Err(fault) => screen.say(ErrorText::BadRoom(&why_bad(screen.lang(), fault))),
        }
    }
    Ok(wish)
}
