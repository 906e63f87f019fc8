//! HTTP on the game's port. To the hub, such a connection is a newcomer that has yet to say `hello`, so it has a
//! newcomer's share of the room and a newcomer's time.

use std::convert::Infallible;
use std::sync::OnceLock;
use std::time::Duration;

use hyper::StatusCode;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::io::{AsyncRead, AsyncWrite};

use super::closing::close_gently;
use super::link::Link;
use super::outbox::Backlog;
use super::websocket;
use crate::service::report::Reporter;
use crate::web::{Caller, Site};

const MOST_HEADER_BYTES: usize = 16 * 1024;
/// For a request's headers to come, counted from the end of the last request.
const HEADER_TIME: Duration = Duration::from_secs(10);

/// Whether a connection's first line is of the form `METHOD target HTTP/1.x`.
pub fn is_request_line(line: &[u8]) -> bool {
    let words: Vec<&[u8]> = line.split(|&byte| byte == b' ').collect();
    let [method, _, version] = words[..] else { return false };
    !method.starts_with(b"{")
        && matches!(version.trim_ascii_end().strip_prefix(b"HTTP/1."), Some([b'0'..=b'9']))
}

pub async fn serve(
    mut reader: impl AsyncRead + Unpin,
    mut writer: impl AsyncWrite + Unpin + Send + 'static,
    site: &Site,
    link: &mut Link,
    backlog: &Backlog,
) {
    let talk = async {
        let stream = tokio::io::join(&mut reader, &mut writer);
        // Boxed, so that a WebSocket does not carry room for it.
        let Some((caller, unread)) = Box::pin(answer_requests(stream, link.caller, site, &link.hub)).await
        else {
            return Some(writer);
        };
        link.upgraded(caller);
        websocket::serve(&mut reader, writer, unread, link, backlog).await
    };
    let writer = tokio::select! {
        writer = talk => writer,
        () = backlog.out_of_time() => return,
    };
    link.closed();
    if let Some(writer) = writer {
        close_gently(tokio::io::join(reader, writer)).await;
    }
}

/// If the connection becomes a WebSocket, returns whose it is and what has been read of it. No
/// body is ever taken for messages.
async fn answer_requests(
    stream: impl AsyncRead + AsyncWrite + Unpin,
    from: Caller,
    site: &Site,
    hub: &Reporter,
) -> Option<(Caller, Vec<u8>)> {
    let upgraded = OnceLock::new();
    let service = service_fn(|request| {
        let (request, upgraded) = (request.map(drop), &upgraded);
        async move {
            let caller = from.behind(request.headers());
            let response = site.answer(&request, caller, hub).await;
            if let (StatusCode::SWITCHING_PROTOCOLS, Some(caller)) = (response.status(), caller) {
                // No wait here, or a crowd that comes at once would all hold hyper's buffers.
                let _ = upgraded.set(caller);
            } else {
                // Each request takes the peer's turn, as a message would.
                tokio::task::yield_now().await;
            }
            Ok::<_, Infallible>(response)
        }
    });
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(HEADER_TIME)
        .max_buf_size(MOST_HEADER_BYTES)
        .half_close(true)
        .serve_connection(TokioIo::new(stream), service);
    let rest = connection
        .without_shutdown()
        .await
        .inspect_err(|error| tracing::debug!(%error, "HTTP ended"))
        .ok()?;
    Some((*upgraded.get()?, rest.read_buf.to_vec()))
}

#[cfg(test)]
mod tests {
    use tokio::io::AsyncWriteExt;
    use tokio::time::Instant;

    use super::*;
    use crate::hub::Origin;
    use crate::net::Port;

    #[tokio::test(start_paused = true)]
    async fn headers_that_never_end_and_a_connection_left_idle_are_given_up() {
        let (site, hub) = (Port::for_a_test().site, tokio::sync::mpsc::unbounded_channel().0);
        let from = Caller { origin: Origin::Invited(1), is_encrypted: false, is_proxy: false };
        for sent in ["GET / HTTP/1.1\r\nHost: local", "HEAD / HTTP/1.1\r\nHost: localhost\r\n\r\n"] {
            let ((mut browser, server), start) = (tokio::io::duplex(4096), Instant::now());
            browser.write_all(sent.as_bytes()).await.unwrap();
            assert!(answer_requests(server, from, &site, &hub).await.is_none());
            assert_eq!(start.elapsed(), HEADER_TIME);
        }
    }
}
