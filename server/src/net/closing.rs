use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt};

use super::outbox::LINGER;

/// Closing a socket with unread input resets it, which can destroy the error that says why. So this reads on
/// until the peer closes too.
pub async fn close_gently(mut stream: impl AsyncRead + AsyncWrite + Unpin) {
    let close = async {
        stream.shutdown().await?;
        tokio::io::copy(&mut stream, &mut tokio::io::sink()).await
    };
    // Boxed, so that every connection does not carry room for it all its life.
    let _ = Box::pin(tokio::time::timeout(LINGER, close)).await;
}
