//! The door of a class's server, for a person at the terminal.

use batalha_protocol::{ErrorCode, Name};

use super::{login, taken_name};
use crate::connection::known_server::KnownServer;
use crate::connection::login::Login;
use crate::connection::session::Session;
use crate::failure::Failure;
use crate::saved::{keys, last_choices};
use crate::screen::Screen;
use crate::screen::page::Page;
use crate::text::{PeopleText, RoomText, Text};

enum Way {
    /// With the key of whoever came in here last.
    As(Name),
    Card,
    /// By the roll call if it is open, and else by asking the host.
    FullName,
    Code,
    Guest,
}

/// Tries what the command line has `given`, and then offers the other ways in.
pub async fn come_in(
    screen: &mut Screen,
    server: &KnownServer,
    given: Option<Login>,
    key: Option<&str>,
) -> Result<Option<Session>, Failure> {
    let mut server = server.clone();
    let mut outcome = match given {
        Some(login) if login.card.is_some() => login::on_screen(screen, login, None).await,
        Some(login) if login.code.is_none() && key.is_none() && !has_key(&login) => {
            let typed = login.full_name.unwrap_or(login.name.to_string());
            by_full_name(screen, &mut server, &typed, true).await
        }
        Some(login) => with_key(screen, login, key).await,
        None => Ok(None),
    };
    loop {
        match outcome {
            Ok(None) => {}
            Err(Failure::Refused(refusal)) => login::say_refused(screen, refusal),
            Err(failure @ Failure::Explained(_)) => screen.fail(&failure),
            outcome => return outcome,
        }
        // The host may have opened the roll call meanwhile.
        let Some(now) = screen.connecting(&server, server.identify()).await? else { return Ok(None) };
        server = now;
        let Some(way) = choose_way(screen, &server).await else { return Ok(None) };
        outcome = try_way(screen, &mut server, way).await;
    }
}

async fn choose_way(screen: &mut Screen, server: &KnownServer) -> Option<Way> {
    let (lang, class) = (screen.lang(), server.class?);
    let no_card = if class.roll_call { PeopleText::AnswerRollCall } else { PeopleText::NoCard };
    let ways = [
        last_choices::student(server).map(|name| (lang.text(PeopleText::ComeInAs(&name)), Way::As(name))),
        Some((lang.text(PeopleText::HaveCard), Way::Card)),
        Some((lang.text(no_card), Way::FullName)),
        Some((lang.text(PeopleText::HaveCode), Way::Code)),
        class.guests.then(|| (lang.text(PeopleText::AsGuest), Way::Guest)),
    ];
    let (items, mut ways): (_, Vec<_>) = ways.into_iter().flatten().unzip();
    let mut page = Page::new(lang, PeopleText::TheClass, items, Text::Back);
    page.suggested = usize::from(class.roll_call && matches!(ways[0], Way::Card));
    Some(ways.swap_remove(screen.choose(&page).await?))
}

/// Gives `None` if they go back.
async fn try_way(
    screen: &mut Screen,
    server: &mut KnownServer,
    way: Way,
) -> Result<Option<Session>, Failure> {
    match way {
        Way::As(name) => with_key(screen, Login::new(server, &name), None).await,
        Way::Card => {
            let Some(card) = screen.ask_for(PeopleText::YourCard).await else { return Ok(None) };
            let login = Login { card: Some(card), ..Login::new(server, &Name::sanitized("")) };
            login::on_screen(screen, login, None).await
        }
        Way::FullName => {
            let Some(typed) = screen.ask_for(PeopleText::NameOrNumber).await else { return Ok(None) };
            by_full_name(screen, server, &typed, false).await
        }
        Way::Code => {
            let Some(name) = login::ask_name(screen, Text::AskName, None).await else { return Ok(None) };
            login::with_code(screen, Login::new(server, &name)).await
        }
        Way::Guest => {
            let Some(name) = login::ask_name(screen, Text::AskName, None).await else { return Ok(None) };
            as_guest(screen, server, name).await
        }
    }
}

fn has_key(login: &Login) -> bool {
    !keys::load(&login.server, &login.name).is_empty()
}

/// With any key that is given or saved. A student's stands in for the password, so to be asked for that means it is stale.
async fn with_key(screen: &mut Screen, login: Login, key: Option<&str>) -> Result<Option<Session>, Failure> {
    let (server, name) = (login.server.clone(), login.name.clone());
    match login::on_screen(screen, login, key).await {
        Err(Failure::Refused(refusal))
            if matches!(refusal.code, ErrorCode::NameTaken | ErrorCode::BadKey) =>
        {
            taken_name::offer_ways(screen, &server, &name, refusal.free_name).await
        }
        Err(failure) if matches!(failure.code(), Some(ErrorCode::NotInClass | ErrorCode::BadPassword)) => {
            last_choices::change(|last| _ = last.students.remove(&server.label()));
            Err(Failure::Explained(screen.lang().text(PeopleText::KeyIsStale)))
        }
        outcome => outcome,
    }
}

/// Only if they `may_be_guest` does a name that is no student's get in. A mistyped number must not become one.
async fn by_full_name(
    screen: &mut Screen,
    server: &mut KnownServer,
    typed: &str,
    may_be_guest: bool,
) -> Result<Option<Session>, Failure> {
    loop {
        let login =
            Login { is_guest: (!may_be_guest).then_some(false), ..Login::by_full_name(server, typed) };
        let outcome = login::by_asking(screen, login).await;
        match outcome.as_ref().err().and_then(Failure::code) {
            Some(ErrorCode::BadPassword) => ask_password(screen, server).await?,
            Some(ErrorCode::NotInClass | ErrorCode::BadName) => {
                return Err(Failure::Explained(screen.lang().text(PeopleText::NotOnTheList)));
            }
            _ => return outcome,
        }
    }
}

async fn as_guest(
    screen: &mut Screen,
    server: &mut KnownServer,
    name: Name,
) -> Result<Option<Session>, Failure> {
    loop {
        let login = Login { is_guest: Some(true), ..Login::new(server, &name) };
        let outcome = login::on_screen(screen, login, None).await;
        let Err(Failure::Refused(refusal)) = &outcome else { return outcome };
        match refusal.code {
            ErrorCode::BadPassword => ask_password(screen, server).await?,
            ErrorCode::NotInClass => {
                return Err(Failure::Explained(screen.lang().text(PeopleText::NotForGuests)));
            }
            ErrorCode::NameTaken | ErrorCode::BadKey => {
                return taken_name::offer_ways(screen, server, &name, refusal.free_name.clone()).await;
            }
            _ => return outcome,
        }
    }
}

async fn ask_password(screen: &mut Screen, server: &mut KnownServer) -> Result<(), Failure> {
    if server.password.is_some() {
        screen.say(RoomText::WrongPassword);
    }
    let typed = screen.ask_secret(RoomText::AskPassword).await;
    server.password =
        Some(typed.ok_or_else(|| Failure::Explained(screen.lang().text(RoomText::HasPassword)))?);
    Ok(())
}
