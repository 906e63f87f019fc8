//! A scripted player's connection. Its WebSocket is the least that a server accepts, so that the players are not what
//! limits the server.

use std::io;
use std::net::SocketAddr;

use batalha_protocol::tls;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

const HANDSHAKE: &str = "GET /ws HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\
                         Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n\r\n";
const TEXT_FRAME: u8 = 0x81;
const MASKED: u8 = 0x80;
/// In place of a frame's length, it says that two bytes of length follow.
const LONGER: u8 = 126;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Transport {
    Tcp,
    Tls,
    WebSocket,
}

pub struct Wire {
    socket: Box<dyn tls::Transport>,
    transport: Transport,
    received: Vec<u8>,
}

impl Wire {
    pub async fn open(address: SocketAddr, transport: Transport) -> io::Result<Wire> {
        let (socket, mut received) = (TcpStream::connect(address).await?, Vec::with_capacity(2048));
        socket.set_nodelay(true)?;
        let mut socket =
            if transport == Transport::Tls { tls::shake_hands(socket).await?.0 } else { Box::new(socket) };
        if transport == Transport::WebSocket {
            socket.write_all(HANDSHAKE.as_bytes()).await?;
            while !received.ends_with(b"\r\n\r\n") && socket.read_buf(&mut received).await? > 0 {}
            received.clear();
        }
        Ok(Wire { socket, transport, received })
    }

    /// Each of the `lines` is under 126 bytes.
    pub async fn send(&mut self, lines: &str) -> io::Result<()> {
        if self.transport != Transport::WebSocket {
            return self.socket.write_all(lines.as_bytes()).await;
        }
        let mut frames = Vec::new();
        for line in lines.lines() {
            frames.extend([TEXT_FRAME, MASKED | line.len() as u8, 0, 0, 0, 0]);
            frames.extend(line.as_bytes());
        }
        self.socket.write_all(&frames).await
    }

    /// All the messages that have come, a line each.
    pub async fn receive(&mut self) -> io::Result<String> {
        while self.socket.read_buf(&mut self.received).await? > 0 {
            let lines = match self.transport {
                Transport::Tcp | Transport::Tls => {
                    self.received.ends_with(b"\n").then(|| self.received.clone())
                }
                Transport::WebSocket => lines_in(&self.received),
            };
            if let Some(lines) = lines {
                self.received.clear();
                return String::from_utf8(lines).map_err(io::Error::other);
            }
        }
        Err(io::ErrorKind::UnexpectedEof.into())
    }
}

/// Gives `None` if the last frame has not all come.
fn lines_in(mut frames: &[u8]) -> Option<Vec<u8>> {
    let mut lines = Vec::with_capacity(frames.len());
    while !frames.is_empty() {
        let (length, rest) = match frames {
            [_, LONGER, high, low, rest @ ..] => (u16::from_be_bytes([*high, *low]), rest),
            [_, length @ ..LONGER, rest @ ..] => (u16::from(*length), rest),
            _ => return None,
        };
        let (line, later) = rest.split_at_checked(length.into())?;
        lines.extend(line);
        lines.push(b'\n');
        frames = later;
    }
    Some(lines)
}
