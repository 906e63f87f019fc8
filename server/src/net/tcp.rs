//! Lines over plain TCP: one task a connection, which only reads and writes.

use std::io::{self, IoSlice};
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use batalha_protocol::{LineCodec, MAX_CLIENT_LINE};
use futures_util::StreamExt;
use socket2::SockRef;
use tokio::net::TcpStream;
use tokio::net::tcp::{OwnedReadHalf, OwnedWriteHalf};
use tokio_util::codec::FramedRead;

use super::http;
use super::link::Link;
use super::outbox::{self, Backlog};
use crate::hub::PeerId;
use crate::lines::Lines;
use crate::report::Reporter;

/// Holds a few usual lines; the buffer grows for a long one.
const READ_BUFFER: usize = 256;
/// The most pieces in one write. Systems take 1,024.
const MOST_PIECES: usize = 256;
/// How long a closing peer has to take its last lines.
const LINGER: Duration = Duration::from_secs(2);

pub async fn serve(socket: TcpStream, peer: PeerId, from: IpAddr, hub: Reporter) {
    let (mut reader, writer) = socket.into_split();
    let writer = Arc::new(writer);
    let hubs_writer = writer.clone();
    // After an error the lines go to the backlog, and `write` meets that error again.
    let (outbox, backlog) = outbox::open(move |lines| try_write(&hubs_writer, lines).unwrap_or(0));
    let mut link = Link::open(peer, from, hub, outbox);
    let out_of_time = async {
        backlog.closed().await;
        tokio::time::sleep(LINGER).await;
    };
    let outcome = tokio::select! {
        Err(error) = read(&mut reader, &writer, &mut link, &backlog) => Err(error),
        outcome = write(&writer, &backlog) => outcome,
        () = out_of_time => return,
    };
    match outcome {
        // A peer that has said nothing is not waited for, so that silent ones cannot use up the sockets.
        Ok(()) if !link.has_spoken() => {}
        Ok(()) => close_gently(&mut reader).await,
        Err(error) => {
            tracing::debug!(peer = peer.0, %error, "connection lost");
            link.closed();
        }
    }
}

/// Passes lines on until the peer stops sending.
async fn read(
    socket: &mut OwnedReadHalf,
    writer: &OwnedWriteHalf,
    link: &mut Link,
    backlog: &Backlog,
) -> io::Result<()> {
    let mut lines = FramedRead::with_capacity(socket, LineCodec::new(MAX_CLIENT_LINE), READ_BUFFER);
    while let Some(line) = lines.next().await.transpose()? {
        if !link.has_spoken() && line.as_deref().is_ok_and(http::is_request_line) {
            tracing::debug!(peer = link.peer.0, "refused an HTTP request");
            writer.writable().await?;
            writer.try_write(http::REFUSAL.as_bytes())?;
            close_gently(lines.into_inner()).await;
            break;
        }
        link.received(line.as_deref(), backlog).await;
    }
    link.closed();
    Ok(())
}

/// Writes the backlog as it comes, until the hub has closed the connection and all is written.
async fn write(socket: &OwnedWriteHalf, backlog: &Backlog) -> io::Result<()> {
    while let Some(mut lines) = backlog.take().await {
        while !lines.is_empty() {
            socket.writable().await?;
            match try_write(socket, &lines) {
                Ok(count) => {
                    lines.advance(count);
                    backlog.mark_written(count);
                }
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {}
                Err(error) => return Err(error),
            }
        }
    }
    Ok(())
}

fn try_write(socket: &OwnedWriteHalf, lines: &Lines) -> io::Result<usize> {
    if lines.len() == lines.own.len() {
        return socket.try_write(&lines.own);
    }
    let pieces: Vec<_> = lines.pieces().take(MOST_PIECES).map(IoSlice::new).collect();
    socket.try_write_vectored(&pieces)
}

/// Closing a socket with unread input resets it, which can destroy the error that says why. So this reads on
/// until the peer closes too.
async fn close_gently(socket: &mut OwnedReadHalf) {
    if SockRef::from(socket.as_ref()).shutdown(std::net::Shutdown::Write).is_ok() {
        // Boxed, so that every connection does not carry room for it all its life.
        let _ = Box::pin(tokio::time::timeout(LINGER, tokio::io::copy(socket, &mut tokio::io::sink()))).await;
    }
}
