//! One task a connection, which only reads and writes.

use std::io;
use std::time::Duration;

use batalha_protocol::{ClientMessage, ErrorCode, LineCodec, MAX_CLIENT_LINE, ServerMessage, to_line};
use futures_util::StreamExt;
use socket2::SockRef;
use tokio::net::TcpStream;
use tokio::net::tcp::OwnedReadHalf;
use tokio::sync::mpsc;
use tokio_util::codec::FramedRead;

use crate::hub::{Input, PeerId};
use crate::outbox::{self, Outbox};

/// Holds a few usual lines; the buffer grows for a long one.
const READ_BUFFER: usize = 256;
/// How long a closing peer has to take its last lines.
const LINGER: Duration = Duration::from_secs(2);

/// What a connection tells the hub's task.
pub enum Report {
    Opened(PeerId, Outbox),
    Input(PeerId, Input),
}

pub async fn serve(peer: PeerId, socket: TcpStream, hub: mpsc::Sender<Report>) {
    let (mut reader, writer) = socket.into_split();
    let (outbox, courier) = outbox::open(writer);
    if hub.send(Report::Opened(peer, outbox)).await.is_err() {
        return;
    }
    let outcome = tokio::select! {
        // A hub that is gone closes every outbox, so the other branch ends.
        Err(error) = read(peer, &mut reader, &hub) => Err(error),
        outcome = courier.deliver_until_closed() => outcome,
    };
    match outcome {
        Ok(()) => {
            let last_lines = async {
                courier.flush().await?;
                close(&mut reader).await
            };
            let _ = tokio::time::timeout(LINGER, last_lines).await;
        }
        Err(error) => {
            tracing::debug!(?peer, %error, "connection lost");
            let _ = hub.send(Report::Input(peer, Input::Closed)).await;
        }
    }
}

/// Tells a peer that there is no room for it. A fresh socket takes one line without waiting.
pub fn say_full(socket: &TcpStream) -> io::Result<usize> {
    SockRef::from(socket).send(to_line(&ServerMessage::Error(ErrorCode::ServerFull.into())).as_bytes())
}

pub async fn see_off(socket: TcpStream) {
    let (mut reader, _writer) = socket.into_split();
    let _ = tokio::time::timeout(LINGER, close(&mut reader)).await;
}

/// Passes lines on until the peer stops sending. A full hub makes this wait, and so slows a flood down.
async fn read(peer: PeerId, socket: &mut OwnedReadHalf, hub: &mpsc::Sender<Report>) -> io::Result<()> {
    let mut lines = FramedRead::with_capacity(socket, LineCodec::new(MAX_CLIENT_LINE), READ_BUFFER);
    while let Some(line) = lines.next().await {
        let message =
            line?.map_err(|_| ErrorCode::LineTooLong.into()).and_then(|line| ClientMessage::parse(&line));
        if hub.send(Report::Input(peer, Input::Line(message))).await.is_err() {
            return Ok(());
        }
    }
    let _ = hub.send(Report::Input(peer, Input::Closed)).await;
    Ok(())
}

/// Closing a socket with unread input resets it, which can destroy the error that says why. So this reads on
/// until the peer closes too.
async fn close(socket: &mut OwnedReadHalf) -> io::Result<()> {
    SockRef::from(socket.as_ref()).shutdown(std::net::Shutdown::Write)?;
    tokio::io::copy(socket, &mut tokio::io::sink()).await.map(drop)
}
