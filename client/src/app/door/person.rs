//! Getting a person in under a name.

use batalha_protocol::{BadText, ErrorCode, Name};

use super::{class, login, taken_name};
use crate::cli::{Who, any_name};
use crate::connection::known_server::KnownServer;
use crate::connection::login::Login;
use crate::connection::session::Session;
use crate::failure::Failure;
use crate::saved::last_choices;
use crate::screen::Screen;
use crate::text::{ErrorText, Text};

/// Logs a person in, asking `question` for a name where they gave none or cannot have theirs.
pub async fn log_in(
    screen: &mut Screen,
    server: &KnownServer,
    who: Who,
    question: Text<'_>,
    suggestion: Option<Name>,
) -> Result<Option<Session>, Failure> {
    let lang = screen.lang();
    let bad_name = |fault| Failure::Explained(lang.text(ErrorText::BadName(&lang.text(fault))));
    if who.full_name.is_some() && server.class.is_none() {
        return Err(bad_name(BadText::TooLong(Name::MAX_LENGTH)));
    }
    let given = (who.name.is_some() || who.full_name.is_some() || who.card.is_some()).then(|| Login {
        code: who.reseat_code,
        card: who.card,
        full_name: who.full_name,
        ..Login::new(server, &who.name.unwrap_or(Name::sanitized("")))
    });
    if server.class.is_none() || server.host_key.is_some() {
        return by_name(screen, server, given, who.key.as_deref(), question, suggestion).await;
    }
    let session = match given {
        _ if screen.is_interactive() => class::come_in(screen, server, given, who.key.as_deref()).await?,
        Some(login) => login::on_screen(screen, login, who.key.as_deref()).await?,
        None => {
            let typed = any_name(&screen.ask(question).await.unwrap_or_default()).map_err(bad_name)?;
            login::on_screen(screen, Login::by_full_name(server, &typed), who.key.as_deref()).await?
        }
    };
    if let Some(session) = &session {
        last_choices::change(|last| _ = last.students.insert(server.label(), session.name()));
    }
    Ok(session)
}

async fn by_name(
    screen: &mut Screen,
    server: &KnownServer,
    mut given: Option<Login>,
    key: Option<&str>,
    question: Text<'_>,
    mut suggestion: Option<Name>,
) -> Result<Option<Session>, Failure> {
    // A script that gave a name has no line ready for another.
    let may_ask = screen.is_interactive() || given.is_none();
    let has_a_host = server.listening.is_none() || server.host_key.is_some();
    let mut refused: Option<Name> = None;
    loop {
        let login = match given.take() {
            Some(login) => login,
            None if let Some(typed) = login::ask_name(screen, question, suggestion.take()).await => {
                match refused.filter(|_| is_a_code(&typed) && screen.is_interactive()) {
                    Some(theirs) => Login { code: Some(typed.to_string()), ..Login::new(server, &theirs) },
                    None => Login::new(server, &typed),
                }
            }
            None => return Ok(None),
        };
        let name = login.name.clone();
        let refusal = match login::on_screen(screen, login, key).await {
            Err(Failure::Refused(refusal)) if may_ask => refusal,
            outcome => return outcome,
        };
        match refusal.code {
            ErrorCode::NameTaken | ErrorCode::BadKey if screen.is_interactive() && has_a_host => {
                if let session @ Some(_) =
                    taken_name::offer_ways(screen, server, &name, refusal.free_name).await?
                {
                    return Ok(session);
                }
            }
            ErrorCode::NameTaken => screen.say(Text::NameInUse(&name)),
            ErrorCode::BadKey => screen.say(Text::NameRegistered(&name)),
            ErrorCode::BadCode | ErrorCode::Banned | ErrorCode::Locked if screen.is_interactive() => {
                screen.fail(&Failure::Refused(refusal))
            }
            _ => return Err(Failure::Refused(refusal)),
        }
        refused = Some(name);
    }
}

fn is_a_code(typed: &Name) -> bool {
    typed.as_str().len() == 6 && typed.as_str().chars().all(|c| c.is_ascii_digit())
}
