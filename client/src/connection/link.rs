//! One open connection, which pings by itself and notices when the network has dropped without a word.

use std::collections::VecDeque;
use std::io;
use std::time::Duration;

use batalha_protocol::{ClientMessage, ServerMessage};
use tokio::runtime::Handle;
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep_until, timeout};

use super::dial::PATIENCE;
use super::handshake::Connection;
use super::update::Received;

/// What `pings` in `hello` promises.
const PING_EVERY: Duration = Duration::from_secs(2);
/// With this many messages unread, the rest wait in the socket.
const READ_AHEAD: usize = 1024;

/// Dropping it closes the connection.
pub struct Link {
    outgoing: mpsc::UnboundedSender<ClientMessage>,
    incoming: mpsc::Receiver<io::Result<Received>>,
}

impl Link {
    /// Hands `connection` to a task on `runtime`.
    pub fn start(mut connection: Connection, runtime: &Handle) -> Link {
        let (outgoing, mut to_send) = mpsc::unbounded_channel();
        let (received, incoming) = mpsc::channel(READ_AHEAD);
        runtime.spawn(async move {
            if let Err(error) = carry(&mut connection, &mut to_send, &received).await {
                let _ = received.send(Err(error)).await;
            }
            drop(received);
            // The socket stays open meanwhile: a server that still hears it sees a takeover, and not a drop.
            while to_send.recv().await.is_some() {}
        });
        Link { outgoing, incoming }
    }

    /// A failure shows in [`receive`](Link::receive), after any error from the server that says why.
    pub fn send(&self, message: ClientMessage) {
        let _ = self.outgoing.send(message);
    }

    /// Fails with `InvalidData` for a line that is no message, and for good once the link is dead. It is cancel safe.
    pub async fn receive(&mut self) -> io::Result<Received> {
        self.incoming.recv().await.unwrap_or_else(|| Err(io::ErrorKind::NotConnected.into()))
    }
}

/// Ends when the link is dropped, or fails when it dies.
async fn carry(
    connection: &mut Connection,
    to_send: &mut mpsc::UnboundedReceiver<ClientMessage>,
    received: &mpsc::Sender<io::Result<Received>>,
) -> io::Result<()> {
    let mut ping_at = Instant::now() + PING_EVERY;
    // Set by a ping, and cleared by any line from the server.
    let mut give_up_at = None;
    // For each ping that awaits its pong, whether it is this task's own.
    let mut pings = VecDeque::new();
    loop {
        let (message, is_own) = tokio::select! {
            biased;
            message = to_send.recv() => match message {
                Some(message) => (message, false),
                None => return Ok(()),
            },
            () = sleep_until(ping_at) => (ClientMessage::Ping, true),
            (Ok(room), line) = async { (received.reserve().await, connection.receive_line().await) } => {
                let line = line?;
                let message = serde_json::from_str(&line)?;
                give_up_at = None;
                if message != ServerMessage::Pong || pings.pop_front() != Some(true) {
                    room.send(Ok(Received { message, line }));
                }
                continue;
            }
            // While nothing is being read, silence says nothing.
            () = sleep_until(give_up_at.unwrap_or(ping_at)), if give_up_at.is_some() && received.capacity() > 0 => {
                return Err(io::ErrorKind::TimedOut.into());
            }
        };
        if message == ClientMessage::Ping {
            pings.push_back(is_own);
            give_up_at.get_or_insert(Instant::now() + PATIENCE);
        }
        // A server that has closed may have left its reason to be read.
        let _ = timeout(PATIENCE, connection.send(&message)).await?;
        ping_at = Instant::now() + PING_EVERY;
    }
}

#[cfg(test)]
mod tests {
    use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, DuplexStream};

    use super::*;

    const PONG: &str = "{\"type\":\"pong\"}\n";
    const DONE: &str = "{\"type\":\"done\"}\n";

    fn link_and_server() -> (Link, BufReader<DuplexStream>) {
        let (ours, theirs) = tokio::io::duplex(1 << 20);
        (Link::start(Connection::over(Box::new(ours)), &Handle::current()), BufReader::new(theirs))
    }

    async fn hears(server: &mut BufReader<DuplexStream>, kind: &str) {
        let mut line = String::new();
        server.read_line(&mut line).await.unwrap();
        assert_eq!(line, format!("{{\"type\":\"{kind}\"}}\n"));
    }

    #[tokio::test(start_paused = true)]
    async fn it_pings_when_nothing_else_was_sent_and_passes_on_only_the_pongs_that_were_asked_for() {
        let ((mut link, mut server), start) = (link_and_server(), Instant::now());
        tokio::time::sleep(Duration::from_secs(1)).await;
        link.send(ClientMessage::Leave);
        hears(&mut server, "leave").await;
        hears(&mut server, "ping").await;
        assert_eq!(start.elapsed().as_secs(), 3);
        link.send(ClientMessage::Ping);
        hears(&mut server, "ping").await;
        server.write_all([PONG, DONE, PONG].concat().as_bytes()).await.unwrap();
        assert_eq!(link.receive().await.unwrap().message, ServerMessage::Done);
        assert_eq!(link.receive().await.unwrap().message, ServerMessage::Pong);
    }

    #[tokio::test(start_paused = true)]
    async fn a_silent_server_is_given_up() {
        let ((mut link, _server), start) = (link_and_server(), Instant::now());
        assert_eq!(link.receive().await.err().unwrap().kind(), io::ErrorKind::TimedOut);
        assert_eq!(start.elapsed().as_secs(), 7);
        assert!(link.receive().await.is_err());
    }

    #[tokio::test(start_paused = true)]
    async fn it_pings_on_and_loses_nothing_while_nobody_reads() {
        let (mut link, mut server) = link_and_server();
        server.write_all(DONE.repeat(2 * READ_AHEAD).as_bytes()).await.unwrap();
        for _ in 0..30 {
            hears(&mut server, "ping").await;
            server.write_all(PONG.as_bytes()).await.unwrap();
        }
        for _ in 0..2 * READ_AHEAD {
            assert_eq!(link.receive().await.unwrap().message, ServerMessage::Done);
        }
    }
}
