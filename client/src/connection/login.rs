//! Saying `hello`, the first time and after a drop.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use batalha_protocol::{ClientMessage, ErrorCode, Hello, Name, Refusal, ServerMessage, printable};
use sha2::{Digest, Sha256};
use tokio::sync::{Notify, mpsc};
use tokio::time::{Instant, sleep, timeout};

use super::address::Address;
use super::dial::PATIENCE;
use super::handshake::Connection;
use super::known_server::KnownServer;
use super::update::Received;
use crate::failure::Failure;
use crate::saved::entries::EntryFile;
use crate::saved::{keys, person};

/// Far more messages than the longest match has.
pub const MOST_UNREAD: usize = 100_000;
const FIRST_RETRY: Duration = Duration::from_millis(200);
/// Short, because a restarted server's grace time runs from its start.
const SLOWEST_RETRY: Duration = Duration::from_secs(1);
/// Longer than a server, by default, keeps a match through an outage.
const RETRY_FOR: Duration = Duration::from_secs(20 * 60);
/// How long a lost server is searched for, before another at its address is taken to have replaced it.
const SEARCH_FIRST: Duration = Duration::from_secs(15);

/// Rings whenever a login has to wait for its turn, so that whatever the player sees can say so.
pub static TOLD_TO_WAIT: Notify = Notify::const_new();

/// Who logs in where. Once the server has been identified, no other is sent any of these secrets.
#[derive(Clone)]
pub struct Login {
    pub server: KnownServer,
    pub name: Name,
    pub token: Option<String>,
    pub key: Option<String>,
    /// A host's code, which is good only once.
    pub code: Option<String>,
    /// A student's card, or what they answer a roll call with. Neither outlives the `welcome`.
    pub card: Option<String>,
    pub full_name: Option<String>,
    /// Whether its key is to take the name from their other device. It does not outlive the `welcome` either.
    pub takes_over: bool,
    /// In a class, whether they have said that they are a guest, or that they are a student.
    pub is_guest: Option<bool>,
    /// If the host is to be asked for a name that is somebody's, this gets the number that the host sees.
    pub asks_host: Option<mpsc::UnboundedSender<u16>>,
    /// Whether the name is to be registered, once it sits at a match or enters a tournament.
    pub registers: bool,
    /// Whether it comes only to look on, and is no player to list.
    pub is_visitor: bool,
    /// Where its token is saved, once it is in a tournament.
    pub entry: Option<Arc<EntryFile>>,
    /// What `session` in `hello` is made from.
    pub secret: [u8; 16],
    /// How many `hello`s this login and its clones have sent.
    pub attempts: Arc<AtomicU64>,
}

/// A connection that the server has welcomed.
pub struct Welcomed {
    /// With its token.
    pub login: Login,
    pub connection: Connection,
    /// What came before `welcome`, such as the whole of the match that the token leads to.
    pub backlog: Vec<Received>,
}

impl Login {
    pub fn new(server: &KnownServer, name: &Name) -> Login {
        Login {
            server: server.clone(),
            name: name.clone(),
            token: None,
            key: None,
            code: None,
            card: None,
            full_name: None,
            takes_over: false,
            is_guest: None,
            asks_host: None,
            registers: false,
            is_visitor: false,
            entry: None,
            secret: rand::random(),
            attempts: Arc::default(),
        }
    }

    /// For what a student has typed, which may be too long for a name.
    pub fn by_full_name(server: &KnownServer, typed: &str) -> Login {
        Login { full_name: Some(typed.to_owned()), ..Login::new(server, &Name::sanitized(typed)) }
    }

    pub fn is_host(&self) -> bool {
        self.server.host_key.is_some()
    }

    /// Takes the name that the server now knows it by, here and in what is saved.
    pub fn rename(&mut self, name: Name) {
        let old = std::mem::replace(&mut self.name, name);
        person::rename(&self.server, &old, &self.name, self.key.as_deref());
        if let (Some(file), Some(token)) = (&self.entry, self.token.clone()) {
            let _ = file.save(&self.server, &self.name, token);
        }
    }

    /// Takes a new key, and saves it. Whoever must know whether that worked saves it again.
    pub fn keep_key(&mut self, key: &str) {
        let _ = keys::save(&self.server, &self.name, self.key.insert(printable(key)));
    }

    /// Waits for its turn if it must.
    pub async fn log_in(self) -> Result<Welcomed, Failure> {
        let start = Instant::now();
        loop {
            match self.clone().attempt().await {
                Err(failure)
                    if failure.code() == Some(ErrorCode::SlowDown) && start.elapsed() < RETRY_FOR =>
                {
                    TOLD_TO_WAIT.notify_waiters();
                    sleep(jittered(SLOWEST_RETRY)).await;
                }
                outcome => return outcome,
            }
        }
    }

    /// Follows a server that has moved to another address.
    pub async fn reconnect(mut self) -> Result<Welcomed, Failure> {
        let lost_at = Instant::now();
        sleep(jittered(FIRST_RETRY)).await;
        loop {
            tokio::select! {
                outcome = self.clone().retry(lost_at) => return outcome,
                Some(address) = self.server.new_address() => self.server.address = address,
            }
        }
    }

    /// Keeps trying at one address.
    async fn retry(mut self, lost_at: Instant) -> Result<Welcomed, Failure> {
        let mut pause = FIRST_RETRY;
        while lost_at.elapsed() < RETRY_FOR {
            match self.clone().attempt().await {
                Ok(welcomed) => return Ok(welcomed),
                // It had no seat, or the server kept none.
                Err(failure)
                    if failure.code() == Some(ErrorCode::BadToken) && self.token.take().is_some() =>
                {
                    continue;
                }
                Err(failure) if failure.is_final() => return Err(failure),
                // A server that keeps nothing has a new id at each start. It is met as a stranger, if it lets one in.
                Err(failure @ Failure::AnotherServer(_))
                    if !self.server.was_found || lost_at.elapsed() > SEARCH_FIRST =>
                {
                    match self.server.successor().identify().await {
                        Ok(server) if server.needs_password => return Err(failure),
                        Ok(server) => self = Login { server, token: None, key: None, entry: None, ..self },
                        Err(failure) if failure.is_final() => return Err(failure),
                        Err(_) => {}
                    }
                }
                Err(_) => {}
            }
            sleep(jittered(pause)).await;
            pause = SLOWEST_RETRY.min(pause * 2);
        }
        Err(Failure::ConnectionLost(self.server.address))
    }

    async fn attempt(mut self) -> Result<Welcomed, Failure> {
        let (server, mut connection) = self.server.connect().await?;
        self.server = server;
        let (address, mut backlog) = (self.server.address.clone(), Vec::new());
        // A server that has closed may have left its reason to be read.
        let _ = connection.send(&ClientMessage::Hello(self.hello())).await;
        while backlog.len() < MOST_UNREAD {
            let line = timeout(PATIENCE, connection.receive_line()).await;
            let Ok(line) = line.map_err(|_| Failure::NoAnswer(address.clone()))? else { break };
            match serde_json::from_str(&line) {
                Ok(ServerMessage::Welcome { name, token, key, .. }) => {
                    // The server gives a host another name in place of one that is taken. A player wants their own.
                    if self.is_host()
                        && !self.is_visitor
                        && name.folded() != self.name.folded()
                        && self.token.is_none()
                    {
                        let refusal = Refusal { free_name: Some(name), ..ErrorCode::NameTaken.into() };
                        return Err(Failure::Refused(refusal));
                    }
                    return Ok(Welcomed { login: self.welcomed(name, token, key), connection, backlog });
                }
                Ok(ServerMessage::Asked { number }) if let Some(screen) = self.asks_host.take() => {
                    let _ = screen.send(number);
                    let (name, code) = hosts_answer(&mut connection, &address).await?;
                    (self.name, self.code, self.full_name) = (name, Some(code), None);
                    let _ = connection.send(&ClientMessage::Hello(self.hello())).await;
                }
                Ok(ServerMessage::Error(refusal)) => {
                    if !refusal.code.closes_connection() {
                        self.server.keep(connection);
                    }
                    return Err(Failure::Refused(refusal));
                }
                Ok(message) => backlog.push(Received { message, line }),
                Err(_) => break,
            }
        }
        Err(Failure::NotBatalha(address))
    }

    fn welcomed(self, name: Name, token: String, new_key: Option<String>) -> Login {
        let mut login = Login {
            token: Some(token),
            code: None,
            card: None,
            full_name: None,
            asks_host: None,
            takes_over: false,
            ..self
        };
        if new_key.is_none() && !login.is_visitor && name.folded() != login.name.folded() {
            login.rename(name);
        } else {
            login.name = name;
        }
        new_key.into_iter().for_each(|key| login.keep_key(&key));
        login
    }

    /// The next attempt's greeting, to a server that has just described itself.
    fn hello(&self) -> Hello {
        let mut hello = Hello::new(self.full_name.as_deref().unwrap_or(self.name.as_str()));
        (hello.card, hello.ask_host) = (self.card.clone(), self.asks_host.as_ref().map(|_| true));
        (hello.token, hello.key, hello.code) = (self.token.clone(), self.key.clone(), self.code.clone());
        hello.password = self.server.password.clone().filter(|_| self.server.needs_password);
        hello.host_key = self.server.host_key.clone();
        hello.visitor = (self.is_visitor || self.is_host()).then_some(self.is_visitor);
        (hello.guest, hello.take_over) = (self.is_guest, self.takes_over.then_some(true));
        hello.welcome_last = Some(true);
        // A server inside this program is suspended along with it, and would take that for a drop.
        hello.pings = self.server.listening.is_none().then_some(true);
        // Each server gets its own, which tells it nothing of another's.
        let session = Sha256::new().chain_update(self.secret).chain_update(self.server.label()).finalize();
        hello.session = Some(session.iter().take(16).map(|byte| format!("{byte:02x}")).collect());
        hello.attempt = Some(self.attempts.fetch_add(1, Ordering::Relaxed) + 1);
        hello
    }
}

/// Waits, with pings, for the name and the code that a host who agrees has the server send.
async fn hosts_answer(connection: &mut Connection, address: &Address) -> Result<(Name, String), Failure> {
    let mut awaits_pong = false;
    loop {
        match timeout(PATIENCE, connection.receive()).await {
            Ok(Ok(ServerMessage::Code { name, code })) => return Ok((name, code)),
            Ok(Ok(ServerMessage::Error(refusal))) => return Err(Failure::Refused(refusal)),
            Ok(Ok(_)) => awaits_pong = false,
            Err(_) if !awaits_pong => awaits_pong = connection.send(&ClientMessage::Ping).await.is_ok(),
            _ => return Err(Failure::ConnectionLost(address.clone())),
        }
    }
}

/// Spreads out a classroom that waits for the same server.
fn jittered(pause: Duration) -> Duration {
    pause.mul_f32(rand::random_range(0.5..1.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn a_lost_server_is_tried_for_twenty_minutes() {
        // Bound but not listening, so that no other test can take the port.
        let socket = tokio::net::TcpSocket::new_v4().unwrap();
        socket.bind("127.0.0.1:0".parse().unwrap()).unwrap();
        let server = KnownServer::at(socket.local_addr().unwrap().into());
        let start = Instant::now();
        let outcome = Login::new(&server, &Name::sanitized("Ash")).reconnect().await;
        assert!(matches!(outcome, Err(Failure::ConnectionLost(_))));
        assert_eq!(start.elapsed().as_secs() / 60, 20);
    }
}
