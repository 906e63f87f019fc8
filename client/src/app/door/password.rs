//! Asking for a server's password.

use std::io::{self, IsTerminal, Write};

use batalha_protocol::{ErrorCode, Name};

use crate::connection::known_server::KnownServer;
use crate::connection::login::Login;
use crate::failure::Failure;
use crate::saved::last_choices;
use crate::screen::Screen;
use crate::stop;
use crate::text::{Lang, RoomText};

/// The server, with its password if it needs one and a person is there to type it.
pub async fn on_screen(screen: &mut Screen, server: &KnownServer) -> Result<Option<KnownServer>, Failure> {
    if !screen.is_interactive() {
        return Ok(Some(server.clone()));
    }
    // What is typed is for this server alone, whoever has its address by then.
    let Some(mut server) = screen.connecting(server, server.identify()).await? else { return Ok(None) };
    while let Some(is_lacking) = screen.connecting(&server, lacks_password(&server)).await? {
        if !is_lacking {
            return Ok(Some(server));
        } else if server.password.is_some() {
            screen.say(RoomText::WrongPassword);
        }
        let Some(typed) = screen.ask_secret(RoomText::AskPassword).await else { break };
        server.password = Some(typed);
    }
    Ok(None)
}

/// The same for a command that opens no screen. It asks on the terminal itself, since its output may be a file.
pub async fn at_terminal(mut server: KnownServer, lang: Lang) -> Result<KnownServer, Failure> {
    while io::stdin().is_terminal() && lacks_password(&server).await? {
        if server.password.is_some() {
            let _ = writeln!(io::stderr(), "{}", lang.text(RoomText::WrongPassword));
        }
        server.password = match rpassword::prompt_password(lang.text(RoomText::AskPassword)) {
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => stop::now().await,
            typed => Some(typed.map_err(Failure::System)?),
        };
    }
    Ok(server)
}

/// Whether the server needs a password that it has not been given.
async fn lacks_password(server: &KnownServer) -> Result<bool, Failure> {
    // In a class, it is of use only to a guest.
    let is_of_use = server.class.is_none_or(|class| class.guests && last_choices::student(server).is_none());
    if server.host_key.is_some() || !server.needs_password || !is_of_use {
        return Ok(false);
    }
    // The password is checked before the token. So this logs nobody in, and leaves the connection for the real name.
    let probe = Login { token: Some("none".into()), ..Login::new(server, &Name::sanitized("Visitor")) };
    match probe.log_in().await {
        Err(failure) if failure.code() == Some(ErrorCode::BadPassword) => Ok(true),
        Err(failure) if failure.code().is_none_or(ErrorCode::closes_connection) => Err(failure),
        _ => Ok(false),
    }
}
