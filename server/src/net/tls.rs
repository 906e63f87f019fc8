//! TLS on the game's port. To the hub, a peer in mid-handshake is a newcomer that has yet to say `hello`.

use std::io;
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt};
use tokio::net::tcp::OwnedReadHalf;
use tokio::time::timeout;

use super::link::Link;
use super::outbox::Backlog;
use super::port::Port;
use super::reading::{Interruption, conclude, read};

/// The first byte of every handshake. Neither JSON nor HTTP can start with it.
const HANDSHAKE: u8 = 0x16;
const HANDSHAKE_TIME: Duration = Duration::from_secs(10);

/// Waits for the peer's first byte, and leaves it unread.
pub async fn is_coming(socket: &mut OwnedReadHalf) -> bool {
    let mut first = [0];
    socket.peek(&mut first).await.is_ok() && first == [HANDSHAKE]
}

pub async fn serve(
    socket: impl AsyncRead + AsyncWrite + Unpin,
    port: &Port,
    link: &mut Link,
    backlog: &Backlog,
) {
    // Boxed, so that the connection does not carry room for it all its life.
    let handshake = Box::pin(timeout(HANDSHAKE_TIME, port.acceptor.accept(socket)));
    let (mut reader, mut writer) = tokio::select! {
        outcome = handshake => match outcome.unwrap_or_else(|late| Err(late.into())) {
            Ok(stream) => tokio::io::split(stream),
            Err(error) => return link.lost(&error),
        },
        () = backlog.out_of_time() => return,
    };
    link.caller.is_encrypted = true;
    let outcome = tokio::select! {
        Err(interruption) = read(&mut reader, link, backlog) => Err(interruption),
        outcome = write(&mut writer, backlog) => outcome.map_err(Interruption::Failed),
        () = backlog.out_of_time() => return,
    };
    conclude(outcome, reader, writer, &port.site, link, backlog).await;
}

/// Writes the backlog as it comes, until the hub has closed the connection and all is written.
async fn write(mut stream: impl AsyncWrite + Unpin, backlog: &Backlog) -> io::Result<()> {
    while let Some(mut lines) = backlog.take().await {
        while !lines.is_empty() {
            let count = stream.write_vectored(&lines.slices()).await?;
            lines.advance(count);
            backlog.mark_written(count);
        }
        stream.flush().await?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use tokio::sync::mpsc;
    use tokio::time::Instant;

    use super::*;
    use crate::hub::PeerId;
    use crate::net::outbox;
    use crate::report::Report;

    #[tokio::test(start_paused = true)]
    async fn half_a_handshake_is_given_up_and_the_hub_is_told() {
        let ((mut client, socket), (hub, mut reports)) = (tokio::io::duplex(64), mpsc::unbounded_channel());
        let ((outbox, backlog), start) = (outbox::open(|_| 0), Instant::now());
        let mut link = Link::open(PeerId(1), [127, 0, 0, 1].into(), false, hub, outbox);
        client.write_all(&[HANDSHAKE, 3, 1, 2, 0, 1]).await.unwrap();
        serve(socket, &Port::for_a_test(), &mut link, &backlog).await;
        assert_eq!(start.elapsed(), HANDSHAKE_TIME);
        assert!(matches!(reports.try_recv(), Ok(Report::Opened(..))));
        assert!(matches!(reports.try_recv(), Ok(Report::Closed(PeerId(1)))));
    }
}
