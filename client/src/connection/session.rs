//! One player's link to a server, which heals itself.

use std::collections::VecDeque;
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use batalha_protocol::{ClientMessage, ErrorCode, Event, Hello, Name, Numbered, ServerMessage, printable};
use sha2::{Digest, Sha256};
use tokio::sync::{Notify, mpsc};
use tokio::time::{Instant, sleep, timeout};
use tokio_util::sync::CancellationToken;

use super::background;
use super::dial::PATIENCE;
use super::known_server::KnownServer;
use super::link::Link;
use super::news::News;
use super::update::{Received, Update};
use crate::failure::Failure;
use crate::saved::entries::EntryFile;

/// Far more messages than the longest match has.
const MOST_UNREAD: usize = 100_000;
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
    /// Whether it comes only to look on, and is no player to list.
    pub is_visitor: bool,
    /// Whether it gives the server's host key.
    pub is_host: bool,
    /// Where its token is saved, once it is in a tournament.
    pub entry: Option<Arc<EntryFile>>,
    /// What `session` in `hello` is made from.
    pub secret: [u8; 16],
    /// How many `hello`s this login and its clones have sent.
    pub attempts: Arc<AtomicU64>,
    /// Cancelled once a newer session speaks for this player.
    pub retired: CancellationToken,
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
            secret: rand::random(),
            attempts: Arc::default(),
            retired: CancellationToken::new(),
        }
    }

    /// The next attempt's greeting, to a server that has just described itself.
    fn hello(&self, leaves: bool) -> Hello {
        let mut hello = Hello::new(self.name.as_str());
        (hello.token, hello.key, hello.code) = (self.token.clone(), self.key.clone(), self.code.clone());
        hello.password = self.server.password_to_send();
        hello.host_key = self.server.host_key.clone().filter(|_| self.is_host);
        (hello.visitor, hello.leave) = (self.is_visitor.then_some(true), leaves.then_some(true));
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

/// A connection that the server has welcomed.
pub struct Session {
    /// As the server welcomed it, so with a token.
    pub login: Login,
    /// What has come while it was not running.
    pub news: News,
    link: Link,
    /// What has been received, and has yet to be passed on by [`run`](Session::run).
    unread: VecDeque<Received>,
    /// The replies that the server owes. There are several only if a caller of `ask` gave up waiting.
    replies_owed: usize,
}

impl Session {
    /// Logs in, waiting for its turn if it must. Any match that the token leads to has arrived whole by then.
    pub async fn open(login: Login) -> Result<Session, Failure> {
        let start = Instant::now();
        loop {
            match Session::attempt(login.clone(), false).await {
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

    async fn attempt(mut login: Login, leaves: bool) -> Result<Session, Failure> {
        let (server, connection) = login.server.connect().await?;
        login.server = server;
        let (hello, address) = (login.hello(leaves), login.server.address.clone());
        let link = Link::start(connection, background::runtime().map_err(Failure::System)?);
        let mut session =
            Session { login, news: News::default(), link, unread: VecDeque::new(), replies_owed: 0 };
        match session.ask(ClientMessage::Hello(hello)).await {
            Ok(ServerMessage::Welcome { name, token, key, .. }) => {
                let login = &mut session.login;
                (login.name, login.token, login.code) = (name, Some(token), None);
                login.key = key.as_deref().map(printable).or(login.key.take());
                Ok(session)
            }
            Ok(_) | Err(Failure::ConnectionLost(_)) => Err(Failure::NotBatalha(address)),
            Err(failure) => Err(failure),
        }
    }

    /// Takes a new connection, for a session that is not running.
    pub async fn heal(&mut self) -> Result<(), Failure> {
        sleep(jittered(FIRST_RETRY)).await;
        *self = reconnect(self.login.clone(), false).await?;
        Ok(())
    }

    /// A new connection for a player who is leaving their table or match. It takes over from the old one.
    pub async fn stand_up(mut login: Login) -> Result<Session, Failure> {
        // In an outage the old session is reconnecting too, and would take the place back.
        std::mem::take(&mut login.retired).cancel();
        reconnect(login, true).await
    }

    /// Takes the lines of any match that have come, and leaves other news.
    pub fn take_match_lines(&mut self) -> Vec<String> {
        // `news` has this already.
        self.unread.retain(|received| !matches!(received.message, ServerMessage::TournamentOpened { .. }));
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
        self.link.send(message);
        self.replies_owed += 1;
        loop {
            let address = || self.login.server.address.clone();
            let received = timeout(PATIENCE, self.link.receive()).await;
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
        self.link.send(message);
        let outcome = self.ask(ClientMessage::Ping).await;
        if outcome.as_ref().is_err_and(|failure| failure.code().is_some()) {
            // The refusal came in place of the `pong`, which is still on its way.
            self.replies_owed += 1;
        }
        outcome.map(drop)
    }

    /// Waits for the server to say anything unasked, and keeps it. It is cancel safe.
    pub async fn hear(&mut self) -> Result<(), Failure> {
        let received = self.link.receive().await;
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
            match self.login.retired.clone().run_until_cancelled(self.heal()).await {
                Some(Ok(())) => {}
                Some(Err(failure)) => break failure,
                None => return,
            }
            let (server, is_another) = (self.login.server.clone(), self.news.is_another_server);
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
        loop {
            let received = tokio::select! {
                biased;
                message = outgoing.recv() => {
                    self.link.send(message.ok_or(Failure::Quit)?);
                    continue;
                }
                received = self.link.receive() => received,
            };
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
        }
    }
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
            Welcome { .. } | Matches(_) | Players { .. } | Registered { .. } | Export(_) | Pong | Error(_)
        )
}

async fn reconnect(mut login: Login, leaves: bool) -> Result<Session, Failure> {
    let (lost_id, lost_at) = (login.server.id.clone(), Instant::now());
    let mut session = loop {
        tokio::select! {
            outcome = retry(login.clone(), leaves, lost_at) => break outcome?,
            Some(address) = login.server.new_address() => login.server.address = address,
        }
    };
    session.news.is_another_server = session.login.server.id != lost_id;
    Ok(session)
}

/// Keeps trying at one address.
async fn retry(mut login: Login, leaves: bool, lost_at: Instant) -> Result<Session, Failure> {
    let mut pause = FIRST_RETRY;
    while lost_at.elapsed() < RETRY_FOR {
        match Session::attempt(login.clone(), leaves).await {
            Ok(session) => return Ok(session),
            // It had no seat, or the server kept none.
            Err(failure) if failure.code() == Some(ErrorCode::BadToken) && login.token.take().is_some() => {
                continue;
            }
            Err(failure) if failure.is_final() => return Err(failure),
            // A server that keeps nothing has a new id at each start. It is met as a stranger, if it lets one in.
            Err(failure @ Failure::AnotherServer(_))
                if !login.server.was_found || lost_at.elapsed() > SEARCH_FIRST =>
            {
                match login.server.successor().identify().await {
                    Ok(server) if server.needs_password => return Err(failure),
                    Ok(server) => {
                        login = Login { server, token: None, key: None, entry: None, is_host: false, ..login }
                    }
                    Err(failure) if failure.is_final() => return Err(failure),
                    Err(_) => {}
                }
            }
            Err(_) => {}
        }
        sleep(jittered(pause)).await;
        pause = SLOWEST_RETRY.min(pause * 2);
    }
    Err(Failure::ConnectionLost(login.server.address))
}

/// Spreads out a classroom that waits for the same server.
fn jittered(pause: Duration) -> Duration {
    pause.mul_f32(rand::random_range(0.5..1.0))
}

#[cfg(test)]
mod tests {
    use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, Lines};
    use tokio::net::{TcpListener, TcpStream};

    use super::*;

    /// A session whose server welcomes it and says `lines`, and what that server hears.
    async fn session_told(lines: &str) -> (Session, Lines<BufReader<TcpStream>>) {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = format!("{}#plain", listener.local_addr().unwrap()).parse().unwrap();
        let server = async {
            let (mut socket, _) = listener.accept().await.unwrap();
            let welcome = r#"{"type":"welcome","protocol":1,"name":"Ash","token":"t"}"#;
            let about =
                r#"{"type":"about","id":"a","name":"Sala","version":"1","password":false,"fingerprint":""}"#;
            socket.write_all(format!("{about}\n{welcome}\n{lines}").as_bytes()).await.unwrap();
            BufReader::new(socket).lines()
        };
        let name = Name::sanitized("Ash");
        let login = Login::new(&KnownServer::at(address), &name);
        let (session, heard) = tokio::join!(Session::open(login), server);
        (session.unwrap(), heard)
    }

    #[tokio::test]
    async fn a_session_pings_while_its_screen_holds_the_thread() {
        let (_session, heard) = session_told("").await;
        let socket = heard.into_inner().into_inner().into_std().unwrap();
        socket.set_nonblocking(false).unwrap();
        socket.set_read_timeout(Some(Duration::from_secs(30))).unwrap();
        let lines: Vec<_> =
            io::BufRead::lines(io::BufReader::new(socket)).take(3).map(Result::unwrap).collect();
        assert!(lines[1].contains(r#""pings":true"#));
        assert_eq!(lines[2], r#"{"type":"ping"}"#);
    }

    #[tokio::test(start_paused = true)]
    async fn a_lost_server_is_tried_for_twenty_minutes() {
        // Bound but not listening, so that no other test can take the port.
        let socket = tokio::net::TcpSocket::new_v4().unwrap();
        socket.bind("127.0.0.1:0".parse().unwrap()).unwrap();
        let server = KnownServer::at(socket.local_addr().unwrap().into());
        let start = Instant::now();
        let outcome = reconnect(Login::new(&server, &Name::sanitized("Ash")), false).await;
        assert!(matches!(outcome, Err(Failure::ConnectionLost(_))));
        assert_eq!(start.elapsed().as_secs() / 60, 20);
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
