//! TLS on the game's port. To the hub, a peer in mid-handshake is a newcomer that has yet to say `hello`.

use std::io::{self, IoSlice};
use std::sync::Arc;
use std::time::Duration;

use batalha_protocol::Transport;
use tokio::io::{AsyncWriteExt, ReadHalf, WriteHalf};
use tokio::net::tcp::OwnedReadHalf;
use tokio::sync::Mutex;
use tokio::time::timeout;
use tokio_rustls::server::TlsStream;

use super::link::Link;
use super::outbox::Backlog;
use super::port::Port;
use super::reading::{Interruption, conclude, read};
use super::wire::{self, Wire};
use crate::net::lines::Lines;

/// The first byte of every handshake. Neither JSON nor HTTP can start with it.
const HANDSHAKE: u8 = 0x16;
const HANDSHAKE_TIME: Duration = Duration::from_secs(10);

/// Waits for the peer's first byte, and leaves it unread.
pub async fn is_coming(socket: &mut OwnedReadHalf) -> bool {
    let mut first = [0];
    socket.peek(&mut first).await.is_ok() && first == [HANDSHAKE]
}

pub async fn serve(socket: impl Transport + 'static, port: &Port, link: &mut Link, backlog: &Backlog) {
    if let Some((outcome, reader, writer)) = carry_lines(socket, port, link, backlog).await {
        conclude(outcome, reader, writer, &port.site, link, backlog).await;
    }
}

/// Gives how the lines ended, with the stream, unless there is nothing more to do with it.
pub async fn carry_lines<Socket: Transport + 'static>(
    socket: Socket,
    port: &Port,
    link: &mut Link,
    backlog: &Backlog,
) -> Option<(Result<(), Interruption>, ReadHalf<TlsStream<Socket>>, WriteHalf<TlsStream<Socket>>)> {
    // Boxed, so that the connection does not carry room for it all its life.
    let handshake = Box::pin(timeout(HANDSHAKE_TIME, port.certificate.borrow().acceptor.accept(socket)));
    let outcome = tokio::select! {
        outcome = handshake => outcome.unwrap_or_else(|late| Err(late.into())),
        () = backlog.out_of_time() => return None,
    };
    let (mut reader, writer) = tokio::io::split(outcome.inspect_err(|error| link.lost(error)).ok()?);
    link.caller.is_encrypted = true;
    let writer = Arc::new(Mutex::new(writer));
    let outcome = tokio::select! {
        Err(interruption) = read(&mut reader, link, backlog) => Err(interruption),
        outcome = wire::write(&writer, backlog) => outcome.map_err(Interruption::Failed),
        () = backlog.out_of_time() => return None,
    };
    Some((outcome, reader, wire::take_back(writer, backlog)?))
}

impl<Stream: Transport + 'static> Wire for WriteHalf<Stream> {
    async fn send(&mut self, lines: &Lines, mut taken: impl FnMut(usize) + Send) -> io::Result<()> {
        // Each write is a record and a system call, so it takes many pieces.
        let mut pieces: Vec<_> = lines.pieces().filter(|piece| !piece.is_empty()).map(IoSlice::new).collect();
        let mut rest = &mut pieces[..];
        while !rest.is_empty() {
            let count = self.write_vectored(rest).await?;
            IoSlice::advance_slices(&mut rest, count);
            taken(count);
        }
        self.flush().await
    }
}

#[cfg(test)]
mod tests {
    use tokio::sync::mpsc;
    use tokio::time::Instant;

    use super::*;
    use crate::hub::{Input, Origin, PeerId};
    use crate::net::outbox;
    use crate::service::report::Report;

    #[tokio::test(start_paused = true)]
    async fn half_a_handshake_is_given_up_and_the_hub_is_told() {
        let ((mut client, socket), (hub, mut reports)) = (tokio::io::duplex(64), mpsc::unbounded_channel());
        let ((outbox, backlog), start) = (outbox::open(|_| 0), Instant::now());
        let mut link = Link::open(PeerId(1), Origin::Invited(1), false, hub, outbox);
        client.write_all(&[HANDSHAKE, 3, 1, 2, 0, 1]).await.unwrap();
        serve(socket, &Port::for_a_test(), &mut link, &backlog).await;
        assert_eq!(start.elapsed(), HANDSHAKE_TIME);
        assert!(matches!(reports.try_recv(), Ok(Report::Opened(..))));
        assert!(matches!(reports.try_recv(), Ok(Report::Input(PeerId(1), Input::Closed))));
    }
}
