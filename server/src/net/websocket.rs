//! The protocol over a WebSocket: one message in each frame.

use batalha_protocol::{LineTooLong, MAX_CLIENT_LINE};
use futures_util::{SinkExt, StreamExt};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::protocol::{Role, WebSocketConfig};
use tokio_tungstenite::tungstenite::{Error, Message};

use super::link::Link;
use super::outbox::Backlog;

// The library's own sizes are 128 KiB, for each connection.
const READ_BUFFER: usize = 256;
const WRITE_BUFFER: usize = 4096;

/// `unread` is what came after the handshake, and has been taken from `stream` already.
pub async fn serve(
    stream: impl AsyncRead + AsyncWrite + Unpin,
    unread: Vec<u8>,
    link: &mut Link,
    backlog: &Backlog,
) {
    let config = WebSocketConfig::default()
        .read_buffer_size(READ_BUFFER)
        .write_buffer_size(WRITE_BUFFER)
        .max_frame_size(Some(MAX_CLIENT_LINE))
        .max_message_size(Some(MAX_CLIENT_LINE));
    let mut socket = WebSocketStream::from_partially_read(stream, unread, Role::Server, Some(config)).await;
    if let Err(error) = carry(&mut socket, link, backlog).await {
        tracing::debug!(peer = link.peer.0, %error, "connection lost");
    }
}

/// Nothing is read while a write waits, so a peer that does not read cannot pile replies up.
async fn carry<Stream>(
    socket: &mut WebSocketStream<Stream>,
    link: &mut Link,
    backlog: &Backlog,
) -> Result<(), Error>
where
    Stream: AsyncRead + AsyncWrite + Unpin,
{
    loop {
        let next_frame = async {
            link.until_answered().await;
            socket.next().await
        };
        let frame = tokio::select! {
            biased;
            lines = backlog.take() => {
                let Some(lines) = lines else { return socket.close(None).await };
                for piece in lines.pieces() {
                    for line in str::from_utf8(piece)?.split_terminator('\n') {
                        socket.feed(Message::text(line)).await?;
                    }
                }
                socket.flush().await?;
                backlog.mark_written(lines.len());
                continue;
            }
            frame = next_frame => frame,
        };
        match frame {
            Some(Ok(message @ (Message::Text(_) | Message::Binary(_)))) => {
                let line = message.into_data();
                if !line.trim_ascii().is_empty() {
                    link.received(Ok(&line), backlog).await;
                }
            }
            // The library has queued its answer to a ping or a close.
            Some(Ok(_)) => socket.flush().await?,
            // The hub's reply closes the connection, so nothing more is read.
            Some(Err(Error::Capacity(_))) => link.received(Err(&LineTooLong), backlog).await,
            Some(Err(error)) => return Err(error),
            None => return Ok(()),
        }
    }
}
