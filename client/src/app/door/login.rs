//! Getting a name accepted by a server.

use std::io::{self, IsTerminal, Write};

use batalha_protocol::{ErrorCode, Name, Refusal};
use tokio::sync::mpsc;

use crate::app::host::host_key;
use crate::cli::Who;
use crate::connection::known_server::KnownServer;
use crate::connection::login::{Login, TOLD_TO_WAIT};
use crate::connection::routes;
use crate::connection::session::Session;
use crate::failure::Failure;
use crate::saved::entries::EntryFile;
use crate::saved::{keys, last_choices};
use crate::screen::Screen;
use crate::screen::page::Page;
use crate::text::{ErrorText, Lang, PeopleText, Text};

/// How many numbered names a program tries before it gives up.
const MAX_NUMBER: u32 = 1000;

/// Finds out who `server` is, for a command that opens no screen. A script hears only if it does not encrypt,
/// how an invitation's link goes, or if a login has to wait.
pub async fn meet(server: &KnownServer, lang: Lang) -> Result<KnownServer, Failure> {
    let told_to_wait = TOLD_TO_WAIT.notified();
    tokio::spawn(async move {
        told_to_wait.await;
        let _ = writeln!(io::stderr(), "{}", lang.text(Text::WaitingToGetIn));
    });
    let server = server.identify().await?;
    if io::stderr().is_terminal() || server.credentials.is_none() {
        let _ = writeln!(io::stderr(), "{}", lang.text(server.protection()));
    }
    if server.address.invitation.is_some() {
        routes::print_changes(lang, |line| drop(writeln!(io::stderr(), "{line}")));
    }
    Ok(server)
}

/// Logs in while the screen waits, and says what became of any key that a code, a card or the roll call brought.
pub async fn on_screen(
    screen: &mut Screen,
    login: Login,
    given_key: Option<&str>,
) -> Result<Option<Session>, Failure> {
    let (server, has_code, has_card) = (login.server.clone(), login.code.is_some(), login.card.is_some());
    let session = match screen.connecting(&server, named(login, given_key)).await {
        Err(failure) if has_card && failure.code() == Some(ErrorCode::BadCode) => {
            return Err(Failure::Explained(screen.lang().text(PeopleText::WrongCard)));
        }
        outcome => outcome?,
    };
    if let Some(login @ Login { key: Some(key), .. }) = &session.as_ref().map(Session::login) {
        // A script has no lobby from which to add another device.
        let shows_key = has_code && !screen.is_interactive();
        if shows_key || ((has_code || has_card) && keys::save(&server, &login.name, key).is_err()) {
            save_new_key(screen.lang(), login, key).into_iter().for_each(|line| screen.tell(line));
        }
    }
    Ok(session)
}

/// Asks for a code from the host, or from the person's other device.
pub async fn with_code(screen: &mut Screen, login: Login) -> Result<Option<Session>, Failure> {
    let Some(code) = screen.ask_for(PeopleText::TheCode).await else { return Ok(None) };
    on_screen(screen, Login { code: Some(code), ..login }, None).await
}

/// Says why a way in failed, to somebody who has the others before them and needs no flag.
pub fn say_refused(screen: &mut Screen, refusal: Refusal) {
    match refusal.code {
        ErrorCode::TurnedAway => screen.say(PeopleText::NotLetIn),
        ErrorCode::NameTaken | ErrorCode::BadKey => screen.say(PeopleText::NameIsInUse),
        _ => screen.fail(&Failure::Refused(refusal)),
    }
}

/// Where the name is somebody's, waits for the host to say that it is this person's. Gives `None` if they give up.
pub async fn by_asking(screen: &mut Screen, login: Login) -> Result<Option<Session>, Failure> {
    let (lang, (sender, mut numbers)) = (screen.lang(), mpsc::unbounded_channel::<u16>());
    let server = login.server.clone();
    let wait = async {
        let number = screen.connecting(&server, async { Ok(numbers.recv().await) }).await;
        match number {
            Ok(Some(Some(number))) => {
                let mut page = Page::new(lang, PeopleText::AskTheHost, Vec::new(), Text::Back);
                page.notes.push(lang.text(PeopleText::WaitingForHost(number.into())));
                page.zero = lang.text(PeopleText::StopAsking);
                screen.choose(&page).await;
            }
            // They are in without asking.
            Ok(Some(None)) => std::future::pending().await,
            _ => {}
        }
    };
    tokio::select! {
        biased;
        outcome = Session::open(Login { asks_host: Some(sender), ..login }) => outcome.map(Some),
        () = wait => Ok(None),
    }
}

/// Asks for a name, until one is typed that a server could take.
pub async fn ask_name(screen: &mut Screen, question: Text<'_>, suggestion: Option<Name>) -> Option<Name> {
    // A script's empty line is no name.
    let suggestion = suggestion.as_ref().filter(|_| screen.is_interactive()).map_or("", Name::as_str);
    loop {
        match screen.ask_suggesting(&screen.lang().text(question), suggestion).await?.parse() {
            Ok(name) => return Some(name),
            Err(fault) => screen.say(ErrorText::BadName(&screen.lang().text(fault))),
        }
    }
}

/// Returns what to tell its owner.
pub fn save_new_key(lang: Lang, login: &Login, key: &str) -> Vec<String> {
    let saved = match keys::save(&login.server, &login.name, key) {
        Ok(()) => lang.text(Text::KeySaved),
        Err(error) => lang.text(Text::KeyNotSaved(&lang.text(&error))),
    };
    vec![lang.text(Text::Registered(&login.name, key)), saved]
}

/// Logs in, if need be with the key that was given, or else with any that is saved.
async fn named(login: Login, given_key: Option<&str>) -> Result<Session, Failure> {
    let saved_keys = keys::load(&login.server, &login.name);
    let entries = if login.is_visitor { Vec::new() } else { EntryFile::left_by(&login.server, &login.name) };
    // Where two spellings have become one name, only its key leads to the record that was renamed.
    let has_no_other_proof = entries.is_empty() && login.code.is_none() && given_key.is_none();
    // A class lets nobody past its door on a name alone.
    let goes_first = login.server.class.is_some() || (has_no_other_proof && !login.is_visitor);
    let key = given_key.filter(|_| login.server.class.is_some()).or(saved_keys.first().map(String::as_str));
    let key = key.filter(|_| goes_first && login.card.is_none()).map(str::to_owned);
    let mut outcome = Session::open(Login { key, ..login.clone() }).await;
    let code = outcome.as_ref().err().and_then(Failure::code);
    if code == Some(ErrorCode::NameTaken)
        && let Some(session) =
            as_entrant(Login { key: saved_keys.first().cloned(), ..login.clone() }, entries).await
    {
        return Ok(session);
    }
    let candidates = match given_key {
        Some(key) => vec![key.to_owned()],
        None => [saved_keys, keys::load_by_address(&login.server, &login.name)].concat(),
    };
    for key in candidates {
        if is_name_refused(&outcome) {
            outcome = Session::open(Login { key: Some(key), ..login.clone() }).await;
        }
    }
    // A name that is not registered is welcomed with any key, so a welcome alone does not show one to be good.
    if let Ok(session) = &outcome
        && let Login { key: Some(key), name, server, .. } = &session.login()
        && (code == Some(ErrorCode::BadKey)
            || server.class.is_some()
            || (code.is_some() && login.is_host())
            || session.has_new_match())
    {
        // If this fails, the key is still where it came from.
        let _ = keys::save(server, name, key);
    }
    outcome
}

/// Takes back a name that a tournament holds, if it was entered from here and no running client has it.
async fn as_entrant(login: Login, entries: Vec<(EntryFile, String)>) -> Option<Session> {
    for (file, token) in entries {
        let login = Login { token: Some(token), entry: Some(file.into()), ..login.clone() };
        if let Ok(session) = Session::open(login).await {
            // An older file lacks the server and the name.
            session.save_entry();
            return Some(session);
        }
    }
    None
}

/// A session for looking on. In a class that takes no guests, it is that of the host or the student whose computer
/// this is.
pub async fn visitor(server: &KnownServer, who: &Who) -> Result<Session, Failure> {
    let outcome = onlooker(server, who).await;
    if !matches!(
        outcome.as_ref().map_err(Failure::code),
        Err(Some(ErrorCode::NotInClass | ErrorCode::BadPassword))
    ) {
        return outcome;
    }
    let server = server.identify().await?;
    if server.class.is_some() && host_key::is_own(&server) {
        onlooker(&KnownServer { host_key: host_key::find(&server)?, ..server }, who).await
    } else if let name @ Some(_) = last_choices::student(&server).filter(|_| who.name.is_none()) {
        onlooker(&server, &Who { name, ..Who::default() }).await
    } else {
        outcome
    }
}

/// It is a host's if it can be. Its name matters little, so one that is busy playing gives way to a free one.
pub async fn onlooker(server: &KnownServer, who: &Who) -> Result<Session, Failure> {
    // A class of thirty looks at once, and should not all try the same names.
    let stem = Name::sanitized(&format!("Visitor {}", rand::random_range(1000..10_000)));
    let login = Login { is_visitor: true, ..Login::new(server, &stem) };
    match unattended(login.clone(), who).await {
        Err(failure) if failure.code() == Some(ErrorCode::NameTaken) => {
            unattended(login, &Who::default()).await
        }
        outcome => outcome,
    }
}

/// Logs in under the name that was given, or else under any free one that begins with that of `login`.
pub async fn unattended(login: Login, who: &Who) -> Result<Session, Failure> {
    if let Some(name) = who.name.clone() {
        return named(Login { name, ..login }, who.key.as_deref()).await;
    }
    // The server would first ask for its password, which would not help.
    if login.server.class.is_some_and(|class| !class.guests) && !login.is_host() {
        return Err(Failure::Refused(ErrorCode::NotInClass.into()));
    }
    // No saved key is tried: a registered name is somebody's.
    let mut outcome = Session::open(login.clone()).await;
    for number in 2..=MAX_NUMBER {
        // A host is given a free name, so its `bad_key` is about the host key.
        if login.is_host() || !is_name_refused(&outcome) {
            break;
        }
        outcome = Session::open(Login { name: login.name.numbered(number), ..login.clone() }).await;
    }
    outcome
}

/// Whether the name was refused as one that is in use or registered.
fn is_name_refused<T>(outcome: &Result<T, Failure>) -> bool {
    let code = outcome.as_ref().err().and_then(Failure::code);
    matches!(code, Some(ErrorCode::NameTaken | ErrorCode::BadKey))
}
