//! From an address to an encrypted connection, with the server's word on who it is. Only `#plain` does without TLS.

use std::io;

use batalha_protocol::tls::{self, Credentials};
use batalha_protocol::{About, ClientMessage, ErrorCode, Refusal, ServerMessage, Transport};
use batalha_server::{DialError, dial as dial_invitation};
use tokio::net::TcpStream;
use tokio::time::timeout;

use super::address::{Address, Security};
use super::dial::{self, PATIENCE};
use super::{background, routes};
use crate::failure::Failure;

/// How the versions begin whose servers encrypt, but lack messages that this client needs.
const TOO_OLD: &str = "0.2.";

pub type Connection = batalha_protocol::Connection<Box<dyn Transport>>;

/// A connection on which no `hello` has been accepted.
pub struct Contact {
    pub connection: Connection,
    pub about: About,
    /// `None` if it is not encrypted.
    pub credentials: Option<Credentials>,
}

pub async fn contact(address: &Address) -> Result<Contact, Failure> {
    // A socket belongs to the runtime that opened it.
    let task = background::runtime().map_err(Failure::System)?.spawn(open(address.clone()));
    task.await.map_err(|error| Failure::System(error.into()))?
}

async fn open(address: Address) -> Result<Contact, Failure> {
    if let Some(invitation) = address.invitation.as_deref() {
        return match dial_invitation(invitation.clone(), routes::listener()).await {
            Ok((stream, credentials)) => {
                ask_about(Connection::over(stream), Some(credentials), address).await
            }
            Err(DialError::Void) => Err(Failure::VoidInvitation),
            Err(DialError::Failed(why)) => Err(Failure::Invitation(why)),
        };
    }
    let socket = dial::connect(&address).await?;
    let (stream, credentials): (Box<dyn Transport>, _) = if address.security == Some(Security::Plain) {
        (Box::new(socket), None)
    } else {
        let (stream, credentials) = encrypt(socket, &address).await?;
        (stream, Some(credentials))
    };
    ask_about(Connection::over(stream), credentials, address).await
}

pub async fn ask_about(
    mut connection: Connection,
    credentials: Option<Credentials>,
    address: Address,
) -> Result<Contact, Failure> {
    // A full server may have closed already, and its reason is still there to read.
    let _ = connection.send(&ClientMessage::About).await;
    match timeout(PATIENCE, connection.receive()).await {
        // Another author's server, which has no TLS, numbers its versions as it likes.
        Ok(Ok(ServerMessage::About(about)))
            if credentials.is_some() && about.version.starts_with(TOO_OLD) =>
        {
            Err(Failure::TooOld(address))
        }
        Ok(Ok(ServerMessage::About(about))) => Ok(Contact { connection, about, credentials }),
        Ok(Ok(ServerMessage::Error(refusal))) if is_busy(&refusal) => Err(Failure::Refused(refusal)),
        Ok(Ok(ServerMessage::Error(_))) => Err(Failure::TooOld(address)),
        Ok(_) => Err(Failure::NotBatalha(address)),
        Err(_) => Err(Failure::NoAnswer(address)),
    }
}

async fn encrypt(socket: TcpStream, address: &Address) -> Result<(Box<dyn Transport>, Credentials), Failure> {
    let (socket, twin) = duplicate(socket).map_err(Failure::System)?;
    // TLS swallows an answer that is not TLS, so a look is taken at it first.
    let mut answer = [0; 512];
    let peek = async {
        let _ = twin.peek(&mut answer).await;
        std::future::pending().await
    };
    let handshake = tokio::select! {
        biased;
        never = peek => never,
        handshake = timeout(PATIENCE, tls::shake_hands(socket)) => handshake,
    };
    match handshake {
        Ok(Ok(encrypted)) => Ok(encrypted),
        Ok(Err(_)) if answer[0].is_ascii_graphic() => {
            let line = answer.split(|&byte| byte == b'\n').next().unwrap_or_default();
            Err(match serde_json::from_slice(line) {
                Ok(ServerMessage::Error(refusal)) if is_busy(&refusal) => Failure::Refused(refusal),
                Ok(_) => Failure::NoTls(address.clone()),
                Err(_) => Failure::NotBatalha(address.clone()),
            })
        }
        _ => Err(Failure::NoHandshake(address.clone())),
    }
}

fn duplicate(socket: TcpStream) -> io::Result<(TcpStream, TcpStream)> {
    let socket = socket.into_std()?;
    let twin = socket.try_clone()?;
    twin.set_nonblocking(true)?;
    Ok((TcpStream::from_std(socket)?, TcpStream::from_std(twin)?))
}

fn is_busy(refusal: &Refusal) -> bool {
    matches!(refusal.code, ErrorCode::ServerFull | ErrorCode::ShuttingDown)
}
