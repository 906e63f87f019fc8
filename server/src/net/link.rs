use std::io;
use std::time::{Duration, Instant};

use batalha_protocol::{ClientMessage, ErrorCode, LineTooLong, Refusal};
use tokio::sync::oneshot;

use super::outbox::{Backlog, Outbox};
use crate::allowance::{Allowance, Pace};
use crate::hub::{Input, Origin, PeerId};
use crate::secret;
use crate::service::report::{Report, Reporter};
use crate::web::Caller;

/// Each `leave` may be news for everyone at a table, so a peer that loops is read more slowly.
const LEAVING: Pace = Pace { burst: 100, interval: Duration::from_millis(10) };
/// How long a peer that has asked for more than its backlog holds has to read it, before its next line drops it.
const TIME_TO_CATCH_UP: Duration = Duration::from_secs(2);

/// One connection's way to the hub.
///
/// It passes on one line at a time. So a flood waits in its own socket, and a reply is counted against the backlog
/// before the next is made.
pub struct Link {
    pub peer: PeerId,
    pub caller: Caller,
    requires_tls: bool,
    pub hub: Reporter,
    last_line_answered: Option<oneshot::Receiver<()>>,
    leaving: Allowance,
}

impl Link {
    pub fn open(peer: PeerId, from: Origin, requires_tls: bool, hub: Reporter, outbox: Outbox) -> Link {
        // A hub that is gone drops what it is sent, and so closes the outbox.
        let _ = hub.send(Report::Opened(peer, from, outbox));
        let caller = Caller { origin: from, is_encrypted: false, is_proxy: false };
        Link { peer, caller, requires_tls, hub, last_line_answered: None, leaving: Allowance::default() }
    }

    /// Waits until the hub has answered the last line. It is cancel safe.
    pub async fn until_answered(&mut self) {
        if let Some(answered) = self.last_line_answered.as_mut().filter(|answered| !answered.is_terminated())
        {
            let _ = answered.await;
        }
    }

    pub async fn received(&mut self, line: Result<&[u8], &LineTooLong>, backlog: &Backlog) {
        self.until_answered().await;
        if backlog.is_closed() || line.is_ok_and(|line| line.trim_ascii().is_empty()) {
            // It is nothing to the hub, but it takes the peer's turn as a message would.
            return tokio::task::yield_now().await;
        }
        // The rare waits are boxed, so that every connection does not carry room for them.
        if backlog.is_over_limit() {
            let _ = Box::pin(tokio::time::timeout(TIME_TO_CATCH_UP, backlog.within_limit())).await;
        }
        while let Err(wait) = self.pass_on(line) {
            Box::pin(tokio::time::sleep(wait)).await;
        }
    }

    /// Fails with how long to wait, if the line is a `leave` that comes too soon.
    fn pass_on(&mut self, line: Result<&[u8], &LineTooLong>) -> Result<(), Duration> {
        let message = read_message(line, self.requires_tls && !self.caller.is_encrypted);
        if matches!(message, Ok(ClientMessage::Leave)) {
            self.leaving.spend(LEAVING, Instant::now())?;
        }
        let text = match line {
            Ok(line) if tracing::enabled!(tracing::Level::DEBUG) => Some(secret::hide_in(line)),
            _ => None,
        };
        let (answering, answered) = oneshot::channel();
        self.last_line_answered = Some(answered);
        let _ = self.hub.send(Report::Line(self.peer, Input::Line { message, text }, answering));
        Ok(())
    }

    /// The connection has become a WebSocket for this `caller`, who may be behind a proxy.
    pub fn upgraded(&mut self, caller: Caller) {
        self.caller = caller;
        let _ = self.hub.send(Report::Input(self.peer, Input::Upgraded(caller.origin)));
    }

    pub fn has_spoken(&self) -> bool {
        self.last_line_answered.is_some()
    }

    pub fn lost(&self, error: &io::Error) {
        tracing::debug!(peer = self.peer.0, %error, "connection lost");
        self.closed();
    }

    pub fn closed(&self) {
        let _ = self.hub.send(Report::Input(self.peer, Input::Closed));
    }
}

pub fn read_message(
    line: Result<&[u8], &LineTooLong>,
    lacks_required_tls: bool,
) -> Result<ClientMessage, Refusal> {
    match ClientMessage::parse(line.map_err(|_| ErrorCode::LineTooLong)?)? {
        ClientMessage::Hello(_) if lacks_required_tls => Err(ErrorCode::TlsRequired.into()),
        message => Ok(message),
    }
}
