//! Reading lines from a stream, plain or encrypted, and what comes after them.

use std::io::{self, Cursor};

use batalha_protocol::{LineCodec, MAX_CLIENT_LINE};
use futures_util::StreamExt;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite};
use tokio_util::codec::FramedRead;

use super::closing::close_gently;
use super::http;
use super::link::Link;
use super::outbox::Backlog;
use crate::web::Site;

/// Holds a few usual lines; the buffer grows for a long one.
const READ_BUFFER: usize = 128;

/// Why the lines stopped early.
pub enum Interruption {
    Failed(io::Error),
    /// The first line was an HTTP request. This holds all that has been read of it.
    Http(Vec<u8>),
}

/// Passes lines on until the peer stops sending.
pub async fn read(
    reader: impl AsyncRead + Unpin,
    link: &mut Link,
    backlog: &Backlog,
) -> Result<(), Interruption> {
    let mut lines = FramedRead::with_capacity(reader, LineCodec::new(MAX_CLIENT_LINE), READ_BUFFER);
    while let Some(read) = lines.next().await {
        let line = match read {
            // TLS says this of a peer that stops sending with no goodbye, who may still want its replies.
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => break,
            read => read.map_err(Interruption::Failed)?,
        };
        match line.as_deref() {
            Ok(first) if !link.has_spoken() && http::is_request_line(first) => {
                return Err(Interruption::Http([first, b"\r\n", lines.read_buffer()].concat()));
            }
            line => link.received(line, backlog).await,
        }
    }
    // The reply to its last line may have to wait for another thread.
    link.until_answered().await;
    link.closed();
    Ok(())
}

/// Closes a connection whose lines have ended, or serves it as HTTP.
pub async fn conclude(
    outcome: Result<(), Interruption>,
    reader: impl AsyncRead + Unpin + Send + 'static,
    writer: impl AsyncWrite + Unpin + Send + 'static,
    site: &Site,
    link: &mut Link,
    backlog: &Backlog,
) {
    match outcome {
        // A peer that has said nothing is not waited for, so that silent ones cannot use up the sockets.
        Ok(()) if !link.has_spoken() => {}
        Ok(()) => close_gently(tokio::io::join(reader, writer)).await,
        Err(Interruption::Http(start)) => {
            // Boxed, so that a connection of lines does not carry room for it.
            Box::pin(http::serve(Cursor::new(start).chain(reader), writer, site, link, backlog)).await;
        }
        Err(Interruption::Failed(error)) => link.lost(&error),
    }
}
