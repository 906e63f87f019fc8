//! `ranking` and `register`.

use batalha_protocol::{ClientMessage, ErrorCode, GameKind, ServerMessage, Standing, printable};

use super::{embedded, login};
use crate::address::Address;
use crate::cli::Who;
use crate::failure::Failure;
use crate::plain::Console;
use crate::saved::keys;
use crate::session::Session;
use crate::text::Text;

/// The ranking of a server, or with no address that of `solo` and `local`.
pub async fn ranking(address: Option<&Address>, who: &Who, game: GameKind) -> Result<Vec<Standing>, Failure> {
    let Some(address) = address else {
        let folder = embedded::data_folder().map_err(Failure::System)?;
        return Ok(batalha_server::records::ranking(&folder, game, who.name.as_ref())?);
    };
    ask_ranking(&mut visitor(address, who).await?, game).await
}

/// A session for looking on. Its name matters little, so one that is busy playing gives way to a free one.
pub async fn visitor(address: &Address, who: &Who) -> Result<Session, Failure> {
    const STEM: &str = "Visitor";
    match login::unattended(address, who, STEM).await {
        Err(failure) if failure.code() == Some(ErrorCode::NameTaken) => {
            login::unattended(address, &Who::default(), STEM).await
        }
        outcome => outcome,
    }
}

pub async fn ask_ranking(session: &mut Session, game: GameKind) -> Result<Vec<Standing>, Failure> {
    let rows = |reply| if let ServerMessage::Ranking { rows } = reply { Some(rows) } else { None };
    session.ask(ClientMessage::Ranking { game: Some(game.as_str().to_owned()) }, rows).await
}

pub async fn register(screen: &mut Console, address: &Address, who: Who) -> Result<(), Failure> {
    let mut session = login::person(screen, address, who, Text::AskName).await?;
    let name = session.name().clone();
    let key =
        |reply| if let ServerMessage::Registered { key } = reply { Some(printable(&key)) } else { None };
    let key = session.ask(ClientMessage::Register, key).await.map_err(|failure| match failure.code() {
        Some(ErrorCode::OutOfPlace) => Failure::AlreadyRegistered(name.clone()),
        _ => failure,
    })?;
    let saved = keys::save(address, &name, &key);
    screen.say(Text::Registered(&name, &key));
    match saved {
        Ok(()) => screen.say(Text::KeySaved),
        Err(error) => screen.say(Text::KeyNotSaved(&error.to_string())),
    }
    Ok(())
}
