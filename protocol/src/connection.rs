use std::io;

use futures_util::StreamExt;
use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt};
use tokio::net::{TcpStream, ToSocketAddrs};
use tokio_util::codec::FramedRead;

use crate::client::ClientMessage;
use crate::codec::{LineCodec, to_line};
use crate::server::ServerMessage;
use crate::tls::{self, Transport};

/// Above a server's longest line, which is a tournament with the most entrants and rounds.
const MAX_SERVER_LINE: usize = 16 << 20;

/// A client's connection to a server, over TCP, TLS or any other stream.
#[derive(Debug)]
pub struct Connection<Stream = TcpStream> {
    lines: FramedRead<Stream, LineCodec>,
}

impl Connection {
    /// Connects. It waits as long as the system does, so wrap it in a timeout where a person is waiting.
    pub async fn open(address: impl ToSocketAddrs) -> io::Result<Connection> {
        Ok(Connection::over(open_socket(address).await?))
    }

    /// Connects with TLS, to the server whose key has this `fingerprint`. Its first 16 digits or more will do.
    ///
    /// The host can tell you the fingerprint, and so can [`About`](crate::About) if you trust the network once.
    /// Fails with `InvalidInput` if that is no fingerprint, and with `PermissionDenied` if the server has another key.
    pub async fn open_tls(
        address: impl ToSocketAddrs,
        fingerprint: &str,
    ) -> io::Result<Connection<Box<dyn Transport>>> {
        let prefix = tls::parse_prefix(fingerprint).ok_or_else(|| {
            io::Error::new(io::ErrorKind::InvalidInput, "a fingerprint is 16 to 64 hexadecimal digits")
        })?;
        let (stream, shown) = tls::shake_hands(open_socket(address).await?).await?;
        if !shown.fingerprint.starts_with(&prefix) {
            let cause = format!("the server's key has the fingerprint {}, not {prefix}", shown.fingerprint);
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, cause));
        }
        Ok(Connection::over(stream))
    }
}

async fn open_socket(address: impl ToSocketAddrs) -> io::Result<TcpStream> {
    let socket = TcpStream::connect(address).await?;
    socket.set_nodelay(true)?;
    Ok(socket)
}

impl<Stream: AsyncRead + AsyncWrite + Unpin> Connection<Stream> {
    /// Speaks the protocol over a stream that is already open.
    ///
    /// ```
    /// use batalha_protocol::{ClientMessage, Connection, ServerMessage};
    /// use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
    ///
    /// # #[tokio::main(flavor = "current_thread")]
    /// # async fn main() -> std::io::Result<()> {
    /// let (client_end, server_end) = tokio::io::duplex(64);
    /// let mut connection = Connection::over(client_end);
    /// let mut server = BufReader::new(server_end);
    ///
    /// connection.send(&ClientMessage::Ping).await?;
    /// let mut line = String::new();
    /// server.read_line(&mut line).await?;
    /// assert_eq!(line, "{\"type\":\"ping\"}\n");
    ///
    /// server.write_all(b"{\"type\":\"pong\"}\n").await?;
    /// assert_eq!(connection.receive().await?, ServerMessage::Pong);
    ///
    /// drop(server);
    /// assert_eq!(connection.receive().await.unwrap_err().kind(), std::io::ErrorKind::UnexpectedEof);
    /// # Ok(())
    /// # }
    /// ```
    pub fn over(stream: Stream) -> Connection<Stream> {
        Connection { lines: FramedRead::new(stream, LineCodec::new(MAX_SERVER_LINE)) }
    }

    /// Sends one message.
    pub async fn send(&mut self, message: &ClientMessage) -> io::Result<()> {
        self.write(to_line(message)).await
    }

    /// Sends any text as one line, whether or not it is a message.
    pub async fn send_line(&mut self, text: &str) -> io::Result<()> {
        self.write(format!("{text}\n")).await
    }

    /// Closes the sending side. The server still answers all that it was sent.
    pub async fn stop_sending(&mut self) -> io::Result<()> {
        self.lines.get_mut().shutdown().await
    }

    async fn write(&mut self, line: String) -> io::Result<()> {
        let stream = self.lines.get_mut();
        stream.write_all(line.as_bytes()).await?;
        stream.flush().await
    }

    /// The next message. It is cancel safe.
    ///
    /// Fails with `UnexpectedEof` once the server has closed, and with `InvalidData` for a line that is no message.
    pub async fn receive(&mut self) -> io::Result<ServerMessage> {
        Ok(serde_json::from_str(&self.receive_line().await?)?)
    }

    /// The next line as it came, without its ending. It is cancel safe.
    pub async fn receive_line(&mut self) -> io::Result<String> {
        let read = loop {
            match self.lines.next().await.ok_or(io::ErrorKind::UnexpectedEof)? {
                Ok(Ok(line)) if line.trim_ascii().is_empty() => {}
                read => break read,
            }
        };
        let read = read.map_err(|error| match error.kind() {
            // TLS says this of bytes that were spoilt on the way, which is no fault of the server's.
            io::ErrorKind::InvalidData => io::Error::new(io::ErrorKind::ConnectionAborted, error),
            _ => error,
        });
        let line = read?.map_err(|too_long| io::Error::new(io::ErrorKind::InvalidData, too_long))?;
        String::from_utf8(line.to_vec()).map_err(|error| io::Error::new(io::ErrorKind::InvalidData, error))
    }
}
