//! Getting a name accepted by a server.

use batalha_protocol::{ErrorCode, Name};

use crate::address::Address;
use crate::cli::Who;
use crate::failure::Failure;
use crate::saved::keys;
use crate::screen::Screen;
use crate::session::{Login, Session};
use crate::text::{ErrorText, Text};

/// How many numbered names a program tries before it gives up.
const MAX_NUMBER: u32 = 1000;

/// Logs a person in, asking `question` for a name where they gave none or cannot have theirs.
pub async fn person(
    screen: &mut Screen,
    address: &Address,
    mut who: Who,
    question: Text<'_>,
) -> Result<Session, Failure> {
    // A script that gave a name has no line ready for another.
    let may_ask = screen.is_interactive() || who.name.is_none();
    loop {
        let name = match who.name.take() {
            Some(name) => name,
            None => ask_name(screen, question).await?,
        };
        let outcome = screen.connecting(address, named(address, &name, who.key.as_deref())).await;
        match outcome.as_ref().err().and_then(Failure::code) {
            Some(ErrorCode::NameTaken) if may_ask => screen.say(Text::NameInUse(&name)),
            Some(ErrorCode::BadKey) if may_ask => screen.say(Text::NameRegistered(&name)),
            _ => return outcome,
        }
    }
}

/// Logs in with the key that was given, or else with any that is saved.
pub async fn named(address: &Address, name: &Name, given_key: Option<&str>) -> Result<Session, Failure> {
    let key = given_key.map(str::to_owned).or_else(|| keys::load(address, name));
    let session =
        Session::open(Login { address: address.clone(), name: name.clone(), token: None, key }).await?;
    if let Some(key) = given_key {
        // If this fails, the player still has the key that they typed.
        let _ = keys::save(address, name, key);
    }
    Ok(session)
}

/// Logs in under the name that was given, or else under any free one that begins with `stem`.
pub async fn unattended(address: &Address, who: &Who, stem: &str) -> Result<Session, Failure> {
    if let Some(name) = &who.name {
        return named(address, name, who.key.as_deref()).await;
    }
    // No saved key is tried: a registered name is somebody's.
    let open = |name: &str| {
        Session::open(Login { address: address.clone(), name: Name::sanitized(name), token: None, key: None })
    };
    for number in 1..MAX_NUMBER {
        let name = if number == 1 { stem.to_owned() } else { format!("{stem} {number}") };
        match open(&name).await {
            Err(failure) if matches!(failure.code(), Some(ErrorCode::NameTaken | ErrorCode::BadKey)) => {}
            outcome => return outcome,
        }
    }
    open(&format!("{stem} {MAX_NUMBER}")).await
}

async fn ask_name(screen: &mut Screen, question: Text<'_>) -> Result<Name, Failure> {
    loop {
        match screen.ask(question).await?.parse() {
            Ok(name) => return Ok(name),
            Err(fault) => screen.say(ErrorText::BadName(&screen.lang().text(fault))),
        }
    }
}
