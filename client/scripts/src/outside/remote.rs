//! Keeping a script's steps in order, on a server that may deal with its connections in any order.

use std::collections::HashMap;
use std::path::Path;
use std::time::Duration;

use batalha_protocol::{Connection, Transport};
use batalha_words::{ScriptText, Sentence};
use tokio::net::TcpStream;
use tokio::time::{Instant, sleep, timeout_at};

use super::link::{Link, PING, is_of_type, secrets_in};
use super::process::{Process, Program};
use crate::outcome::Fault;
use crate::server::{Next, TestedServer};

/// How long a server that knows no `ping` is given to deal with a line that has no reply.
const PAUSE: Duration = Duration::from_millis(150);
/// Once it has begun to reply, the rest of what a line leads to takes no longer than this. TCP alone may hold a short line
/// back for 40 ms.
const SHORT_PAUSE: Duration = Duration::from_millis(60);
/// How long a server is given to show that it answers `ping`, or that it has seen a connection close.
const TIME_TO_REACT: Duration = Duration::from_secs(1);
/// A program may have to start a virtual machine, so its start may take as long as so many steps.
const STEPS_TO_START: u32 = 3;

/// Where a server listens.
#[derive(Clone)]
pub struct RunningServer {
    pub address: String,
    /// Its key, if it is to be talked to over TLS.
    pub fingerprint: Option<String>,
    pub host_key: Option<String>,
}

/// What starts a script's own server: the program, its flags and its home.
type Launch<'a> = (&'a Program, &'a [String], &'a Path);

pub struct Outside<'a> {
    server: RunningServer,
    own: Option<(Launch<'a>, Process)>,
    links: HashMap<String, Link>,
    /// Who has sent lines that the server may not have dealt with yet. One connection's lines keep their order.
    last_sender: Option<String>,
    /// The host key, and every token, key and code that a script has read.
    secrets: Vec<String>,
    answers_pings: bool,
    patience: Duration,
    step_ends: Instant,
}

impl<'a> Outside<'a> {
    pub fn at(server: RunningServer, answers_pings: bool, patience: Duration) -> Outside<'a> {
        let step_ends = Instant::now() + patience;
        Outside {
            secrets: server.host_key.iter().cloned().collect(),
            server,
            own: None,
            links: HashMap::new(),
            last_sender: None,
            answers_pings,
            patience,
            step_ends,
        }
    }

    pub async fn start(
        launch: Launch<'a>,
        host_key: &str,
        answers_pings: bool,
        patience: Duration,
    ) -> Result<Outside<'a>, Fault> {
        let (program, flags, home) = launch;
        let (process, port) = program.start(flags, home, host_key, patience * STEPS_TO_START).await?;
        let server = RunningServer {
            address: format!("localhost:{port}"),
            fingerprint: None,
            host_key: Some(host_key.into()),
        };
        Ok(Outside { own: Some((launch, process)), ..Outside::at(server, answers_pings, patience) })
    }

    pub fn secrets(&self) -> &[String] {
        &self.secrets
    }

    pub async fn try_ping(&mut self) -> Result<bool, Fault> {
        let (mut link, deadline) =
            (self.connect().await?, Instant::now() + self.patience.min(TIME_TO_REACT * 2));
        link.send(PING, deadline).await;
        link.read(deadline).await;
        Ok(link.unread.iter().any(|reply| is_of_type(reply, "pong")))
    }

    /// Stops the script's own server. On any other, its players give up their matches, which would hold their names.
    pub async fn finish<T>(mut self, outcome: Result<T, Fault>) -> Result<T, Fault> {
        self.begin_step();
        let outcome = match outcome {
            Ok(passed) => self.settle().await.map(|()| passed),
            failed => failed,
        };
        if let Some((_, mut process)) = self.own {
            let outcome = process.judge(outcome).await;
            process.kill().await;
            return outcome;
        }
        for (_, mut link) in self.links {
            link.send(r#"{"type":"forfeit"}"#, self.step_ends).await;
            link.close(Instant::now() + TIME_TO_REACT).await;
        }
        outcome
    }

    async fn connect(&self) -> Result<Link, Fault> {
        let address = &self.server.address;
        let open = async {
            if let Some(fingerprint) = &self.server.fingerprint {
                return Connection::open_tls(address, fingerprint).await;
            }
            let socket = TcpStream::connect(address).await?;
            socket.set_nodelay(true)?;
            Ok(Connection::over(Box::new(socket) as Box<dyn Transport>))
        };
        timeout_at(self.step_ends, open).await.unwrap_or_else(|late| Err(late.into())).map(Link::new).map_err(
            |error| {
                Fault::of(&Sentence::by(|lang| {
                    lang.text(ScriptText::CannotConnectTo(address, &lang.text(&error)))
                }))
            },
        )
    }

    /// Waits until the server has dealt with every line so far.
    async fn settle(&mut self) -> Result<(), Fault> {
        match self.last_sender.take() {
            Some(who) => self.catch_up(&who).await,
            None => Ok(()),
        }
    }

    /// Reads all that the server has for `who` by now.
    async fn catch_up(&mut self, who: &str) -> Result<(), Fault> {
        let Some(link) = self.links.get_mut(who).filter(|link| !link.is_closed) else { return Ok(()) };
        if link.is_closing || !self.answers_pings {
            let mut pause = PAUSE;
            while link.read(self.step_ends.min(Instant::now() + pause)).await {
                pause = SHORT_PAUSE;
            }
        } else if !link.ping(self.step_ends).await && !link.is_flooded() {
            return Err(Fault::of(ScriptText::ServerHangs(who, self.patience.as_secs_f64())));
        }
        if link.is_flooded() { Err(Fault::of(ScriptText::Floods(who))) } else { Ok(()) }
    }

    fn take(&mut self, who: &str) -> Result<Next, Fault> {
        let Some(link) = self.links.get_mut(who) else { return Ok(Next::Dropped) };
        match link.unread.pop_front() {
            _ if link.is_flooded() => Err(Fault::of(ScriptText::Floods(who))),
            Some(message) => {
                self.secrets.extend(secrets_in(&message));
                Ok(Next::Message(message))
            }
            None if link.is_closed => Ok(Next::Closed),
            None => Ok(Next::Nothing(Some(self.patience))),
        }
    }
}

impl TestedServer for Outside<'_> {
    fn begin_step(&mut self) {
        self.step_ends = Instant::now() + self.patience;
    }

    async fn send(&mut self, who: &str, line: &str) -> Result<(), Fault> {
        // A `ping` between one client's lines would keep a run of errors from closing its connection.
        if self.last_sender.as_deref() != Some(who) {
            self.settle().await?;
            // Somebody else's line may have closed this connection.
            if self.answers_pings {
                self.catch_up(who).await?;
            }
        }
        if self.links.get(who).is_none_or(|link| link.is_closed || link.is_closing) {
            let link = self.connect().await?;
            self.links.insert(who.to_owned(), link);
        }
        if let Some(link) = self.links.get_mut(who) {
            link.send(line, self.step_ends).await;
        }
        self.last_sender = Some(who.to_owned());
        Ok(())
    }

    async fn next(&mut self, who: &str) -> Result<Next, Fault> {
        if let Some(link) = self.links.get_mut(who) {
            while link.unread.is_empty() && link.read(self.step_ends).await {}
        }
        self.take(who)
    }

    async fn next_if_any(&mut self, who: &str) -> Result<Next, Fault> {
        if self.links.get(who).is_some_and(|link| link.unread.is_empty()) {
            self.settle().await?;
            self.catch_up(who).await?;
        }
        self.take(who)
    }

    async fn drop_connection(&mut self, who: &str) -> Result<(), Fault> {
        self.settle().await?;
        if let Some(link) = self.links.remove(who) {
            link.close(Instant::now() + TIME_TO_REACT).await;
        }
        Ok(())
    }

    async fn wait(&mut self, length: Duration) -> Result<(), Fault> {
        self.settle().await?;
        sleep(length).await;
        self.begin_step();
        Ok(())
    }

    async fn restart(&mut self) -> Result<(), Fault> {
        self.settle().await?;
        let (launch, mut process) = self.own.take().ok_or_else(|| Fault::of(ScriptText::NeedsOwnServer))?;
        process.judge(Ok(())).await?;
        process.kill().await;
        let (mut links, host_key) =
            (std::mem::take(&mut self.links), self.server.host_key.clone().unwrap_or_default());
        for link in links.values_mut() {
            (link.unread, link.is_closed) = (Default::default(), true);
        }
        *self =
            Outside { links, ..Outside::start(launch, &host_key, self.answers_pings, self.patience).await? };
        Ok(())
    }
}
