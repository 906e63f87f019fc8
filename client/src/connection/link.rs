//! The task that owns a session's socket. It pings, pairs replies with their questions, and reconnects.

use std::collections::VecDeque;
use std::io;
use std::time::Duration;

use batalha_protocol::{ClientMessage, ErrorCode, ServerMessage};
use tokio::sync::{mpsc, oneshot, watch};
use tokio::time::{Instant, sleep_until, timeout};

use super::dial::PATIENCE;
use super::handshake::Connection;
use super::login::MOST_UNREAD;
use super::status::Status;
use super::update::{Received, Update};
use crate::failure::{Failure, Outage};
use crate::saved::keys;

/// These keep the promise of `pings` in `hello`.
const PING_IN_A_MATCH: Duration = Duration::from_secs(2);
const PING_ELSEWHERE: Duration = Duration::from_secs(4);

pub enum Command {
    /// If the server refuses it, that goes to the inbox.
    Send(ClientMessage),
    /// The answer is the reply or the refusal, and `pong` for a message that has neither.
    Ask(ClientMessage, oneshot::Sender<ServerMessage>),
    /// To the topics in the status.
    Subscribe,
}

/// Ends when the session is dropped, or lost for good.
pub async fn run(
    mut connection: Connection,
    mut commands: mpsc::UnboundedReceiver<Command>,
    status: watch::Sender<Status>,
) {
    let cause = loop {
        let mut link = Link::new(&mut connection, &status);
        let Err(cause) = link.carry(&mut commands).await else { return };
        let (is_final, shut_down) = (cause.is_final(), cause.code() == Some(ErrorCode::ShuttingDown));
        status.send_modify(|status| {
            status.outage = Some(Outage { cause: cause.into(), is_final });
            status.inbox.extend((!is_final).then_some(Update::Lost { shut_down }));
        });
        drop(link);
        if is_final {
            return;
        }
        let login = status.borrow().login.clone();
        // The old socket stays open meanwhile: a server that still hears it sees a takeover, and not a drop.
        tokio::select! {
            () = status.closed() => return,
            outcome = login.reconnect() => match outcome {
                Ok(welcomed) => {
                    connection = welcomed.connection;
                    status.send_modify(|status| status.reconnected(welcomed.login, welcomed.backlog));
                }
                Err(cause) => break cause,
            },
        }
    };
    status.send_modify(|status| status.outage = Some(Outage { cause: cause.into(), is_final: true }));
}

/// One connection, for as long as it lasts.
struct Link<'a> {
    connection: &'a mut Connection,
    status: &'a watch::Sender<Status>,
    /// Each ping that awaits its pong, with whoever asked the question before it.
    pings: VecDeque<Option<oneshot::Sender<ServerMessage>>>,
    /// The reply to the oldest question, until its pong comes.
    reply: Option<ServerMessage>,
    sent_at: Instant,
    /// Set by a ping, and cleared by any line from the server.
    give_up_at: Option<Instant>,
    has_tried_registering: bool,
}

impl<'a> Link<'a> {
    fn new(connection: &'a mut Connection, status: &'a watch::Sender<Status>) -> Link<'a> {
        Link {
            connection,
            status,
            pings: VecDeque::new(),
            reply: None,
            sent_at: Instant::now(),
            give_up_at: None,
            has_tried_registering: false,
        }
    }

    async fn carry(&mut self, commands: &mut mpsc::UnboundedReceiver<Command>) -> Result<(), Failure> {
        self.subscribe().await;
        let address = self.status.borrow().login.server.address.clone();
        loop {
            self.register_if_due().await;
            let pause = if self.status.borrow().is_playing { PING_IN_A_MATCH } else { PING_ELSEWHERE };
            tokio::select! {
                biased;
                command = commands.recv() => match command {
                    None => return Ok(()),
                    Some(Command::Send(message)) => self.send(&message).await,
                    // Its asker has given up, and may have been told that it failed.
                    Some(Command::Ask(_, asker)) if asker.is_closed() => {}
                    Some(Command::Ask(question, asker)) => self.ask(&question, asker).await,
                    Some(Command::Subscribe) => self.subscribe().await,
                },
                () = sleep_until(self.sent_at + pause) => self.ping(None).await,
                line = self.connection.receive_line() => match line {
                    Ok(line) if self.status.borrow().inbox.len() < MOST_UNREAD => self.take(line)?,
                    Err(error) if error.kind() != io::ErrorKind::InvalidData => return Err(Failure::ConnectionLost(address)),
                    _ => return Err(Failure::BrokenRules),
                },
                () = sleep_until(self.give_up_at.unwrap_or(self.sent_at)), if self.give_up_at.is_some() => {
                    return Err(Failure::NoAnswer(address));
                }
            }
        }
    }

    fn take(&mut self, line: String) -> Result<(), Failure> {
        self.give_up_at = None;
        let message = serde_json::from_str(&line).map_err(|_| Failure::BrokenRules)?;
        if let ServerMessage::Registered { key } = &message {
            self.status.send_modify(|status| status.login.keep_key(key));
        }
        match message {
            ServerMessage::Error(refusal) if refusal.code.closes_connection() => {
                return Err(Failure::Refused(refusal));
            }
            ServerMessage::Pong => {
                if let Some(Some(asker)) = self.pings.pop_front() {
                    let _ = asker.send(self.reply.take().unwrap_or(ServerMessage::Pong));
                }
            }
            reply if is_reply(&reply) && matches!(self.pings.front(), Some(Some(_))) => {
                self.reply = Some(reply)
            }
            message => self.status.send_modify(|status| status.take(Received { message, line })),
        }
        Ok(())
    }

    /// A name whose key could not be saved would lock its own player out, so it stays unregistered.
    async fn register_if_due(&mut self) {
        if self.has_tried_registering || !self.status.borrow().is_due_to_register() {
            return;
        }
        self.has_tried_registering = true;
        let login = self.status.borrow().login.clone();
        if keys::expect_unseen(&login.server, &login.name).is_ok() {
            self.ask(&ClientMessage::Register, oneshot::channel().0).await;
        }
    }

    async fn subscribe(&mut self) {
        let topics = self.status.borrow().topics.clone();
        if let Some(topics) = topics {
            self.ask(&ClientMessage::Subscribe { topics }, oneshot::channel().0).await;
        }
    }

    /// The server answers in order, so the reply is what comes between the two pongs.
    async fn ask(&mut self, question: &ClientMessage, asker: oneshot::Sender<ServerMessage>) {
        self.ping(None).await;
        self.send(question).await;
        self.ping(Some(asker)).await;
    }

    async fn ping(&mut self, asker: Option<oneshot::Sender<ServerMessage>>) {
        self.pings.push_back(asker);
        self.give_up_at.get_or_insert(Instant::now() + PATIENCE);
        self.send(&ClientMessage::Ping).await;
    }

    /// A failure shows in reading, after any error from the server that says why.
    async fn send(&mut self, message: &ClientMessage) {
        let _ = timeout(PATIENCE, self.connection.send(message)).await;
        self.sent_at = Instant::now();
    }
}

/// Whether it comes only to somebody who has asked.
fn is_reply(message: &ServerMessage) -> bool {
    use ServerMessage::*;
    match message {
        Error(refusal) => refusal.code != ErrorCode::OpponentLeft,
        Ranking { .. } | Ratings { .. } | Standings { .. } | History { .. } | Export(_) => true,
        Tournament(_) | Progress(_) | Results { .. } | Estimate(_) | Code { .. } | Desk(_) => true,
        Class(_) | Card { .. } | Invitation { .. } | Tournaments { .. } => true,
        Room { .. } | Versus(_) | Status(_) => true,
        _ => matches!(message, Done | About(_) | Matches(_) | Players { .. } | Registered { .. }),
    }
}
