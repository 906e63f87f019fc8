//! One player's link to a server, which heals itself.

use std::io;
use std::time::Duration;

use batalha_protocol::{
    ClientMessage, Connection, ErrorCode, GameKind, Hello, KnownGame, Listing, Name, ServerMessage, Standing,
};
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep, sleep_until, timeout};

use crate::address::Address;
use crate::failure::Failure;

/// How long a server has to take a connection, and to answer `hello` or `ping`.
const PATIENCE: Duration = Duration::from_secs(5);
/// After this much silence, a `ping` checks the link. Wi-Fi can drop without a word.
const QUIET: Duration = Duration::from_secs(4);
const FIRST_RETRY: Duration = Duration::from_millis(200);
/// Short, because a restarted server's grace time runs from its start.
const SLOWEST_RETRY: Duration = Duration::from_secs(1);
/// Long enough for the host's machine to start again.
const RETRY_FOR: Duration = Duration::from_secs(10 * 60);

/// Who logs in where.
#[derive(Clone)]
pub struct Login {
    pub address: Address,
    pub name: Name,
    pub token: Option<String>,
    pub key: Option<String>,
}

/// What a session has to tell.
pub enum Update {
    Message(ServerMessage),
    /// The link is down, and the session is trying to get it back.
    Lost {
        shut_down: bool,
    },
    /// The link is back. With the same token as before, any match is sent again.
    Back {
        token: String,
    },
    /// The session is over.
    Failed(Failure),
}

/// A connection that the server has welcomed.
pub struct Session {
    login: Login,
    connection: Connection,
}

impl Session {
    pub async fn open(login: Login) -> Result<Session, Failure> {
        let mut connection = connect(&login.address).await?;
        match timeout(PATIENCE, greet(&mut connection, &login)).await {
            Ok(Ok(ServerMessage::Welcome { name, token, .. })) => {
                Ok(Session { login: Login { name, token: Some(token), ..login }, connection })
            }
            Ok(Ok(ServerMessage::Error(refusal))) => Err(Failure::Refused(refusal)),
            Ok(_) => Err(Failure::NotBatalha(login.address)),
            Err(_) => Err(Failure::NoAnswer(login.address)),
        }
    }

    pub fn name(&self) -> &Name {
        &self.login.name
    }

    pub fn address(&self) -> &Address {
        &self.login.address
    }

    /// Takes a new connection if one can be had, for a session that is not running.
    pub async fn try_to_heal(&mut self) {
        if let Ok(session) = reconnect(&self.login).await {
            *self = session;
        }
    }

    pub fn token(&self) -> String {
        self.login.token.clone().unwrap_or_default()
    }

    pub async fn list(&mut self) -> Result<Listing, Failure> {
        self.ask(ClientMessage::List, |reply| {
            if let ServerMessage::Matches(listing) = reply { Some(listing) } else { None }
        })
        .await
    }

    pub async fn ranking(&mut self, game: GameKind) -> Result<Vec<Standing>, Failure> {
        let rows = |reply| if let ServerMessage::Ranking { rows } = reply { Some(rows) } else { None };
        self.ask(ClientMessage::Ranking { game: Some(game.as_str().to_owned()) }, rows).await
    }

    pub async fn every_ranking(&mut self) -> Result<Vec<(GameKind, Vec<Standing>)>, Failure> {
        let mut rankings = Vec::new();
        for game in KnownGame::ALL {
            rankings.push((game, self.ranking(game).await?));
        }
        Ok(rankings)
    }

    /// Sends one message, and returns what `pick` makes of the first reply that it takes.
    pub async fn ask<T>(
        &mut self,
        message: ClientMessage,
        pick: fn(ServerMessage) -> Option<T>,
    ) -> Result<T, Failure> {
        let lost = || Failure::ConnectionLost(self.login.address.clone());
        self.connection.send(&message).await.map_err(|_| lost())?;
        loop {
            match timeout(PATIENCE, self.connection.receive()).await {
                Ok(Ok(ServerMessage::Error(refusal))) => return Err(Failure::Refused(refusal)),
                Ok(Ok(reply)) => {
                    if let Some(picked) = pick(reply) {
                        return Ok(picked);
                    }
                }
                _ => return Err(lost()),
            }
        }
    }

    /// Carries messages both ways until the link fails for good. Each update is marked with `tag`.
    pub async fn run(
        mut self,
        tag: usize,
        mut outgoing: mpsc::UnboundedReceiver<ClientMessage>,
        updates: mpsc::Sender<(usize, Update)>,
    ) {
        let tell = async |update| drop(updates.send((tag, update)).await);
        let failure = loop {
            match self.carry(&mut outgoing, tag, &updates).await {
                Ok(lost) => tell(lost).await,
                Err(failure) => break failure,
            }
            // The dead connection stays open until then: a server that still hears it sees a takeover, not a drop.
            match reconnect(&self.login).await {
                Ok(session) => self = session,
                Err(failure) => break failure,
            }
            tell(Update::Back { token: self.token() }).await;
        };
        tell(Update::Failed(failure)).await;
    }

    /// Returns [`Update::Lost`] when the link drops in a way that may heal.
    async fn carry(
        &mut self,
        outgoing: &mut mpsc::UnboundedReceiver<ClientMessage>,
        tag: usize,
        updates: &mpsc::Sender<(usize, Update)>,
    ) -> Result<Update, Failure> {
        let (mut check_at, mut pinged) = (Instant::now() + QUIET, false);
        loop {
            let message = tokio::select! {
                biased;
                message = outgoing.recv() => message.ok_or(Failure::Quit)?,
                received = self.connection.receive() => {
                    match received {
                        Ok(ServerMessage::Error(refusal)) if refusal.code == ErrorCode::ShuttingDown => return Ok(Update::Lost { shut_down: true }),
                        Ok(ServerMessage::Error(refusal)) if refusal.code.closes_connection() => return Err(Failure::Refused(refusal)),
                        Ok(message) => drop(updates.send((tag, Update::Message(message))).await),
                        Err(error) if error.kind() == io::ErrorKind::InvalidData => return Err(Failure::BrokenRules),
                        Err(_) => return Ok(Update::Lost { shut_down: false }),
                    }
                    (check_at, pinged) = (Instant::now() + QUIET, false);
                    continue;
                }
                () = sleep_until(check_at) => {
                    if pinged {
                        return Ok(Update::Lost { shut_down: false });
                    }
                    (check_at, pinged) = (Instant::now() + PATIENCE, true);
                    ClientMessage::Ping
                }
            };
            // A dead link shows when reading too, after any error that says why.
            let _ = self.connection.send(&message).await;
        }
    }
}

async fn reconnect(login: &Login) -> Result<Session, Failure> {
    let (mut login, mut pause, deadline) = (login.clone(), FIRST_RETRY, Instant::now() + RETRY_FOR);
    while Instant::now() < deadline {
        // The jitter spreads out a classroom that lost the same server.
        sleep(pause.mul_f32(rand::random_range(0.5..1.0))).await;
        match Session::open(login.clone()).await {
            Ok(session) => return Ok(session),
            Err(Failure::Refused(refusal)) => match refusal.code {
                // It had no seat, or the server kept none.
                ErrorCode::BadToken if login.token.take().is_some() => continue,
                ErrorCode::ServerFull | ErrorCode::ShuttingDown => {}
                _ => return Err(Failure::Refused(refusal)),
            },
            Err(_) => {}
        }
        pause = SLOWEST_RETRY.min(pause * 2);
    }
    Err(Failure::ConnectionLost(login.address))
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

async fn greet(connection: &mut Connection, login: &Login) -> io::Result<ServerMessage> {
    let mut hello = Hello::new(login.name.as_str());
    (hello.token, hello.key) = (login.token.clone(), login.key.clone());
    // A full server may have closed already, and its reason is still there to read.
    let _ = connection.send(&ClientMessage::Hello(hello)).await;
    loop {
        match connection.receive().await? {
            ServerMessage::Unknown(_) => {}
            reply => return Ok(reply),
        }
    }
}

#[cfg(test)]
mod tests {
    use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
    use tokio::net::TcpListener;

    use super::*;

    #[tokio::test]
    async fn a_link_that_goes_silent_is_pinged_and_then_given_up() {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = listener.local_addr().unwrap().into();
        let server = async {
            let (mut socket, _) = listener.accept().await.unwrap();
            socket
                .write_all(b"{\"type\":\"welcome\",\"protocol\":1,\"name\":\"Ash\",\"token\":\"t\"}\n")
                .await
                .unwrap();
            BufReader::new(socket).lines()
        };
        let login = Login { address, name: Name::sanitized("Ash"), token: None, key: None };
        let (session, mut heard) = tokio::join!(Session::open(login), server);
        tokio::time::pause();
        let start = Instant::now();
        let ((_sender, mut outgoing), (updates, _receiver)) = (mpsc::unbounded_channel(), mpsc::channel(1));
        session.unwrap().carry(&mut outgoing, 0, &updates).await.unwrap();
        assert_eq!(start.elapsed().as_secs(), 9);
        assert!(heard.next_line().await.unwrap().unwrap().contains("hello"));
        assert_eq!(heard.next_line().await.unwrap().unwrap(), r#"{"type":"ping"}"#);
    }
}
