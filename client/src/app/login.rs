//! Getting a name accepted by a server.

use batalha_protocol::{ErrorCode, Name};

use crate::address::Address;
use crate::failure::Failure;
use crate::plain::Console;
use crate::session::Session;
use crate::text::Text;

/// How many numbered names a program tries before it gives up.
const MAX_NUMBER: u32 = 1000;

/// Logs a person in, asking `question` for a name where they gave none or theirs is taken.
pub async fn person(
    screen: &mut Console,
    address: &Address,
    mut given: Option<Name>,
    question: Text<'_>,
) -> Result<Session, Failure> {
    // A script that gave a name has no line ready for another.
    let may_ask = screen.is_interactive() || given.is_none();
    loop {
        let name = match given.take() {
            Some(name) => name,
            None => ask_name(screen, question).await?,
        };
        match Session::open(address, &name).await {
            Err(failure) if may_ask && is_taken(&failure) => screen.say(Text::NameInUse(&name)),
            outcome => return outcome,
        }
    }
}

/// Logs in as `stem`, or as the first of `stem 2`, `stem 3` and so on that is free.
pub async fn any_free_name(address: &Address, stem: &str) -> Result<Session, Failure> {
    let mut outcome = Session::open(address, &Name::sanitized(stem)).await;
    for number in 2..=MAX_NUMBER {
        if !outcome.as_ref().is_err_and(is_taken) {
            break;
        }
        outcome = Session::open(address, &Name::sanitized(&format!("{stem} {number}"))).await;
    }
    outcome
}

async fn ask_name(screen: &mut Console, question: Text<'_>) -> Result<Name, Failure> {
    loop {
        match screen.ask(question).await?.parse() {
            Ok(name) => return Ok(name),
            Err(fault) => screen.say(Text::BadName(fault)),
        }
    }
}

fn is_taken(failure: &Failure) -> bool {
    matches!(failure, Failure::Refused(refusal) if refusal.code == ErrorCode::NameTaken)
}
