//! The protocol over a WebSocket: one message in each frame.

use std::io;
use std::sync::Arc;

use batalha_protocol::{LineTooLong, MAX_CLIENT_LINE};
use futures_util::stream::SplitSink;
use futures_util::{SinkExt, Stream, StreamExt};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::sync::Mutex;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::protocol::{Role, WebSocketConfig};
use tokio_tungstenite::tungstenite::{Error, Message};

use super::link::Link;
use super::outbox::Backlog;
use super::wire::{self, Wire};
use crate::net::lines::Lines;

// The library's own sizes are 128 KiB, for each connection.
const READ_BUFFER: usize = 256;
const WRITE_BUFFER: usize = 4096;

/// `unread` is what came after the handshake, and has been taken from `socket` already. It gives the socket back.
pub async fn serve<Socket>(
    socket: Socket,
    unread: Vec<u8>,
    link: &mut Link,
    backlog: &Backlog,
) -> Option<Socket>
where
    Socket: AsyncRead + AsyncWrite + Unpin + Send + 'static,
{
    let config = WebSocketConfig::default()
        .read_buffer_size(READ_BUFFER)
        .write_buffer_size(WRITE_BUFFER)
        .max_frame_size(Some(MAX_CLIENT_LINE))
        .max_message_size(Some(MAX_CLIENT_LINE));
    let (sink, mut frames) =
        WebSocketStream::from_partially_read(socket, unread, Role::Server, Some(config)).await.split();
    let sink = Arc::new(Mutex::new(sink));
    let write_and_close = async {
        wire::write(&sink, backlog).await?;
        sink.lock().await.close().await.map_err(io::Error::other)
    };
    let outcome = tokio::select! {
        outcome = read(&mut frames, &sink, link, backlog) => outcome,
        outcome = write_and_close => outcome,
    };
    if let Err(error) = outcome {
        tracing::debug!(peer = link.peer.0, %error, "connection lost");
    }
    Some(frames.reunite(wire::take_back(sink, backlog)?).ok()?.into_inner())
}

async fn read(
    mut frames: impl Stream<Item = Result<Message, Error>> + Unpin,
    sink: &Mutex<impl Wire>,
    link: &mut Link,
    backlog: &Backlog,
) -> io::Result<()> {
    loop {
        // Nothing is read while a write waits. So a close cannot cut a reply off, and pongs cannot pile up.
        link.until_answered().await;
        backlog.until_written().await;
        wire::flush(sink).await?;
        let Some(frame) = frames.next().await else { return Ok(()) };
        match frame {
            Ok(message @ (Message::Text(_) | Message::Binary(_))) => {
                link.received(Ok(&message.into_data()), backlog).await
            }
            // The library has queued its answer to a ping or a close.
            Ok(_) => tokio::task::yield_now().await,
            Err(Error::Capacity(_)) => {
                link.received(Err(&LineTooLong), backlog).await;
                // The hub's reply closes the connection.
                return std::future::pending().await;
            }
            Err(error) => return Err(io::Error::other(error)),
        }
    }
}

impl<Socket: AsyncRead + AsyncWrite + Unpin + Send + 'static> Wire
    for SplitSink<WebSocketStream<Socket>, Message>
{
    async fn send(&mut self, lines: &Lines, mut taken: impl FnMut(usize) + Send) -> io::Result<()> {
        for piece in lines.pieces() {
            for line in str::from_utf8(piece).map_err(io::Error::other)?.split_terminator('\n') {
                self.feed(Message::text(line)).await.map_err(io::Error::other)?;
                taken(line.len() + 1);
            }
        }
        self.flush().await.map_err(io::Error::other)
    }
}

#[cfg(test)]
mod tests {
    use tokio::sync::mpsc;

    use super::*;
    use crate::hub::{Origin, PeerId};
    use crate::net::outbox;

    #[tokio::test]
    async fn a_frame_that_is_no_message_takes_a_turn_as_a_message_does() {
        for junk in
            [Message::Ping("".into()), Message::Pong("".into()), Message::text(""), Message::text(" ")]
        {
            let ((near, _far), (hub, _reports)) = (tokio::io::duplex(64), mpsc::unbounded_channel());
            let (outbox, backlog) = outbox::open(|_| 0);
            let mut link = Link::open(PeerId(1), Origin::Invited(1), false, hub, outbox);
            let mut flood = futures_util::stream::iter(vec![junk; 100]).map(Ok);
            let sink = Mutex::new(tokio::io::split(near).1);
            assert!(
                futures_util::FutureExt::now_or_never(read(&mut flood, &sink, &mut link, &backlog)).is_none()
            );
            assert_eq!(flood.count().await, 99);
        }
    }

    #[tokio::test]
    async fn a_slow_peer_that_closes_still_gets_all_that_was_sent_to_it() {
        let ((near, far), (hub, _reports)) = (tokio::io::duplex(64), mpsc::unbounded_channel());
        let (outbox, backlog) = outbox::open(|_| 0);
        assert!(outbox.send("a line of some length\n".repeat(1000).into_bytes().into()).is_ok());
        let mut link = Link::open(PeerId(1), Origin::Invited(1), false, hub, outbox);
        let peer = async {
            let mut socket = WebSocketStream::from_raw_socket(near, Role::Client, None).await;
            socket.close(None).await.unwrap();
            socket.take_while(|frame| std::future::ready(matches!(frame, Ok(Message::Text(_))))).count().await
        };
        let server = async { drop(serve(far, Vec::new(), &mut link, &backlog).await) };
        assert_eq!(tokio::join!(peer, server).0, 1000);
    }
}
