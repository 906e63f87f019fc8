//! One player's visit to a server. A task of its own keeps the connection up, and screens talk to that task.

use std::sync::Arc;
use std::time::Duration;

use batalha_protocol::subscription::Topic;
use batalha_protocol::{ClientMessage, ErrorCode, Name, ServerMessage};
use tokio::runtime::Handle;
use tokio::sync::{mpsc, oneshot, watch};

use super::background;
use super::link::{self, Command};
use super::login::{Login, Welcomed};
use super::status::Status;
use super::update::{Received, Update};
use crate::failure::Failure;
use crate::saved::entries::EntryFile;

/// How often the server takes another costly message, once many have come at once.
const SERVERS_PACE: Duration = Duration::from_millis(110);

/// The connection closes when the last clone is dropped. Every method is cancel safe.
#[derive(Clone)]
pub struct Session {
    commands: mpsc::UnboundedSender<Command>,
    status: watch::Sender<Status>,
    changes: watch::Receiver<Status>,
}

impl Session {
    /// Any match that the login leads to has arrived whole when this returns.
    pub async fn open(login: Login) -> Result<Session, Failure> {
        Ok(Session::start(login.log_in().await?, background::runtime().map_err(Failure::System)?))
    }

    pub(super) fn start(Welcomed { login, connection, backlog }: Welcomed, runtime: &Handle) -> Session {
        let mut status = Status::new(login);
        backlog.into_iter().for_each(|received| status.take(received));
        let ((status, changes), (commands, to_do)) = (watch::channel(status), mpsc::unbounded_channel());
        runtime.spawn(link::run(connection, to_do, status.clone()));
        Session { commands, status, changes }
    }

    /// The task waits while this is held, so do not keep it over an `await`.
    pub fn status(&self) -> watch::Ref<'_, Status> {
        self.changes.borrow()
    }

    pub fn login(&self) -> Login {
        self.status().login.clone()
    }

    pub fn name(&self) -> Name {
        self.login().name
    }

    /// In an outage it is sent once the connection is back.
    pub fn send(&self, message: ClientMessage) {
        let _ = self.commands.send(Command::Send(message));
    }

    /// All that `message` leads to has come when this returns. In an outage it fails at once.
    pub async fn ask(&self, message: ClientMessage) -> Result<ServerMessage, Failure> {
        loop {
            match self.ask_once(message.clone()).await {
                Err(failure) if failure.code() == Some(ErrorCode::SlowDown) => {
                    tokio::time::sleep(SERVERS_PACE).await
                }
                outcome => return outcome,
            }
        }
    }

    async fn ask_once(&self, message: ClientMessage) -> Result<ServerMessage, Failure> {
        let (asker, answer) = oneshot::channel();
        let _ = self.commands.send(Command::Ask(message, asker));
        let answer = tokio::select! {
            biased;
            answer = answer => answer.ok(),
            _ = self.wait_for(|status| status.outage.is_some().then_some(())) => None,
        };
        let outage = self.status().outage.clone();
        match (answer, outage) {
            (Some(ServerMessage::Error(refusal)), _) => Err(Failure::Refused(refusal)),
            (Some(reply), _) => Ok(reply),
            (None, Some(outage)) => Err(Failure::Offline(outage)),
            (None, None) => Err(Failure::ConnectionLost(self.login().server.address)),
        }
    }

    /// Waits until `look` finds something, unless the session is lost for good.
    pub async fn wait_for<T>(&self, look: impl Fn(&Status) -> Option<T>) -> Result<T, Failure> {
        let mut changes = self.changes.clone();
        loop {
            {
                let status = changes.borrow_and_update();
                if let Some(found) = look(&status) {
                    return Ok(found);
                } else if let Some(outage) = status.outage.clone().filter(|outage| outage.is_final) {
                    return Err(Failure::Offline(outage));
                }
            }
            let _ = changes.changed().await;
        }
    }

    pub async fn online(&self) -> Result<(), Failure> {
        self.wait_for(|status| status.outage.is_none().then_some(())).await
    }

    /// The status has these `topics` afresh when this returns, and keeps them up to date.
    pub async fn subscribe(&self, topics: &[Topic]) -> Result<(), Failure> {
        self.ask(ClientMessage::Subscribe { topics: self.set_topics(topics) }).await.map(drop)
    }

    /// Keeps only `viewer` up to date.
    pub fn unsubscribe(&self) {
        self.set_topics(&[]);
        let _ = self.commands.send(Command::Subscribe);
    }

    /// A host always follows the desk too, so as to hear of anybody who asks to come in.
    fn set_topics(&self, topics: &[Topic]) -> Vec<Topic> {
        let mut topics = topics.to_vec();
        if self.login().is_host() && !topics.contains(&Topic::Desk) {
            topics.push(Topic::Desk);
        }
        self.change(|status| status.topics = Some(topics.clone()));
        topics
    }

    /// Has the name registered when it first sits at a match or enters a tournament.
    pub fn register_when_due(&self) {
        self.change(|status| status.login.registers = true);
    }

    pub async fn next_update(&self) -> Result<Update, Failure> {
        loop {
            self.wait_for(|status| (!status.inbox.is_empty()).then_some(())).await?;
            if let Some(update) = self.change(|status| status.inbox.pop_front()) {
                return Ok(update);
            }
        }
    }

    /// Leaves an update for the next screen.
    pub fn put_back(&self, update: Update) {
        self.change(|status| status.inbox.push_front(update));
    }

    /// Ends the inbox with how things stand now, for the screen of a match that is about to read it.
    pub fn mark_caught_up(&self) {
        self.change(|status| {
            let paused =
                Received { message: ServerMessage::Paused { on: status.is_paused }, line: String::new() };
            status.inbox.extend([Update::Message(paused), Update::CaughtUp]);
        });
    }

    pub fn has_new_match(&self) -> bool {
        self.status().new_match().is_some()
    }

    pub async fn new_match(&self) -> Result<(), Failure> {
        self.wait_for(Status::new_match).await.map(drop)
    }

    /// Empties the inbox of all but a new match.
    pub fn forget_old_updates(&self) {
        self.change(|status| {
            let start = status.new_match().unwrap_or(status.inbox.len());
            status.inbox.drain(..start);
        });
    }

    /// If this fails and the program is closed, the host's `reseat` still gives the place back.
    pub fn save_entry(&self) {
        let Login { server, name, token, entry, .. } = self.login();
        let Some(file) = entry.or_else(|| EntryFile::claim(&server, &name).ok().map(Arc::new)) else {
            return;
        };
        let _ = file.save(&server, &name, token.unwrap_or_default());
        self.change(|status| status.login.entry = Some(file));
    }

    pub(super) fn change<T: Default>(&self, how: impl FnOnce(&mut Status) -> T) -> T {
        let mut result = T::default();
        self.status.send_modify(|status| result = how(status));
        result
    }
}
