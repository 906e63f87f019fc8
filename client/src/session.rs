//! One player's link to a server, which heals itself.

use std::collections::VecDeque;
use std::io;
use std::sync::Arc;
use std::time::Duration;

use batalha_protocol::{ClientMessage, ErrorCode, Event, Hello, Name, Numbered, ServerMessage};
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep, sleep_until, timeout};

use crate::dial::PATIENCE;
use crate::failure::Failure;
use crate::handshake::Connection;
use crate::known_server::KnownServer;
use crate::news::News;
use crate::saved::entries::EntryFile;
use crate::update::{Received, Update};

/// After this much silence, a `ping` checks the link. Wi-Fi can drop without a word.
const QUIET: Duration = Duration::from_secs(4);
/// Far more messages than the longest match has.
const MOST_UNREAD: usize = 100_000;
const FIRST_RETRY: Duration = Duration::from_millis(200);
/// Short, because a restarted server's grace time runs from its start.
const SLOWEST_RETRY: Duration = Duration::from_secs(1);
/// Long enough for the host's machine to start again.
const RETRY_FOR: Duration = Duration::from_secs(10 * 60);
/// How long a lost server is searched for, before another at its address is taken to have replaced it.
const SEARCH_FIRST: Duration = Duration::from_secs(15);

/// Who logs in where. If the server has an id, no other server is sent the token or the key.
#[derive(Clone)]
pub struct Login {
    pub server: KnownServer,
    pub name: Name,
    pub token: Option<String>,
    pub key: Option<String>,
    /// A host's code, which is good only once.
    pub code: Option<String>,
    /// Whether it comes only to look on, and is no player to list.
    pub is_visitor: bool,
    /// Whether it gives the server's host key.
    pub is_host: bool,
    /// Where its token is saved, once it is in a tournament.
    pub entry: Option<Arc<EntryFile>>,
}

impl Login {
    pub fn new(server: &KnownServer, name: &Name) -> Login {
        let (server, name) = (server.clone(), name.clone());
        Login {
            server,
            name,
            token: None,
            key: None,
            code: None,
            is_visitor: false,
            is_host: false,
            entry: None,
        }
    }
}

/// A connection that the server has welcomed.
pub struct Session {
    /// As the server welcomed it, so with a token.
    pub login: Login,
    /// What has come while it was not running.
    pub news: News,
    connection: Connection,
    /// What has been received, and has yet to be passed on by [`run`](Session::run).
    unread: VecDeque<Received>,
    /// The replies that the server owes. There are several only if a caller of `ask` gave up waiting.
    replies_owed: usize,
}

impl Session {
    /// Logs in. Any match that the token leads to has arrived whole by the time this returns.
    pub async fn open(login: Login) -> Result<Session, Failure> {
        Session::open_and(login, false).await
    }

    async fn open_and(mut login: Login, leaves: bool) -> Result<Session, Failure> {
        let (server, connection) = login.server.connect().await?;
        login.server = server;
        let mut session =
            Session { login, news: News::default(), connection, unread: VecDeque::new(), replies_owed: 0 };
        match session.greet(leaves).await {
            Ok(()) => Ok(session),
            Err(Failure::ConnectionLost(address)) => Err(Failure::NotBatalha(address)),
            Err(failure) => Err(failure),
        }
    }

    async fn greet(&mut self, leaves: bool) -> Result<(), Failure> {
        let mut hello = Hello::new(self.login.name.as_str());
        hello.token.clone_from(&self.login.token);
        hello.key.clone_from(&self.login.key);
        hello.welcome_last = Some(true);
        hello.password.clone_from(&self.login.server.password);
        hello.host_key = if self.login.is_host { self.login.server.host_key.clone() } else { None };
        hello.code = self.login.code.take();
        (hello.visitor, hello.leave) = (self.login.is_visitor.then_some(true), leaves.then_some(true));
        let ServerMessage::Welcome { name, token, .. } = self.ask(ClientMessage::Hello(hello)).await? else {
            return Err(Failure::NotBatalha(self.login.server.address.clone()));
        };
        if self.login.server.id.is_none() && self.login.token.is_some() && self.unread.is_empty() {
            // A server of the first release knows no `welcome_last`, but sends any match before its next reply.
            self.ask(ClientMessage::Ping).await?;
        }
        self.login.name = name;
        self.login.token = Some(token);
        Ok(())
    }

    /// Takes a new connection, for a session that is not running.
    pub async fn heal(&mut self) -> Result<(), Failure> {
        let before = self.login.server.id.clone();
        *self = reconnect(&self.login).await?;
        self.news.is_another_server = before != self.login.server.id;
        Ok(())
    }

    /// A new connection for a player who is leaving their table or match. It takes over from the old one.
    pub async fn stand_up(mut login: Login) -> Result<Session, Failure> {
        let mut session = match Session::open_and(login.clone(), true).await {
            Err(failure) if failure.code() == Some(ErrorCode::BadToken) => {
                login.token = None;
                Session::open(login).await?
            }
            outcome => outcome?,
        };
        if !session.has_unfinished_match() {
            // A server of the first release knows no `leave` in `hello`, and sends the last match again.
            session.take_match_lines();
        }
        Ok(session)
    }

    /// Takes the lines of any match that have come, and leaves other news.
    pub fn take_match_lines(&mut self) -> Vec<String> {
        let is_other = |received: &Received| matches!(received.message, ServerMessage::Paused { .. });
        let (other, of_a_match): (VecDeque<_>, _) = self.unread.drain(..).partition(is_other);
        self.unread = other;
        of_a_match.into_iter().map(|received| received.line).collect()
    }

    /// Whether the server has sent a match that is still being played.
    pub fn has_unfinished_match(&self) -> bool {
        self.unread.iter().rev().find_map(|received| match &received.message {
            ServerMessage::Matched { .. } => Some(true),
            ServerMessage::Event(Numbered { event: Event::Ended(_), .. }) => Some(false),
            _ => None,
        }) == Some(true)
    }

    /// Drops what came before the latest `paired`, and says whether nothing has happened in its battle yet.
    pub fn skip_to_pairing(&mut self) -> bool {
        let is_pairing = |received: &Received| matches!(received.message, ServerMessage::Paired { .. });
        let Some(start) = self.unread.iter().rposition(is_pairing) else { return false };
        let round = self.unread.split_off(start);
        self.take_match_lines();
        self.unread.extend(round);
        !self.unread.iter().any(|received| matches!(received.message, ServerMessage::Event(_)))
    }

    pub fn token(&self) -> String {
        self.login.token.clone().unwrap_or_default()
    }

    /// Sends a message that has one reply, and returns that. Whatever else arrives meanwhile is kept.
    pub async fn ask(&mut self, message: ClientMessage) -> Result<ServerMessage, Failure> {
        // A full server may have closed already, and its reason is still there to read.
        let _ = self.connection.send(&message).await;
        self.replies_owed += 1;
        loop {
            let address = || self.login.server.address.clone();
            let received = timeout(PATIENCE, receive(&mut self.connection)).await;
            let received = received.map_err(|_| Failure::NoAnswer(address()))?;
            let received = received.map_err(|_| Failure::ConnectionLost(address()))?;
            if !is_reply(&received.message) {
                self.keep(received)?;
                continue;
            }
            self.replies_owed -= 1;
            match received.message {
                ServerMessage::Error(refusal)
                    if self.replies_owed == 0 || refusal.code.closes_connection() =>
                {
                    return Err(Failure::Refused(refusal));
                }
                reply if self.replies_owed == 0 => return Ok(reply),
                _ => {}
            }
        }
    }

    /// Sends a message that has no reply unless it is refused. All that it leads to has come when this returns.
    pub async fn tell(&mut self, message: ClientMessage) -> Result<(), Failure> {
        let _ = self.connection.send(&message).await;
        let outcome = self.ask(ClientMessage::Ping).await;
        if outcome.as_ref().is_err_and(|failure| failure.code().is_some()) {
            // The refusal came in place of the `pong`, which is still on its way.
            self.replies_owed += 1;
        }
        outcome.map(drop)
    }

    /// Waits for the server to say anything unasked, and keeps it. It is cancel safe.
    pub async fn hear(&mut self) -> Result<(), Failure> {
        let received = receive(&mut self.connection).await;
        let received = received.map_err(|_| Failure::ConnectionLost(self.login.server.address.clone()))?;
        match received.message {
            ServerMessage::Error(refusal) if refusal.code.closes_connection() => {
                return Err(Failure::Refused(refusal));
            }
            ref message if is_reply(message) => self.replies_owed = self.replies_owed.saturating_sub(1),
            _ => self.keep(received)?,
        }
        Ok(())
    }

    fn keep(&mut self, received: Received) -> Result<(), Failure> {
        if self.unread.len() >= MOST_UNREAD {
            return Err(Failure::NotBatalha(self.login.server.address.clone()));
        }
        if !self.news.take(&received.message) {
            self.unread.push_back(received);
        }
        Ok(())
    }

    /// Carries messages both ways until the link fails for good. Each update is marked with `id`.
    pub async fn run(
        mut self,
        id: usize,
        mut outgoing: mpsc::UnboundedReceiver<ClientMessage>,
        updates: mpsc::Sender<(usize, Update)>,
    ) {
        let tell = async |update| drop(updates.send((id, update)).await);
        let failure = loop {
            while let Some(message) = self.unread.pop_front() {
                tell(Update::Message(message)).await;
            }
            tell(Update::CaughtUp).await;
            match self.carry(id, &mut outgoing, &updates).await {
                Ok(lost) => tell(lost).await,
                Err(failure) => break failure,
            }
            // The dead connection stays open until then: a server that still hears it sees a takeover, not a drop.
            let lost_id = self.login.server.id.clone();
            match reconnect(&self.login).await {
                Ok(session) => self = session,
                Err(failure) => break failure,
            }
            let server = self.login.server.clone();
            let is_another = lost_id.is_some() && lost_id != server.id;
            tell(Update::Back { token: self.token(), server, is_another }).await;
        };
        tell(Update::Failed(failure)).await;
    }

    /// Returns [`Update::Lost`] when the link drops in a way that may heal.
    async fn carry(
        &mut self,
        id: usize,
        outgoing: &mut mpsc::UnboundedReceiver<ClientMessage>,
        updates: &mpsc::Sender<(usize, Update)>,
    ) -> Result<Update, Failure> {
        let mut check_at = Instant::now() + QUIET;
        let mut has_pinged = false;
        loop {
            // A failure to send is ignored: a dead link shows when reading too, after any error that says why.
            tokio::select! {
                biased;
                message = outgoing.recv() => drop(self.connection.send(&message.ok_or(Failure::Quit)?).await),
                received = receive(&mut self.connection) => {
                    match received {
                        Ok(Received { message: ServerMessage::Error(refusal), .. })
                            if refusal.code.closes_connection() =>
                        {
                            return match refusal.code {
                                ErrorCode::ShuttingDown => Ok(Update::Lost { shut_down: true }),
                                ErrorCode::ServerFull => Ok(Update::Lost { shut_down: false }),
                                _ => Err(Failure::Refused(refusal)),
                            };
                        }
                        Ok(message) => drop(updates.send((id, Update::Message(message))).await),
                        Err(error) if error.kind() == io::ErrorKind::InvalidData => return Err(Failure::BrokenRules),
                        Err(_) => return Ok(Update::Lost { shut_down: false }),
                    }
                    check_at = Instant::now() + QUIET;
                    has_pinged = false;
                }
                () = sleep_until(check_at) => {
                    if has_pinged {
                        return Ok(Update::Lost { shut_down: false });
                    }
                    check_at = Instant::now() + PATIENCE;
                    has_pinged = true;
                    let _ = self.connection.send(&ClientMessage::Ping).await;
                }
            }
        }
    }
}

async fn receive(connection: &mut Connection) -> io::Result<Received> {
    let line = connection.receive_line().await?;
    Ok(Received { message: serde_json::from_str(&line)?, line })
}

/// Whether `message` is of a kind that answers one of those that [`Session::ask`] sends.
fn is_reply(message: &ServerMessage) -> bool {
    use ServerMessage::*;
    let is_of_records = matches!(
        message,
        Ranking { .. } | Standings { .. } | Ratings { .. } | History { .. } | Tournament(_) | Progress(_)
    );
    let is_for_a_host = matches!(message, Done | Code { .. } | Desk(_));
    is_of_records
        || is_for_a_host
        || matches!(
            message,
            Welcome { .. } | Matches(_) | Players { .. } | Registered { .. } | Pong | Error(_)
        )
}

async fn reconnect(login: &Login) -> Result<Session, Failure> {
    let (mut login, lost_at) = (login.clone(), Instant::now());
    loop {
        tokio::select! {
            outcome = retry(login.clone(), lost_at) => return outcome,
            Some(address) = login.server.new_address() => login.server.address = address,
        }
    }
}

/// Keeps trying at one address.
async fn retry(mut login: Login, lost_at: Instant) -> Result<Session, Failure> {
    let mut pause = FIRST_RETRY;
    while lost_at.elapsed() < RETRY_FOR {
        // The jitter spreads out a classroom that lost the same server.
        sleep(pause.mul_f32(rand::random_range(0.5..1.0))).await;
        match Session::open(login.clone()).await {
            Ok(session) => return Ok(session),
            // It had no seat, or the server kept none.
            Err(failure) if failure.code() == Some(ErrorCode::BadToken) && login.token.take().is_some() => {
                continue;
            }
            Err(failure) if failure.is_final() => return Err(failure),
            // A server that keeps nothing has a new id at each start. It is met as a stranger, who is given
            // only the password, as anyone at that address would be.
            Err(Failure::AnotherServer(_)) if !login.server.was_found || lost_at.elapsed() > SEARCH_FIRST => {
                (login.server.id, login.server.host_key, login.token, login.key) = (None, None, None, None);
            }
            Err(_) => {}
        }
        pause = SLOWEST_RETRY.min(pause * 2);
    }
    Err(Failure::ConnectionLost(login.server.address))
}

#[cfg(test)]
mod tests {
    use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, Lines};
    use tokio::net::{TcpListener, TcpStream};

    use super::*;

    /// A session whose server welcomes it and says `lines`, and what that server hears.
    async fn session_told(lines: &str) -> (Session, Lines<BufReader<TcpStream>>) {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = listener.local_addr().unwrap().into();
        let server = async {
            let (mut socket, _) = listener.accept().await.unwrap();
            let welcome = r#"{"type":"welcome","protocol":1,"name":"Ash","token":"t"}"#;
            let about = r#"{"type":"about","id":"a","name":"Sala","version":"1","password":false}"#;
            socket.write_all(format!("{about}\n{welcome}\n{lines}").as_bytes()).await.unwrap();
            BufReader::new(socket).lines()
        };
        let name = Name::sanitized("Ash");
        let login = Login::new(&KnownServer::at(address), &name);
        let (session, heard) = tokio::join!(Session::open(login), server);
        (session.unwrap(), heard)
    }

    #[tokio::test]
    async fn a_link_that_goes_silent_is_pinged_and_then_given_up() {
        let (mut session, mut heard) = session_told("").await;
        tokio::time::pause();
        let start = Instant::now();
        let ((_sender, mut outgoing), (updates, _receiver)) = (mpsc::unbounded_channel(), mpsc::channel(1));
        session.carry(0, &mut outgoing, &updates).await.unwrap();
        assert_eq!(start.elapsed().as_secs(), 9);
        assert_eq!(heard.next_line().await.unwrap().unwrap(), r#"{"type":"about"}"#);
        assert!(heard.next_line().await.unwrap().unwrap().contains("hello"));
        assert_eq!(heard.next_line().await.unwrap().unwrap(), r#"{"type":"ping"}"#);
    }

    #[tokio::test]
    async fn what_arrives_before_a_reply_is_passed_on_later() {
        let lines =
            "{\"type\":\"chat\",\"name\":\"Misty\",\"text\":\"oi\"}\n{\"type\":\"ranking\",\"rows\":[]}\n";
        let (mut session, _heard) = session_told(lines).await;
        let reply = session.ask(ClientMessage::Ranking { game: None }).await.unwrap();
        assert_eq!(reply, ServerMessage::Ranking { rows: Vec::new() });
        let ((_sender, outgoing), (updates, mut told)) = (mpsc::unbounded_channel(), mpsc::channel(1));
        tokio::spawn(session.run(0, outgoing, updates));
        assert!(matches!(
            told.recv().await,
            Some((0, Update::Message(Received { message: ServerMessage::Chat { .. }, .. })))
        ));
    }
}
