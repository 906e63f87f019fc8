//! The friend's end.

use std::time::Duration;

use batalha_protocol::invitation::Route;
use batalha_protocol::tls;
use batalha_words::{InvitationText, Sentence};
use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use iroh::endpoint::{Connection, ConnectionError};
use iroh::{Endpoint, EndpointAddr, PublicKey, SecretKey, TransportAddr};
use tokio::sync::Mutex;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep_until, timeout};

use super::endpoint::{self, ALPN, WRONG_SECRET};
use super::outcome::{DialError, Dialled};
use crate::host::invitation::{Invitation, Relay};

/// Long enough to find the relay on a slow network, and so to say whose fault a silence is.
const PATIENCE: Duration = Duration::from_secs(10);
/// An unanswered call is repeated ever more rarely, and would be slow to notice that the host is back.
const REDIAL: Duration = Duration::from_secs(1);

/// They last as long as the program, so that a reconnection finds the relay and the host's addresses known.
static ENDPOINTS: Mutex<Vec<(Relay, Endpoint)>> = Mutex::const_new(Vec::new());

type Listener = Box<dyn Fn(Option<Route>) + Send + Sync>;

/// Call it always on the same runtime. `tell` hears of each route. It gets `None` once the connection is lost, or the
/// stream has been dropped and the server has had all that was written to it.
///
/// It is boxed, so that iroh's code is compiled here and not again in the caller's crate.
pub fn dial(invitation: Invitation, tell: Listener) -> BoxFuture<'static, Result<Dialled, DialError>> {
    let dialling = async move {
        let server = address_in(&invitation).map_err(DialError::Failed)?;
        let endpoint = endpoint_for(&invitation.relay).await.map_err(DialError::Failed)?;
        let attempt = async {
            let connection = connect(&endpoint, server).await;
            match (come_in(&connection, &invitation, tell).await, connection.close_reason()) {
                (None, Some(ConnectionError::ApplicationClosed(close)))
                    if close.error_code == WRONG_SECRET =>
                {
                    Some(Err(DialError::Void))
                }
                (dialled, _) => dialled.map(Ok),
            }
        };
        timeout(PATIENCE, attempt).await.ok().flatten().unwrap_or_else(|| {
            Err(DialError::Failed(Sentence::of(match invitation.relay {
                Relay::Off => InvitationText::HostIsOutOfReach,
                _ if endpoint::has_relay(&endpoint) => InvitationText::HostIsAway,
                _ => InvitationText::NoRelayForFriend,
            })))
        })
    };
    dialling.boxed()
}

/// Of several relays, the server is at one, so each is tried.
fn address_in(invitation: &Invitation) -> Result<EndpointAddr, Sentence> {
    let key = PublicKey::from_bytes(&invitation.key).map_err(|_| InvitationText::BrokenInvitation)?;
    let relays = endpoint::urls_of(&invitation.relay)?.into_iter().map(TransportAddr::Relay);
    Ok(EndpointAddr::from_parts(
        key,
        relays.chain(invitation.addresses.iter().copied().map(TransportAddr::Ip)),
    ))
}

async fn endpoint_for(relay: &Relay) -> Result<Endpoint, Sentence> {
    let mut endpoints = ENDPOINTS.lock().await;
    if let Some((_, endpoint)) = endpoints.iter().find(|(other, _)| other == relay) {
        return Ok(endpoint.clone());
    }
    let endpoint = endpoint::open(relay, SecretKey::generate(), 0).await?;
    endpoints.push((relay.clone(), endpoint.clone()));
    Ok(endpoint)
}

/// Keeps trying until the holder of the server's key answers.
async fn connect(endpoint: &Endpoint, server: EndpointAddr) -> Connection {
    let mut calls = JoinSet::new();
    loop {
        let (endpoint, server, next_at) = (endpoint.clone(), server.clone(), Instant::now() + REDIAL);
        calls.spawn(async move { endpoint.connect(server, ALPN).await });
        loop {
            tokio::select! {
                Some(call) = calls.join_next() => if let Ok(Ok(connection)) = call {
                    return connection;
                },
                () = sleep_until(next_at) => break,
            }
        }
    }
}

async fn come_in(connection: &Connection, invitation: &Invitation, tell: Listener) -> Option<Dialled> {
    let (mut writer, reader) = connection.open_bi().await.ok()?;
    writer.write_all(&invitation.secret).await.ok()?;
    let (connection, all_delivered) = (connection.clone(), writer.stopped());
    // This also keeps the connection open for the last lines, as the system does for a socket.
    tokio::spawn(async move {
        tokio::select! {
            () = endpoint::follow_route(&connection, |route| tell(Some(route))) => {}
            _ = all_delivered => {}
        }
        tell(None);
    });
    tls::shake_hands(tokio::io::join(reader, writer)).await.ok()
}
