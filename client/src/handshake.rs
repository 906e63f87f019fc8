//! From an address to a connection that is encrypted if it can be, with the server's word on who it is.

use batalha_protocol::tls::{self, Credentials};
use batalha_protocol::{About, ClientMessage, ServerMessage, Transport};
use tokio::time::timeout;

use crate::address::Address;
use crate::dial::{self, PATIENCE};
use crate::failure::Failure;

pub type Connection = batalha_protocol::Connection<Box<dyn Transport>>;

/// A connection on which only `about` has been sent.
pub struct Contact {
    pub connection: Connection,
    /// A server of the first release has none.
    pub about: Option<About>,
    /// `None` if it is not encrypted.
    pub credentials: Option<Credentials>,
}

/// Asks in the clear first, because a server of the first release would never answer a handshake.
pub async fn contact(address: &Address) -> Result<Contact, Failure> {
    let plain = ask_about(address, Box::new(dial::connect(address).await?), None).await?;
    if plain.about.as_ref().is_none() {
        return Ok(plain);
    }
    drop(plain);
    let handshake = timeout(PATIENCE, tls::shake_hands(dial::connect(address).await?)).await;
    let Ok(Ok((stream, credentials))) = handshake else { return Err(Failure::NoHandshake(address.clone())) };
    // Anyone could have forged the first answer.
    ask_about(address, stream, Some(credentials)).await
}

async fn ask_about(
    address: &Address,
    stream: Box<dyn Transport>,
    credentials: Option<Credentials>,
) -> Result<Contact, Failure> {
    let mut connection = Connection::over(stream);
    // A full server may have closed already, and its reason is still there to read.
    let _ = connection.send(&ClientMessage::About).await;
    let about = match timeout(PATIENCE, connection.receive()).await {
        Ok(Ok(ServerMessage::About(about))) => Some(about),
        Ok(Ok(ServerMessage::Error(refusal))) if refusal.code.closes_connection() => {
            return Err(Failure::Refused(refusal));
        }
        // The first release knows neither `about` nor TLS.
        Ok(Ok(ServerMessage::Error(_))) if credentials.is_none() => None,
        Ok(_) => return Err(Failure::NotBatalha(address.clone())),
        Err(_) => return Err(Failure::NoAnswer(address.clone())),
    };
    Ok(Contact { connection, about, credentials })
}
