//! The protocol over a WebSocket: one message in each frame.

use batalha_protocol::{LineTooLong, MAX_CLIENT_LINE};
use futures_util::{Sink, SinkExt, Stream, StreamExt};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::sync::Mutex;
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
    let (sink, frames) =
        WebSocketStream::from_partially_read(stream, unread, Role::Server, Some(config)).await.split();
    let sink = Mutex::new(sink);
    let outcome = tokio::select! {
        Err(error) = read(frames, &sink, link, backlog) => Err(error),
        outcome = write(&sink, backlog) => outcome,
    };
    if let Err(error) = outcome {
        tracing::debug!(peer = link.peer.0, %error, "connection lost");
    }
}

/// Passes messages on until the peer stops sending.
async fn read(
    mut frames: impl Stream<Item = Result<Message, Error>> + Unpin,
    sink: &Mutex<impl Sink<Message, Error = Error> + Unpin>,
    link: &mut Link,
    backlog: &Backlog,
) -> Result<(), Error> {
    while let Some(frame) = frames.next().await {
        match frame {
            // The library has queued a pong. A peer that pings and never reads must not pile them up.
            Ok(Message::Ping(_)) => sink.lock().await.flush().await?,
            Ok(message @ (Message::Text(_) | Message::Binary(_))) => {
                let line = message.into_data();
                if !line.trim_ascii().is_empty() {
                    link.received(Ok(&line), backlog).await;
                }
            }
            Ok(_) => {}
            Err(Error::Capacity(_)) => link.received(Err(&LineTooLong), backlog).await,
            Err(error) => return Err(error),
        }
    }
    link.closed();
    Ok(())
}

/// Writes the backlog as it comes, until the hub has closed the connection and all is written.
async fn write(
    sink: &Mutex<impl Sink<Message, Error = Error> + Unpin>,
    backlog: &Backlog,
) -> Result<(), Error> {
    while let Some(lines) = backlog.take().await {
        let mut sink = sink.lock().await;
        for piece in lines.pieces() {
            for line in str::from_utf8(piece)?.lines() {
                sink.feed(Message::text(line)).await?;
            }
        }
        sink.flush().await?;
        backlog.mark_written(lines.len());
    }
    sink.lock().await.close().await
}
