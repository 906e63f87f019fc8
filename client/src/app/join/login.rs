//! Getting a name accepted by a server.

use std::io::{self, IsTerminal, Write};

use batalha_protocol::{ErrorCode, Name};

use crate::cli::Who;
use crate::connection::known_server::KnownServer;
use crate::connection::login::{Login, TOLD_TO_WAIT};
use crate::connection::session::Session;
use crate::failure::Failure;
use crate::saved::entries::EntryFile;
use crate::saved::keys;
use crate::screen::Screen;
use crate::text::{ErrorText, Lang, RoomText, Text};

/// How many numbered names a program tries before it gives up.
const MAX_NUMBER: u32 = 1000;

/// Finds out who `server` is, for a command that opens no screen. A script hears only if it does not encrypt,
/// or if a login has to wait.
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
    Ok(server)
}

/// Logs a person in, asking `question` for a name where they gave none or cannot have theirs.
pub async fn person(
    screen: &mut Screen,
    server: &KnownServer,
    mut who: Who,
    question: Text<'_>,
    mut suggestion: Option<Name>,
) -> Result<Option<Session>, Failure> {
    // A script that gave a name has no line ready for another.
    let may_ask = screen.is_interactive() || who.name.is_none();
    let mut refused: Option<Name> = None;
    loop {
        let name = match who.name.take() {
            Some(name) => name,
            None if let Some(name) = ask_name(screen, question, suggestion.take()).await => name,
            None => return Ok(None),
        };
        let mut login = Login::new(server, &name);
        login.code = who.reseat_code.take();
        if let Some(theirs) = refused.clone().filter(|_| is_a_code(&name) && screen.is_interactive()) {
            (login.name, login.code) = (theirs, Some(name.to_string()));
        }
        let (name, has_code) = (login.name.clone(), login.code.is_some());
        let outcome = screen.connecting(server, named(login, who.key.as_deref())).await;
        match outcome.as_ref().map_err(|failure| (failure, failure.code())) {
            Err((_, Some(ErrorCode::NameTaken))) if may_ask => screen.say(Text::NameInUse(&name)),
            Err((_, Some(ErrorCode::BadKey))) if may_ask => screen.say(Text::NameRegistered(&name)),
            Err((failure, Some(ErrorCode::BadCode | ErrorCode::Banned | ErrorCode::Locked)))
                if screen.is_interactive() =>
            {
                screen.fail(failure)
            }
            // A code voids the key of a registered name, and brings a new one.
            Ok(Some(session)) if has_code && let login @ Login { key: Some(key), .. } = &session.login() => {
                save_new_key(screen.lang(), login, key).into_iter().for_each(|line| screen.tell(line));
                return outcome;
            }
            _ => return outcome,
        }
        let has_a_host = server.listening.is_none() || server.host_key.is_some();
        if is_name_refused(&outcome) && screen.is_interactive() && has_a_host {
            screen.say(RoomText::CodeHint);
        }
        refused = Some(name);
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

fn is_a_code(typed: &Name) -> bool {
    typed.as_str().len() == 6 && typed.as_str().chars().all(|c| c.is_ascii_digit())
}

/// Logs in, if need be with the key that was given, or else with any that is saved.
async fn named(login: Login, given_key: Option<&str>) -> Result<Session, Failure> {
    let saved_keys = keys::load(&login.server, &login.name);
    let entries = if login.is_visitor { Vec::new() } else { EntryFile::left_by(&login.server, &login.name) };
    // Where two spellings have become one name, only its key leads to the record that was renamed.
    let has_no_other_proof = entries.is_empty() && login.code.is_none() && given_key.is_none();
    let key = saved_keys.first().filter(|_| has_no_other_proof && !login.is_visitor).cloned();
    let mut outcome = Session::open(Login { key, ..login.clone() }).await;
    let code = outcome.as_ref().err().and_then(Failure::code);
    if code == Some(ErrorCode::NameTaken)
        && let Some(session) = as_entrant(&login, entries).await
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
            || (code.is_some() && login.is_host())
            || session.has_new_match()
            || name.folded() != login.name.folded())
    {
        // If this fails, the key is still where it came from.
        let _ = keys::save(server, name, key);
    }
    outcome
}

/// Takes back a name that a tournament holds, if it was entered from here and no running client has it.
async fn as_entrant(login: &Login, entries: Vec<(EntryFile, String)>) -> Option<Session> {
    for (file, token) in entries {
        let login = Login { token: Some(token), entry: Some(file.into()), ..login.clone() };
        if let Ok(session) = Session::open(login).await {
            // The server may have renamed them.
            session.save_entry();
            return Some(session);
        }
    }
    None
}

/// A session for looking on, which is a host's if it can be. Its name matters little, so one that is busy playing
/// gives way to a free one.
pub async fn visitor(server: &KnownServer, who: &Who) -> Result<Session, Failure> {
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

async fn ask_name(screen: &mut Screen, question: Text<'_>, suggestion: Option<Name>) -> Option<Name> {
    // A script's empty line is no name.
    let suggestion = suggestion.as_ref().filter(|_| screen.is_interactive()).map_or("", Name::as_str);
    loop {
        match screen.ask_suggesting(&screen.lang().text(question), suggestion).await?.parse() {
            Ok(name) => return Some(name),
            Err(fault) => screen.say(ErrorText::BadName(&screen.lang().text(fault))),
        }
    }
}
