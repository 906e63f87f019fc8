//! Finding servers on the local network, by mDNS.
//!
//! A daemon joins multicast groups on every interface as soon as it exists, so one is made only on request.

use std::net::{IpAddr, SocketAddr, SocketAddrV6};
use std::time::Duration;

use batalha_protocol::Name;
use mdns_sd::{Receiver, ResolvedService, ScopedIp, ServiceDaemon, ServiceEvent, ServiceInfo};

const SERVICE: &str = "_batalha._tcp.local.";
/// The property that holds the name to show, which is that of the host's machine.
const MACHINE: &str = "machine";
const GOODBYE_TIME: Duration = Duration::from_millis(500);

/// The addresses at which other machines can reach a server that listens everywhere, IPv4 first.
pub fn own_addresses(listening: SocketAddr) -> Vec<SocketAddr> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    // An IPv6 link-local address needs the guest's own interface after it, so it is no use to read out.
    let usable = |ip: &IpAddr| match ip {
        IpAddr::V4(ip) => !ip.is_loopback(),
        IpAddr::V6(ip) => listening.is_ipv6() && !ip.is_loopback() && !ip.is_unicast_link_local(),
    };
    let mut addresses: Vec<SocketAddr> = interfaces
        .iter()
        .map(|interface| interface.ip())
        .filter(usable)
        .map(|ip| (ip, listening.port()).into())
        .collect();
    addresses.sort_by_key(SocketAddr::is_ipv6);
    addresses
}

/// Announces a server until it is dropped.
pub(crate) struct Announcement {
    daemon: ServiceDaemon,
    full_name: String,
}

impl Announcement {
    /// A failure is only logged: players can still type the address.
    pub fn start(listening: SocketAddr) -> Option<Announcement> {
        let announce = || -> mdns_sd::Result<Announcement> {
            let machine = gethostname::gethostname();
            // Classroom machines are often clones with one name.
            let unique = format!("batalha-{:08x}", rand::random::<u32>());
            let properties = [(MACHINE, Name::sanitized(&machine.to_string_lossy()))];
            let service = ServiceInfo::new(
                SERVICE,
                &unique,
                &format!("{unique}.local."),
                (),
                listening.port(),
                &properties[..],
            )?;
            let announcement =
                Announcement { daemon: ServiceDaemon::new()?, full_name: service.get_fullname().to_owned() };
            announcement.daemon.register(service.enable_addr_auto())?;
            Ok(announcement)
        };
        announce()
            .inspect_err(
                |error| tracing::warn!(%error, "cannot announce by mDNS; players must type the address"),
            )
            .ok()
    }
}

impl Drop for Announcement {
    fn drop(&mut self) {
        if let Ok(done) = self.daemon.unregister(&self.full_name) {
            let _ = done.recv_timeout(GOODBYE_TIME);
        }
        let _ = self.daemon.shutdown();
    }
}

/// A server that has announced itself.
pub struct Found {
    /// The same each time that this server is heard of.
    pub id: String,
    pub machine: Name,
    /// Where it may be, IPv4 first. Not all of them need be reachable.
    pub addresses: Vec<SocketAddr>,
}

/// Listens for servers until it is dropped.
pub struct Search {
    daemon: ServiceDaemon,
    events: Receiver<ServiceEvent>,
}

impl Search {
    /// Gives `None` if this machine allows no multicast.
    pub fn start() -> Option<Search> {
        let daemon = ServiceDaemon::new().ok()?;
        Some(Search { events: daemon.browse(SERVICE).ok()?, daemon })
    }

    /// The next server heard of, or heard of again. It is cancel safe.
    pub async fn next(&self) -> Option<Found> {
        loop {
            if let ServiceEvent::ServiceResolved(service) = self.events.recv_async().await.ok()? {
                return Some(found(&service));
            }
        }
    }
}

impl Drop for Search {
    fn drop(&mut self) {
        let _ = self.daemon.shutdown();
    }
}

fn found(service: &ResolvedService) -> Found {
    let with_port = |ip: &ScopedIp| match ip {
        ScopedIp::V6(ip) if ip.addr().is_unicast_link_local() => {
            SocketAddrV6::new(*ip.addr(), service.get_port(), 0, ip.scope_id().index).into()
        }
        _ => SocketAddr::new(ip.to_ip_addr(), service.get_port()),
    };
    let mut addresses: Vec<SocketAddr> = service.get_addresses().iter().map(with_port).collect();
    addresses.sort();
    let machine = Name::sanitized(service.get_property_val_str(MACHINE).unwrap_or_default());
    Found { id: service.get_fullname().to_owned(), machine, addresses }
}
