//! iroh's endpoint, as both ends set it up.

use std::fmt::Display;
use std::net::{Ipv4Addr, Ipv6Addr};
use std::sync::Arc;
use std::time::Duration;

use batalha_protocol::invitation::Route;
use batalha_words::{InvitationText, Sentence};
use futures_util::StreamExt;
use iroh::dns::DnsResolver;
use iroh::endpoint::{BindOpts, Connection, QuicTransportConfig, VarInt, presets};
use iroh::tls::CaTlsConfig;
use iroh::{Endpoint, NetReportConfig, RelayMode, RelayUrl, SecretKey, Watcher};

use crate::host::invitation::Relay;

pub const ALPN: &[u8] = b"batalha/1";
/// The code with which the server closes a connection that has the wrong secret.
pub const WRONG_SECRET: VarInt = VarInt::from_u32(1);

/// A path that has gone silent gives way to another before a screen would give the connection up.
const PATH_PATIENCE: Duration = Duration::from_secs(3);
const PATH_PING: Duration = Duration::from_secs(1);
const CONNECTION_PATIENCE_MS: u32 = 10_000;
/// As much as the system holds for a peer on TCP.
const WINDOW: u32 = 64 * 1024;

pub fn public_key(private_key: &[u8; 32]) -> Result<[u8; 32], Sentence> {
    Ok(*SecretKey::from_bytes(private_key).public().as_bytes())
}

pub fn urls_of(relay: &Relay) -> Result<Vec<RelayUrl>, Sentence> {
    Ok(match relay {
        Relay::Public => RelayMode::Default.relay_map().urls(),
        Relay::Own(url) => vec![url.parse().map_err(|_| InvitationText::NotARelay)?],
        Relay::Off => Vec::new(),
    })
}

/// It publishes nothing and looks nobody up, so it speaks only to the relay and to the other end.
pub async fn open(relay: &Relay, key: SecretKey, port: u16) -> Result<Endpoint, Sentence> {
    let mut probes = NetReportConfig::default();
    probes.captive_portal_check = false;
    let relays = if *relay == Relay::Off { RelayMode::Disabled } else { RelayMode::custom(urls_of(relay)?) };
    let builder = Endpoint::builder(presets::Minimal)
        .secret_key(key)
        .relay_mode(relays)
        .ca_tls_config(authorities_for(relay))
        // Left to itself, it would also ask public name servers.
        .dns_resolver(DnsResolver::builder().with_system_defaults().disable_fallback().build())
        .net_report_config(probes)
        .transport_config(limits())
        .bind_addr((Ipv4Addr::UNSPECIFIED, port))
        .and_then(|builder| {
            builder.bind_addr_with_opts(
                (Ipv6Addr::UNSPECIFIED, port),
                BindOpts::default().set_is_required(false),
            )
        });
    Box::pin(builder.map_err(cannot_open)?.bind()).await.map_err(cannot_open)
}

pub fn has_relay(endpoint: &Endpoint) -> bool {
    endpoint.home_relay_status().get().iter().any(|relay| relay.is_connected())
}

/// Tells of the connection's route now, and whenever it may have changed, until the connection closes.
pub async fn follow_route(connection: &Connection, tell: impl Fn(Route)) {
    let mut changes = connection.paths_stream();
    while let Some(paths) = changes.next().await {
        if let Some(path) = paths.iter().find(|path| path.is_selected()) {
            tell(if path.is_relay() { Route::Relayed } else { Route::Direct });
        }
    }
}

/// A relay of one's own may have its certificate from an authority that only this system knows.
fn authorities_for(relay: &Relay) -> CaTlsConfig {
    match relay {
        Relay::Own(url) if url.to_ascii_lowercase().starts_with("https:") => {
            CaTlsConfig::custom_server_cert_verifier(Arc::new(|provider| {
                Ok(Arc::new(
                    rustls_platform_verifier::Verifier::new(provider).map_err(std::io::Error::other)?,
                ))
            }))
        }
        _ => CaTlsConfig::embedded(),
    }
}

fn limits() -> QuicTransportConfig {
    QuicTransportConfig::builder()
        .max_concurrent_bidi_streams(VarInt::from_u32(1))
        .max_concurrent_uni_streams(VarInt::from_u32(0))
        .datagram_receive_buffer_size(None)
        .stream_receive_window(WINDOW.into())
        .send_window(WINDOW.into())
        .max_idle_timeout(Some(VarInt::from_u32(CONNECTION_PATIENCE_MS).into()))
        .default_path_keep_alive_interval(PATH_PING)
        .default_path_max_idle_timeout(PATH_PATIENCE)
        .build()
}

fn cannot_open(cause: impl Display) -> Sentence {
    InvitationText::CannotOpenLink(&format!("{cause:#}")).into()
}
