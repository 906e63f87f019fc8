//! `ranking` and `register`.

use batalha_protocol::{ClientMessage, ErrorCode, GameKind, ServerMessage, Standing, printable};

use super::{embedded, login};
use crate::address::Address;
use crate::cli::Who;
use crate::failure::Failure;
use crate::saved::keys;
use crate::screen::Screen;
use crate::session::Session;
use crate::text::Text;

/// The ranking of a server, or with no address that of `solo` and `local`.
pub async fn ranking(address: Option<&Address>, who: &Who, game: GameKind) -> Result<Vec<Standing>, Failure> {
    let Some(address) = address else {
        let folder = embedded::data_folder().map_err(Failure::System)?;
        return Ok(batalha_server::records::ranking(&folder, game, who.name.as_ref())?);
    };
    visitor(address, who).await?.ranking(game).await
}

/// A session for looking on. Its name matters little, so one that is busy playing gives way to a free one.
pub async fn visitor(address: &Address, who: &Who) -> Result<Session, Failure> {
    // A class of thirty looks at once, and should not all try the same names.
    let stem = format!("Visitor {}", rand::random_range(1000..10_000));
    match login::unattended(address, who, &stem).await {
        Err(failure) if failure.code() == Some(ErrorCode::NameTaken) => {
            login::unattended(address, &Who::default(), &stem).await
        }
        outcome => outcome,
    }
}

pub async fn register(screen: &mut Screen, address: &Address, who: Who) -> Result<(), Failure> {
    let mut session = login::person(screen, address, who, Text::AskName).await?;
    let name = session.name().clone();
    let key =
        |reply| if let ServerMessage::Registered { key } = reply { Some(printable(&key)) } else { None };
    let key = session.ask(ClientMessage::Register, key).await.map_err(|failure| match failure.code() {
        Some(ErrorCode::OutOfPlace) => Failure::AlreadyRegistered(name.clone()),
        _ => failure,
    })?;
    let lang = screen.lang();
    let saved = match keys::save(address, &name, &key) {
        Ok(()) => lang.text(Text::KeySaved),
        Err(error) => lang.text(Text::KeyNotSaved(&error.to_string())),
    };
    screen.show(name.as_str(), vec![lang.text(Text::Registered(&name, &key)), saved]).await
}
