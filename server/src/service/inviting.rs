//! Making the invitation at a start. It is the same word as last time, if it can be.

use std::io;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};

use batalha_words::{InvitationText, Sentence};
use tokio::sync::watch;

use crate::error::ServerError;
use crate::host::invitation::{Invitation, Relay};
use crate::host::lan;
use crate::net::invited::{self, Entrance};
use crate::secret;
use crate::store::{KeptInvitation, Store};

/// Also gives what to tell the host. `listening` is where the server takes TCP.
pub fn prepare(
    relay: &Relay,
    listening: SocketAddr,
    store: &mut Store,
) -> Result<(Entrance, Option<Sentence>), ServerError> {
    let mut kept = match store.invitation()? {
        Some(kept) => kept,
        None => KeptInvitation {
            private_key: secret::generate_bytes().map_err(io::Error::other)?,
            secret: secret::generate_bytes().map_err(io::Error::other)?,
            port: None,
        },
    };
    let key = invited::public_key(&kept.private_key).map_err(ServerError::Usage)?;
    let port = free_port(kept.port.unwrap_or(listening.port())).or_else(|_| free_port(0))?;
    let last_port = kept.port.replace(port);
    if last_port != kept.port {
        store.keep_invitation(&kept);
        store.commit()?;
    }
    let is_off = *relay == Relay::Off;
    let notice = last_port.filter(|&last| is_off && last != port).map(InvitationText::PortChanged);
    let addresses = if is_off { own_addresses(listening, port) } else { Vec::new() };
    let invitation =
        watch::Sender::new(Invitation { key, secret: kept.secret, relay: relay.clone(), addresses });
    let entrance =
        Entrance { private_key: kept.private_key, port, invitation, lacks_relay: watch::Sender::new(false) };
    Ok((entrance, notice.map(Sentence::of)))
}

/// iroh opens its own socket, and only once the server's thread runs.
fn free_port(wanted: u16) -> io::Result<u16> {
    Ok(UdpSocket::bind((Ipv4Addr::UNSPECIFIED, wanted))?.local_addr()?.port())
}

/// The likeliest first, since not all may fit. One that the host has named with `--bind` is the likeliest.
fn own_addresses(listening: SocketAddr, port: u16) -> Vec<SocketAddr> {
    let mut addresses = lan::own_addresses((Ipv6Addr::UNSPECIFIED, port).into());
    addresses.sort_by_key(|address| address.ip() != listening.ip());
    if addresses.is_empty() { vec![(Ipv4Addr::LOCALHOST, port).into()] } else { addresses }
}
