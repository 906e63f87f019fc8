//! Taking connections.

use std::io;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use socket2::{Domain, SockRef, Socket, TcpKeepalive, Type};
use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinSet;

use super::port::Port;
use super::tcp;
use crate::net::capacity::Capacity;
use crate::service::report::Reporter;

/// How many connections may wait to be accepted. The usual 128 would turn players away when all come at once.
const ACCEPT_QUEUE: i32 = 8192;
/// Out of descriptors, `accept` fails at once, over and over.
const PAUSE_AFTER_ERROR: Duration = Duration::from_millis(100);
/// Left to itself, the system would hold megabytes for each peer that does not read.
const SEND_BUFFER: usize = 64 * 1024;
/// The system copies what waits for each peer, where a backlog shares it. So only this much waits there unsent.
#[cfg(target_os = "linux")]
const MOST_UNSENT: u32 = 16 * 1024;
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

/// Gives each connection a task until the hub is gone, then waits for those tasks.
pub async fn accept(listener: TcpListener, capacity: Capacity, hub: Reporter, port: Arc<Port>) {
    let mut connections = JoinSet::new();
    loop {
        tokio::select! {
            biased;
            () = hub.closed() => break,
            Some(_) = connections.join_next() => {}
            // The hub sends newcomers away before this limit, so a socket is soon free again.
            accepted = listener.accept(), if connections.len() < capacity.sockets() => match accepted {
                Ok((socket, address)) => {
                    let peer = port.next_peer();
                    tracing::debug!(peer = peer.0, %address, "connected");
                    if let Err(error) = tune(&socket) {
                        tracing::debug!(%error, "cannot tune a socket");
                    }
                    connections.spawn(tcp::serve(socket, peer, address.ip().to_canonical(), hub.clone(), port.clone()));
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
    SockRef::from(socket).set_send_buffer_size(SEND_BUFFER)?;
    #[cfg(target_os = "linux")]
    SockRef::from(socket).set_tcp_notsent_lowat(MOST_UNSENT)?;
    // Keepalive does not run while sent data waits to be acknowledged, and Linux would retry that for 15 minutes.
    #[cfg(target_os = "linux")]
    SockRef::from(socket).set_tcp_user_timeout(Some(Duration::from_secs(40)))?;
    SockRef::from(socket).set_tcp_keepalive(&KEEPALIVE)
}
