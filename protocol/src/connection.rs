use std::io;

use futures_util::StreamExt;
use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt};
use tokio::net::{TcpStream, ToSocketAddrs};
use tokio_util::codec::FramedRead;

use crate::{ClientMessage, LineCodec, ServerMessage, to_line};

/// Far above a server's longest line, which is a request with the largest roster.
const MAX_SERVER_LINE: usize = 1 << 20;

/// A client's connection to a server, over TCP or any other stream.
#[derive(Debug)]
pub struct Connection<Stream = TcpStream> {
    lines: FramedRead<Stream, LineCodec>,
}

impl Connection {
    /// Connects. It waits as long as the system does, so wrap it in a timeout where a person is waiting.
    pub async fn open(address: impl ToSocketAddrs) -> io::Result<Connection> {
        let socket = TcpStream::connect(address).await?;
        socket.set_nodelay(true)?;
        Ok(Connection::over(socket))
    }
}

impl<Stream: AsyncRead + AsyncWrite + Unpin> Connection<Stream> {
    /// Speaks the protocol over a stream that is already open.
    pub fn over(stream: Stream) -> Connection<Stream> {
        Connection { lines: FramedRead::new(stream, LineCodec::new(MAX_SERVER_LINE)) }
    }

    /// Sends one message.
    pub async fn send(&mut self, message: &ClientMessage) -> io::Result<()> {
        let stream = self.lines.get_mut();
        stream.write_all(to_line(message).as_bytes()).await?;
        stream.flush().await
    }

    /// The next message. It is cancel safe.
    ///
    /// Fails with `UnexpectedEof` once the server has closed, and with `InvalidData` for a line that is no message.
    pub async fn receive(&mut self) -> io::Result<ServerMessage> {
        let line = self.lines.next().await.ok_or(io::ErrorKind::UnexpectedEof)??;
        let line = line.map_err(|error| io::Error::new(io::ErrorKind::InvalidData, error))?;
        Ok(serde_json::from_slice(&line)?)
    }
}
