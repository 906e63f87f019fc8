//! One player's link to a server.

use std::io;
use std::time::Duration;

use batalha_protocol::{ClientMessage, Connection, Hello, Name, ServerMessage};
use tokio::sync::mpsc;
use tokio::time::timeout;

use crate::address::Address;
use crate::failure::Failure;

/// How long a server has to take the connection, and then to answer `hello`.
const PATIENCE: Duration = Duration::from_secs(5);

/// What a session has to tell.
pub enum Update {
    Message(ServerMessage),
    /// The session is over.
    Failed(Failure),
}

/// A connection that the server has welcomed.
pub struct Session {
    address: Address,
    name: Name,
    connection: Connection,
}

impl Session {
    pub async fn open(address: &Address, name: &Name) -> Result<Session, Failure> {
        let mut connection = connect(address).await?;
        let greeting = timeout(PATIENCE, greet(&mut connection, Hello::new(name.as_str()))).await;
        match greeting {
            Ok(Ok(ServerMessage::Welcome { name, .. })) => {
                Ok(Session { address: address.clone(), name, connection })
            }
            Ok(Ok(ServerMessage::Error(refusal))) => Err(Failure::Refused(refusal)),
            _ => Err(Failure::NotBatalha(address.clone())),
        }
    }

    pub fn name(&self) -> &Name {
        &self.name
    }

    /// Carries messages both ways until `outgoing` closes or the link fails. Each update is marked with `tag`.
    pub async fn run(
        mut self,
        tag: usize,
        mut outgoing: mpsc::UnboundedReceiver<ClientMessage>,
        updates: mpsc::Sender<(usize, Update)>,
    ) {
        let failure = loop {
            tokio::select! {
                message = outgoing.recv() => {
                    let Some(message) = message else { return };
                    // A dead link shows when reading too, after any error that says why.
                    let _ = self.connection.send(&message).await;
                }
                received = self.connection.receive() => match received {
                    Ok(ServerMessage::Error(refusal)) if refusal.code.closes_connection() => {
                        break Failure::Refused(refusal);
                    }
                    Ok(message) => drop(updates.send((tag, Update::Message(message))).await),
                    Err(_) => break Failure::ConnectionLost(self.address),
                },
            }
        };
        let _ = updates.send((tag, Update::Failed(failure))).await;
    }
}

pub async fn connect(address: &Address) -> Result<Connection, Failure> {
    let attempt = async {
        let found = tokio::net::lookup_host((address.host.as_str(), address.port)).await;
        let candidates: Vec<_> = found.map_err(|_| Failure::UnknownHost(address.clone()))?.collect();
        Connection::open(candidates.as_slice()).await.map_err(|error| match error.kind() {
            io::ErrorKind::HostUnreachable | io::ErrorKind::NetworkUnreachable => {
                Failure::NoAnswer(address.clone())
            }
            _ => Failure::NothingListens(address.clone()),
        })
    };
    timeout(PATIENCE, attempt).await.unwrap_or_else(|_| Err(Failure::NoAnswer(address.clone())))
}

async fn greet(connection: &mut Connection, hello: Hello) -> io::Result<ServerMessage> {
    connection.send(&ClientMessage::Hello(hello)).await?;
    loop {
        match connection.receive().await? {
            ServerMessage::Unknown(_) => {}
            reply => return Ok(reply),
        }
    }
}
