//! Asking for a server's password.

use std::io::{self, IsTerminal, Write};

use batalha_protocol::ErrorCode;

use super::login;
use crate::cli::Who;
use crate::connection::known_server::KnownServer;
use crate::failure::Failure;
use crate::screen::Screen;
use crate::text::{Lang, RoomText};

/// The server, with its password if it needs one and a person is there to type it.
pub async fn on_screen(screen: &mut Screen, server: &KnownServer) -> Result<KnownServer, Failure> {
    if !screen.is_interactive() {
        return Ok(server.clone());
    }
    // What is typed is for this server alone, whoever has its address by then.
    let mut server = screen.connecting(server, server.identify()).await?;
    while screen.connecting(&server, is_wanting(&server)).await? {
        if server.password.is_some() {
            screen.say(RoomText::WrongPassword);
        }
        server.password = Some(screen.ask_secret(RoomText::AskPassword).await?);
    }
    Ok(server)
}

/// The same for a command that opens no screen. It asks on the terminal itself, since its output may be a file.
pub async fn at_terminal(mut server: KnownServer, lang: Lang) -> Result<KnownServer, Failure> {
    while io::stdin().is_terminal() && is_wanting(&server).await? {
        if server.password.is_some() {
            let _ = writeln!(io::stderr(), "{}", lang.text(RoomText::WrongPassword));
        }
        server.password = match rpassword::prompt_password(lang.text(RoomText::AskPassword)) {
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => return Err(Failure::Quit),
            typed => Some(typed.map_err(Failure::System)?),
        };
    }
    Ok(server)
}

/// Whether the server needs a password that it has not been given.
async fn is_wanting(server: &KnownServer) -> Result<bool, Failure> {
    if server.host_key.is_some() || !server.identify().await?.needs_password {
        return Ok(false);
    }
    match login::visitor(server, &Who::default()).await {
        Err(failure) if failure.code() == Some(ErrorCode::BadPassword) => Ok(true),
        Err(failure) if failure.code() != Some(ErrorCode::Locked) => Err(failure),
        _ => Ok(false),
    }
}
