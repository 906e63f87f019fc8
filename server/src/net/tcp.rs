//! Lines over plain TCP: one task a connection, which only reads and writes.

use std::io::{self, Cursor, IoSlice};
use std::net::IpAddr;
use std::sync::Arc;

use batalha_protocol::{LineCodec, MAX_CLIENT_LINE};
use futures_util::StreamExt;
use tokio::io::AsyncReadExt;
use tokio::net::TcpStream;
use tokio::net::tcp::{OwnedReadHalf, OwnedWriteHalf};
use tokio_util::codec::FramedRead;

use super::closing::close_gently;
use super::http;
use super::link::Link;
use super::outbox::{self, Backlog};
use crate::hub::PeerId;
use crate::lines::Lines;
use crate::report::Reporter;
use crate::web::Site;

/// Holds a few usual lines; the buffer grows for a long one.
const READ_BUFFER: usize = 256;
/// The most pieces in one write. Systems take 1,024.
const MOST_PIECES: usize = 256;

/// Why the lines stopped early.
enum Interruption {
    Failed(io::Error),
    /// The first line was an HTTP request. This holds all that has been read of it.
    Http(Vec<u8>),
}

pub async fn serve(socket: TcpStream, peer: PeerId, from: IpAddr, hub: Reporter, site: Arc<Site>) {
    let (mut reader, writer) = socket.into_split();
    let writer = Arc::new(writer);
    let hubs_writer = writer.clone();
    // After an error the lines go to the backlog, and `write` meets that error again.
    let (outbox, backlog) = outbox::open(move |lines| try_write(&hubs_writer, lines).unwrap_or(0));
    let mut link = Link::open(peer, from, hub, outbox);
    let outcome = tokio::select! {
        Err(interruption) = read(&mut reader, &mut link, &backlog) => Err(interruption),
        outcome = write(&writer, &backlog) => outcome.map_err(Interruption::Failed),
        () = backlog.out_of_time() => return,
    };
    backlog.stop_writing_at_once();
    let Some(writer) = Arc::into_inner(writer) else { return };
    match outcome {
        // A peer that has said nothing is not waited for, so that silent ones cannot use up the sockets.
        Ok(()) if !link.has_spoken() => {}
        Ok(()) => close_gently(tokio::io::join(reader, writer)).await,
        Err(Interruption::Http(start)) => {
            let stream = tokio::io::join(Cursor::new(start).chain(reader), writer);
            // Boxed, so that a connection of lines does not carry room for it.
            Box::pin(http::serve(stream, from, &site, link, &backlog)).await;
        }
        Err(Interruption::Failed(error)) => {
            tracing::debug!(peer = peer.0, %error, "connection lost");
            link.closed();
        }
    }
}

/// Passes lines on until the peer stops sending.
async fn read(socket: &mut OwnedReadHalf, link: &mut Link, backlog: &Backlog) -> Result<(), Interruption> {
    let mut lines = FramedRead::with_capacity(socket, LineCodec::new(MAX_CLIENT_LINE), READ_BUFFER);
    while let Some(line) = lines.next().await.transpose().map_err(Interruption::Failed)? {
        match line.as_deref() {
            Ok(first) if !link.has_spoken() && http::is_request_line(first) => {
                return Err(Interruption::Http([first, b"\r\n", lines.read_buffer()].concat()));
            }
            line => link.received(line, backlog).await,
        }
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
