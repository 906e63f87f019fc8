//! A connection's task, which only reads and writes. It carries lines over plain TCP, or hands over to TLS or HTTP.

use std::io::{self, IoSlice};
use std::net::IpAddr;
use std::sync::Arc;

use tokio::net::TcpStream;
use tokio::net::tcp::OwnedWriteHalf;

use super::fair::Fair;
use super::link::Link;
use super::outbox::{self, Backlog};
use super::port::Port;
use super::reading::{Interruption, conclude, read};
use super::tls;
use crate::hub::PeerId;
use crate::net::lines::Lines;
use crate::service::report::Reporter;

/// The most pieces in one write. Systems take 1,024.
const MOST_PIECES: usize = 256;

/// What follows the plain part of a connection.
enum Next {
    Tls,
    Conclude(Result<(), Interruption>),
}

pub async fn serve(socket: TcpStream, peer: PeerId, from: IpAddr, hub: Reporter, port: Arc<Port>) {
    let (mut reader, writer) = socket.into_split();
    let writer = Arc::new(writer);
    let hubs_writer = writer.clone();
    // After an error the lines go to the backlog, and `write` meets that error again.
    let (outbox, backlog) = outbox::open(move |lines| try_write(&hubs_writer, lines).unwrap_or(0));
    let mut link = Link::open(peer, from.into(), port.requires_tls, hub, outbox);
    link.caller.is_proxy = port.proxies.contains(&from);
    let reading = async {
        if tls::is_coming(&mut reader).await {
            return Some(Next::Tls);
        }
        match read(&mut reader, &mut link, &backlog).await {
            // After its last line, a peer is still sent the replies.
            Ok(()) => None,
            interrupted => Some(Next::Conclude(interrupted)),
        }
    };
    let next = tokio::select! {
        Some(next) = reading => next,
        outcome = write(&writer, &backlog) => Next::Conclude(outcome.map_err(Interruption::Failed)),
        () = backlog.out_of_time() => return,
    };
    backlog.stop_writing_at_once();
    let Some(writer) = Arc::into_inner(writer) else { return };
    let reader = Fair::new(reader);
    // Boxed, so that a connection of plain lines does not carry room for either.
    match next {
        Next::Tls => Box::pin(tls::serve(tokio::io::join(reader, writer), &port, &mut link, &backlog)).await,
        Next::Conclude(outcome) => {
            Box::pin(conclude(outcome, reader, writer, &port.site, &mut link, &backlog)).await
        }
    }
}

/// Writes the backlog as it comes, until the hub has closed the connection and all is written.
async fn write(socket: &OwnedWriteHalf, backlog: &Backlog) -> io::Result<()> {
    while let Some(mut lines) = backlog.take().await {
        while !lines.is_empty() {
            // Boxed, so that every connection does not carry room for so rare a wait.
            Box::pin(socket.writable()).await?;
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
