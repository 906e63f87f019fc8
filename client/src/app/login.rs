//! Getting a name accepted by a server.

use batalha_protocol::{ErrorCode, Name};

use crate::cli::Who;
use crate::failure::Failure;
use crate::known_server::KnownServer;
use crate::saved::keys;
use crate::screen::Screen;
use crate::session::{Login, Session};
use crate::text::{ErrorText, Text};

/// How many numbered names a program tries before it gives up.
const MAX_NUMBER: u32 = 1000;

/// Logs a person in, asking `question` for a name where they gave none or cannot have theirs.
pub async fn person(
    screen: &mut Screen,
    server: &KnownServer,
    mut who: Who,
    question: Text<'_>,
    mut suggestion: Option<Name>,
) -> Result<Session, Failure> {
    // A script that gave a name has no line ready for another.
    let may_ask = screen.is_interactive() || who.name.is_none();
    loop {
        let name = match who.name.take() {
            Some(name) => name,
            None => ask_name(screen, question, suggestion.take()).await?,
        };
        let outcome = screen.connecting(server, named(server, &name, who.key.as_deref())).await;
        match outcome.as_ref().err().and_then(Failure::code) {
            Some(ErrorCode::NameTaken) if may_ask => screen.say(Text::NameInUse(&name)),
            Some(ErrorCode::BadKey) if may_ask => screen.say(Text::NameRegistered(&name)),
            _ => return outcome,
        }
    }
}

/// Logs in, if need be with the key that was given, or else with any that is saved.
pub async fn named(server: &KnownServer, name: &Name, given_key: Option<&str>) -> Result<Session, Failure> {
    // A name that is not registered is welcomed with any key. So only a refusal without one shows a key to be good.
    let mut outcome = open(server, name, None).await;
    if !is_somebodys(&outcome) {
        return outcome;
    }
    let needs_key = outcome.as_ref().err().and_then(Failure::code) == Some(ErrorCode::BadKey);
    let server = server.identify().await?;
    let candidates = match given_key {
        Some(key) => vec![key.to_owned()],
        None => [keys::load(&server, name), keys::load_by_address(&server, name)].concat(),
    };
    for key in candidates {
        outcome = open(&server, name, Some(key.clone())).await;
        if let Ok(session) = &outcome
            && needs_key
        {
            // If this fails, the key is still where it came from.
            let _ = keys::save(&session.login.server, name, &key);
        }
        if !is_somebodys(&outcome) {
            break;
        }
    }
    outcome
}

/// Logs in under the name that was given, or else under any free one that begins with `stem`.
pub async fn unattended(server: &KnownServer, who: &Who, stem: &str) -> Result<Session, Failure> {
    if let Some(name) = &who.name {
        return named(server, name, who.key.as_deref()).await;
    }
    // No saved key is tried: a registered name is somebody's.
    for number in 1..MAX_NUMBER {
        let name = if number == 1 { stem.to_owned() } else { format!("{stem} {number}") };
        let outcome = open(server, &Name::sanitized(&name), None).await;
        if !is_somebodys(&outcome) {
            return outcome;
        }
    }
    open(server, &Name::sanitized(&format!("{stem} {MAX_NUMBER}")), None).await
}

async fn open(server: &KnownServer, name: &Name, key: Option<String>) -> Result<Session, Failure> {
    Session::open(Login { server: server.clone(), name: name.clone(), token: None, key }).await
}

/// Whether the name was refused as one that is in use or registered.
fn is_somebodys(outcome: &Result<Session, Failure>) -> bool {
    let code = outcome.as_ref().err().and_then(Failure::code);
    matches!(code, Some(ErrorCode::NameTaken | ErrorCode::BadKey))
}

async fn ask_name(
    screen: &mut Screen,
    question: Text<'_>,
    suggestion: Option<Name>,
) -> Result<Name, Failure> {
    // A script's empty line is no name.
    let suggestion = suggestion.as_ref().filter(|_| screen.is_interactive()).map_or("", Name::as_str);
    loop {
        match screen.ask_suggesting(&screen.lang().text(question), suggestion).await?.parse() {
            Ok(name) => return Ok(name),
            Err(fault) => screen.say(ErrorText::BadName(&screen.lang().text(fault))),
        }
    }
}
