//! Getting a name accepted by a server.

use batalha_protocol::{ErrorCode, Name};

use crate::address::Address;
use crate::cli::Who;
use crate::failure::Failure;
use crate::party::Party;
use crate::saved::keys;
use crate::saved::seats::{SavedSeats, SeatFile};
use crate::screen::Screen;
use crate::session::{Login, Session};
use crate::text::{ErrorText, Text, why_bad};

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
    let mut outcome = open(stem).await;
    for number in 2..=MAX_NUMBER {
        if !matches!(
            outcome.as_ref().err().and_then(Failure::code),
            Some(ErrorCode::NameTaken | ErrorCode::BadKey)
        ) {
            break;
        }
        outcome = open(&format!("{stem} {number}")).await;
    }
    outcome
}

/// Brings a saved party back to its match.
pub async fn saved_party(address: &Address, file: SeatFile, saved: SavedSeats) -> Result<Party, Failure> {
    let mut members = Vec::new();
    for member in saved.members {
        let key = keys::load(address, &member.name);
        match Session::open(Login {
            address: address.clone(),
            name: member.name,
            token: Some(member.token),
            key,
        })
        .await
        {
            Ok(session) => members.push((session, member.computer)),
            Err(failure) if failure.code() == Some(ErrorCode::BadToken) => {
                // A server may only have been started on the wrong data, so its seats stay saved.
                if saved.server.is_none() {
                    file.clear();
                }
                return Err(Failure::MatchGone);
            }
            Err(failure) => return Err(failure),
        }
    }
    let mut party = Party::new(Some(file));
    members.into_iter().for_each(|(session, computer)| party.add(session, computer));
    party.resume(saved.join);
    Ok(party)
}

async fn ask_name(screen: &mut Screen, question: Text<'_>) -> Result<Name, Failure> {
    loop {
        match screen.ask(question).await?.parse() {
            Ok(name) => return Ok(name),
            Err(fault) => screen.say(ErrorText::BadName(&why_bad(screen.lang(), fault))),
        }
    }
}
