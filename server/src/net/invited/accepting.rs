//! The server's end. The hub hears of a connection only once it has shown the secret.

use std::collections::VecDeque;
use std::future::pending;
use std::sync::Arc;
use std::time::Duration;

use iroh::endpoint::{Connection, Incoming, RecvStream, SendStream};
use iroh::{Endpoint, SecretKey};
use sha2::{Digest, Sha256};
use tokio::sync::watch;
use tokio::task::{AbortHandle, JoinSet};
use tokio::time::{sleep, timeout};

use super::endpoint::{self, ALPN, WRONG_SECRET};
use super::entrance::Entrance;
use crate::error::ServerError;
use crate::host::invitation::{Invitation, Relay, Secret};
use crate::hub::{Input, Origin};
use crate::net::capacity::Capacity;
use crate::net::closing::close_gently;
use crate::net::fair::Fair;
use crate::net::link::Link;
use crate::net::port::Port;
use crate::net::{outbox, tls};
use crate::service::report::{Report, Reporter};

/// Past this, the stranger who came first makes way for the next.
const MOST_HANDSHAKES: usize = 128;
const HANDSHAKE_TIME: Duration = Duration::from_secs(10);
/// How long the relay may be out of reach before the host is told.
const RELAY_PATIENCE: Duration = Duration::from_secs(8);
const RELAY_CHECK: Duration = Duration::from_secs(1);
const GOODBYE_TIME: Duration = Duration::from_millis(500);

type Guest = (Connection, SendStream, RecvStream);

/// Gives each connection a task until the hub is gone, then waits for those tasks.
pub async fn accept(
    entrance: Entrance,
    capacity: Capacity,
    hub: Reporter,
    port: Arc<Port>,
) -> Result<(), ServerError> {
    let (relay, key) =
        (entrance.invitation.borrow().relay.clone(), SecretKey::from_bytes(&entrance.private_key));
    let endpoint = endpoint::open(&relay, key, entrance.port).await.map_err(ServerError::Usage)?;
    endpoint.set_alpns(vec![ALPN.to_vec()]);
    let watching =
        (relay != Relay::Off).then(|| tokio::spawn(watch_relay(endpoint.clone(), entrance.lacks_relay)));
    let (mut handshakes, mut connections) = (JoinSet::new(), JoinSet::new());
    let mut strangers = VecDeque::<AbortHandle>::new();
    loop {
        tokio::select! {
            biased;
            () = hub.closed() => break,
            Some(_) = connections.join_next() => {}
            Some(outcome) = handshakes.join_next() => {
                if let Ok(Ok(Some(guest))) = outcome {
                    connections.spawn(serve(guest, hub.clone(), port.clone()));
                }
            }
            Some(incoming) = endpoint.accept(), if connections.len() < capacity.sockets() => {
                strangers.retain(|stranger| !stranger.is_finished());
                if strangers.len() >= MOST_HANDSHAKES {
                    strangers.pop_front().inspect(AbortHandle::abort);
                }
                let handshake = check_secret(incoming, entrance.invitation.subscribe());
                strangers.push_back(handshakes.spawn(timeout(HANDSHAKE_TIME, handshake)));
            }
        }
    }
    drop(handshakes);
    watching.inspect(|task| task.abort());
    while connections.join_next().await.is_some() {}
    let _ = timeout(GOODBYE_TIME, endpoint.close()).await;
    Ok(())
}

async fn check_secret(incoming: Incoming, invitation: watch::Receiver<Invitation>) -> Option<Guest> {
    let connection = incoming.await.ok()?;
    let (writer, mut reader) = connection.accept_bi().await.ok()?;
    let mut given = Secret::default();
    reader.read_exact(&mut given).await.ok()?;
    // Digests are compared, so that the time taken tells nothing of the secret.
    if Sha256::digest(given) != Sha256::digest(invitation.borrow().secret) {
        tracing::debug!("somebody came with an invitation that is not this server's");
        connection.close(WRONG_SECRET, b"");
        return None;
    }
    Some((connection, writer, reader))
}

async fn serve((connection, writer, reader): Guest, hub: Reporter, port: Arc<Port>) {
    let (peer, key) = (port.next_peer(), connection.remote_id());
    let from = Origin::Invited(key.as_bytes().first_chunk().copied().map_or(0, u64::from_be_bytes));
    tracing::debug!(peer = peer.0, %from, "connected");
    let (outbox, backlog) = outbox::open(|_| 0);
    let mut link = Link::open(peer, from, port.requires_tls, hub.clone(), outbox);
    let following = async {
        endpoint::follow_route(&connection, |route| {
            drop(hub.send(Report::Input(peer, Input::Routed(route))))
        })
        .await;
        // Lines that came before the end may still be unread.
        pending().await
    };
    let ending = tokio::select! {
        ending = tls::carry_lines(tokio::io::join(Fair::new(reader), writer), &port, &mut link, &backlog) => ending,
        never = following => never,
    };
    link.closed();
    // No page is served this way.
    if let Some((Ok(()), reader, writer)) = ending {
        close_gently(tokio::io::join(reader, writer)).await;
    }
}

async fn watch_relay(endpoint: Endpoint, lacks_relay: watch::Sender<bool>) {
    loop {
        let is_lacking = timeout(RELAY_PATIENCE, endpoint.online()).await.is_err();
        lacks_relay.send_if_modified(|was_lacking| std::mem::replace(was_lacking, is_lacking) != is_lacking);
        sleep(RELAY_CHECK).await;
    }
}
