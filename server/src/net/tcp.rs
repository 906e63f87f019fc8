//! Lines over plain TCP: one task a connection, which only reads and writes.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use batalha_protocol::{ErrorCode, LineCodec, MAX_CLIENT_LINE, ServerMessage, to_line};
use futures_util::StreamExt;
use socket2::SockRef;
use tokio::net::TcpStream;
use tokio::net::tcp::{OwnedReadHalf, OwnedWriteHalf};
use tokio_util::codec::FramedRead;

use super::link::Link;
use super::outbox::{self, Backlog};

/// Holds a few usual lines; the buffer grows for a long one.
const READ_BUFFER: usize = 256;
/// How long a closing peer has to take its last lines.
const LINGER: Duration = Duration::from_secs(2);

pub async fn serve(socket: TcpStream, link: Link) {
    let (mut reader, writer) = socket.into_split();
    let writer = Arc::new(writer);
    let hubs_writer = writer.clone();
    // After an error the lines go to the backlog, and `write` meets that error again.
    let (outbox, backlog) = outbox::open(move |lines| hubs_writer.try_write(lines).unwrap_or(0));
    if link.opened(outbox).await.is_err() {
        return;
    }
    let out_of_time = async {
        backlog.closed().await;
        tokio::time::sleep(LINGER).await;
    };
    let outcome = tokio::select! {
        Err(error) = read(&mut reader, &link) => Err(error),
        outcome = write(&writer, &backlog) => outcome,
        () = out_of_time => return,
    };
    match outcome {
        Ok(()) => close_gently(&mut reader).await,
        Err(error) => {
            tracing::debug!(peer = ?link.peer, %error, "connection lost");
            link.closed().await;
        }
    }
}

/// Tells a peer that there is no room for it. A fresh socket takes one line without waiting.
pub fn say_full(socket: &TcpStream) -> io::Result<usize> {
    SockRef::from(socket).send(to_line(&ServerMessage::Error(ErrorCode::ServerFull.into())).as_bytes())
}

pub async fn close_refused(socket: TcpStream) {
    let (mut reader, _writer) = socket.into_split();
    close_gently(&mut reader).await;
}

/// Passes lines on until the peer stops sending.
async fn read(socket: &mut OwnedReadHalf, link: &Link) -> io::Result<()> {
    let mut lines = FramedRead::with_capacity(socket, LineCodec::new(MAX_CLIENT_LINE), READ_BUFFER);
    while let Some(line) = lines.next().await {
        if link.received(line?.as_deref()).await.is_err() {
            return Ok(());
        }
    }
    link.closed().await;
    Ok(())
}

/// Writes the backlog as it comes, until the hub has closed the connection and all is written.
async fn write(socket: &OwnedWriteHalf, backlog: &Backlog) -> io::Result<()> {
    while let Some(lines) = backlog.take().await {
        let mut rest = lines.as_slice();
        while !rest.is_empty() {
            socket.writable().await?;
            match socket.try_write(rest) {
                Ok(count) => {
                    backlog.mark_written(count);
                    rest = &rest[count..];
                }
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {}
                Err(error) => return Err(error),
            }
        }
    }
    Ok(())
}

/// Closing a socket with unread input resets it, which can destroy the error that says why. So this reads on
/// until the peer closes too.
async fn close_gently(socket: &mut OwnedReadHalf) {
    if SockRef::from(socket.as_ref()).shutdown(std::net::Shutdown::Write).is_ok() {
        let _ = tokio::time::timeout(LINGER, tokio::io::copy(socket, &mut tokio::io::sink())).await;
    }
}
