//! Taking connections.

use std::io;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::time::Duration;

use socket2::{Domain, SockRef, Socket, TcpKeepalive, Type};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::mpsc;
use tokio::task::JoinSet;

use super::link::Link;
use super::tcp;
use crate::hub::PeerId;
use crate::report::Report;

/// How many connections may wait to be accepted. The usual 128 would turn players away when all come at once.
const ACCEPT_QUEUE: i32 = 8192;
/// Out of descriptors, `accept` fails at once, over and over.
const PAUSE_AFTER_ERROR: Duration = Duration::from_millis(100);
/// Descriptors that players don't get: they are for the database, and for telling others that the server is full.
const SPARE_FILES: u64 = 48;
const MAX_REFUSING: usize = 16;
const KEEPALIVE: TcpKeepalive =
    TcpKeepalive::new().with_time(Duration::from_secs(20)).with_interval(Duration::from_secs(5));

pub fn bind(address: SocketAddr) -> io::Result<std::net::TcpListener> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    // Lets a restarted server have its port back. On Windows it would let two servers share one.
    socket.set_reuse_address(cfg!(unix))?;
    if address.is_ipv6() {
        socket.set_only_v6(false)?;
    }
    socket.bind(&address.into())?;
    socket.listen(ACCEPT_QUEUE)?;
    socket.set_nonblocking(true)?;
    Ok(socket.into())
}

/// Listens on IPv6 and IPv4 together, or on IPv4 alone where there is no IPv6.
pub fn bind_everywhere(port: u16) -> io::Result<std::net::TcpListener> {
    bind((Ipv6Addr::UNSPECIFIED, port).into()).or_else(|error| match error.kind() {
        io::ErrorKind::AddrInUse => Err(error),
        _ => bind((Ipv4Addr::UNSPECIFIED, port).into()),
    })
}

/// How many connections to allow: `wanted`, or as many as the limit on open files can be raised to.
pub fn capacity(wanted: usize) -> usize {
    let files =
        rlimit::increase_nofile_limit((wanted as u64).saturating_add(SPARE_FILES)).unwrap_or(u64::MAX);
    let allowed = usize::try_from(files.saturating_sub(SPARE_FILES)).unwrap_or(usize::MAX).max(2);
    if allowed < wanted {
        tracing::info!("the limit on open files allows {allowed} connections; `ulimit -n` raises it");
    }
    wanted.min(allowed)
}

/// Gives each connection a task until the hub is gone, then waits for those tasks.
pub async fn accept(listener: TcpListener, capacity: usize, hub: mpsc::Sender<Report>) {
    let mut connections = JoinSet::new();
    let mut refusing = JoinSet::new();
    let mut peer = PeerId::default();
    loop {
        tokio::select! {
            biased;
            () = hub.closed() => break,
            Some(_) = connections.join_next() => {}
            Some(_) = refusing.join_next() => {}
            accepted = listener.accept() => match accepted {
                Ok((socket, address)) if connections.len() >= capacity => {
                    tracing::debug!(%address, "refused: the server is full");
                    // In a flood, the rest get their line and an abrupt close.
                    if tcp::say_full(&socket).is_ok() && refusing.len() < MAX_REFUSING {
                        refusing.spawn(tcp::close_refused(socket));
                    }
                }
                Ok((socket, address)) => {
                    peer = peer.next();
                    tracing::debug!(?peer, %address, "connected");
                    if let Err(error) = tune(&socket) {
                        tracing::debug!(%error, "cannot tune a socket");
                    }
                    connections.spawn(tcp::serve(socket, Link { peer, hub: hub.clone() }));
                }
                Err(error) => {
                    tracing::warn!(%error, "cannot accept a connection");
                    tokio::time::sleep(PAUSE_AFTER_ERROR).await;
                }
            },
        }
    }
    drop(listener);
    while connections.join_next().await.is_some() {}
}

fn tune(socket: &TcpStream) -> io::Result<()> {
    socket.set_nodelay(true)?;
    // Keepalive does not run while sent data waits to be acknowledged, and Linux would retry that for 15 minutes.
    #[cfg(target_os = "linux")]
    SockRef::from(socket).set_tcp_user_timeout(Some(Duration::from_secs(40)))?;
    SockRef::from(socket).set_tcp_keepalive(&KEEPALIVE)
}
