use std::io;

use futures_util::StreamExt;
use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt};
use tokio::net::{TcpStream, ToSocketAddrs};
use tokio_util::codec::FramedRead;

use crate::client::ClientMessage;
use crate::codec::{LineCodec, to_line};
use crate::server::ServerMessage;

/// Above a server's longest line, which is a tournament with the most entrants and rounds.
const MAX_SERVER_LINE: usize = 16 << 20;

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
        let stream = self.lines.get_mut();
        stream.write_all(to_line(message).as_bytes()).await?;
        stream.flush().await
    }

    /// The next message. It is cancel safe.
    ///
    /// Fails with `UnexpectedEof` once the server has closed, and with `InvalidData` for a line that is no message.
    pub async fn receive(&mut self) -> io::Result<ServerMessage> {
        Ok(serde_json::from_str(&self.receive_line().await?)?)
    }

    /// The next line as it came, without its ending. It is cancel safe.
    #[doc(hidden)]
    pub async fn receive_line(&mut self) -> io::Result<String> {
        let Some(read) = self.lines.next().await else {
            return Err(io::ErrorKind::UnexpectedEof.into());
        };
        let line = read?.map_err(|too_long| io::Error::new(io::ErrorKind::InvalidData, too_long))?;
        String::from_utf8(line.to_vec()).map_err(|error| io::Error::new(io::ErrorKind::InvalidData, error))
    }
}
