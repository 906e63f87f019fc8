//! The protocol over a WebSocket: one message in each frame.

use std::io;
use std::sync::Arc;

use batalha_protocol::{LineTooLong, MAX_CLIENT_LINE};
use futures_util::{SinkExt, StreamExt};
use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt, Join};
use tokio::sync::Mutex;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::protocol::frame::FrameHeader;
use tokio_tungstenite::tungstenite::protocol::frame::coding::{Data, OpCode};
use tokio_tungstenite::tungstenite::protocol::{Role, WebSocketConfig};
use tokio_tungstenite::tungstenite::{Error, Message};

use super::link::Link;
use super::outbox::Backlog;
use super::wire::{self, Wire};
use crate::net::lines::Lines;

/// The library's own size is 128 KiB, for each connection.
const READ_BUFFER: usize = 128;
/// Frames are made this many bytes at a time, so lines that many peers share are not copied for one that lags.
const WRITE_BATCH: usize = 4096;
/// Room for the headers of a move's frames.
const USUAL_HEADERS: usize = 32;

/// The library reads the peer's frames. Its answers to a ping or a close go into the `Vec`, to be passed on.
type Incoming<Reader> = WebSocketStream<Join<Reader, Vec<u8>>>;

/// The library's own writer would copy each line twice, and keep a buffer as large as the most that it ever sent.
struct Outgoing<Writer> {
    socket: Writer,
    unsent: Vec<u8>,
}

/// `unread` is what came after the handshake, and has been taken from `reader` already. It gives `writer` back.
pub async fn serve<Writer: AsyncWrite + Unpin + Send + 'static>(
    reader: impl AsyncRead + Unpin,
    writer: Writer,
    unread: Vec<u8>,
    link: &mut Link,
    backlog: &Backlog,
) -> Option<Writer> {
    let config = WebSocketConfig::default()
        .read_buffer_size(READ_BUFFER)
        .max_frame_size(Some(MAX_CLIENT_LINE))
        .max_message_size(Some(MAX_CLIENT_LINE));
    let stream = tokio::io::join(reader, Vec::new());
    let mut incoming =
        Box::pin(Incoming::from_partially_read(stream, unread, Role::Server, Some(config))).await;
    let outgoing = Arc::new(Mutex::new(Outgoing { socket: writer, unsent: Vec::new() }));
    let outcome = tokio::select! {
        outcome = read(&mut incoming, &outgoing, link, backlog) => outcome,
        outcome = wire::write(&outgoing, backlog) => outcome,
    };
    // Nothing may follow the closing frame.
    backlog.stop_writing_at_once();
    match outcome {
        Ok(()) => {
            let _ = SinkExt::close(&mut incoming).await;
            let _ = pass_on_answers(&mut incoming, &outgoing).await;
        }
        Err(error) => tracing::debug!(peer = link.peer.0, %error, "connection lost"),
    }
    Some(wire::take_back(outgoing, backlog)?.socket)
}

async fn read(
    incoming: &mut Incoming<impl AsyncRead + Unpin>,
    outgoing: &Mutex<Outgoing<impl AsyncWrite + Unpin>>,
    link: &mut Link,
    backlog: &Backlog,
) -> io::Result<()> {
    loop {
        match incoming.next().await {
            Some(Ok(message @ (Message::Text(_) | Message::Binary(_)))) => {
                link.received(Ok(&message.into_data()), backlog).await
            }
            Some(Ok(Message::Ping(_) | Message::Pong(_) | Message::Frame(_))) => {
                // Nothing more is read until the pong has gone, so pongs cannot pile up.
                let _ = incoming.flush().await;
                pass_on_answers(incoming, outgoing).await?;
                tokio::task::yield_now().await;
            }
            Some(Err(Error::Capacity(_))) => {
                link.received(Err(&LineTooLong), backlog).await;
                // The hub's reply closes the connection.
                return std::future::pending().await;
            }
            last => {
                let outcome = last.transpose().map(drop).map_err(io::Error::other);
                // The end must not cut a reply off.
                link.until_answered().await;
                backlog.until_written().await;
                return outgoing.lock().await.flush().await.and(outcome);
            }
        }
    }
}

async fn pass_on_answers(
    incoming: &mut Incoming<impl AsyncRead + Unpin>,
    outgoing: &Mutex<Outgoing<impl AsyncWrite + Unpin>>,
) -> io::Result<()> {
    let mut outgoing = outgoing.lock().await;
    outgoing.unsent.append(incoming.get_mut().writer_mut());
    outgoing.flush().await
}

impl<Writer: AsyncWrite + Unpin> Outgoing<Writer> {
    /// It is cancel safe.
    async fn flush(&mut self) -> io::Result<()> {
        while !self.unsent.is_empty() {
            match self.socket.write(&self.unsent).await? {
                0 => return Err(io::ErrorKind::WriteZero.into()),
                count => drop(self.unsent.drain(..count)),
            }
        }
        self.unsent = Vec::new();
        self.socket.flush().await
    }
}

impl<Writer: AsyncWrite + Unpin + Send + 'static> Wire for Outgoing<Writer> {
    async fn send(&mut self, lines: &Lines, mut taken: impl FnMut(usize) + Send) -> io::Result<()> {
        let header = FrameHeader { opcode: OpCode::Data(Data::Text), ..FrameHeader::default() };
        self.unsent.reserve(WRITE_BATCH.min(lines.len() + USUAL_HEADERS));
        for piece in lines.pieces() {
            for line in str::from_utf8(piece).map_err(io::Error::other)?.split_terminator('\n') {
                if self.unsent.len() >= WRITE_BATCH {
                    self.flush().await?;
                }
                header.format(line.len() as u64, &mut self.unsent).map_err(io::Error::other)?;
                self.unsent.extend_from_slice(line.as_bytes());
                taken(line.len() + 1);
            }
        }
        self.flush().await
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;
    use tokio::sync::mpsc;

    use super::*;
    use crate::hub::{Origin, PeerId};
    use crate::net::outbox;

    #[tokio::test]
    async fn a_frame_that_is_no_message_takes_a_turn_as_a_message_does() {
        for junk in
            [Message::Ping("".into()), Message::Pong("".into()), Message::text(""), Message::text(" ")]
        {
            let ((near, far), (hub, _reports)) = (tokio::io::duplex(4096), mpsc::unbounded_channel());
            let (outbox, backlog) = outbox::open(|_| 0);
            let mut link = Link::open(PeerId(1), Origin::Invited(1), false, hub, outbox);
            let mut peer = WebSocketStream::from_raw_socket(near, Role::Client, None).await;
            peer.send_all(&mut futures_util::stream::iter(vec![junk; 100]).map(Ok)).await.unwrap();
            let mut flood =
                Incoming::from_raw_socket(tokio::io::join(far, Vec::new()), Role::Server, None).await;
            let outgoing = Mutex::new(Outgoing { socket: Vec::new(), unsent: Vec::new() });
            assert!(read(&mut flood, &outgoing, &mut link, &backlog).now_or_never().is_none());
            assert_eq!(std::iter::from_fn(|| flood.next().now_or_never()).count(), 99);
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
        let (reader, writer) = tokio::io::split(far);
        let server = async { drop(serve(reader, writer, Vec::new(), &mut link, &backlog).await) };
        assert_eq!(tokio::join!(peer, server).0, 1000);
    }
}
