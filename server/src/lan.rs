//! Finding servers on the local network, by mDNS.
//!
//! A daemon joins multicast groups on every interface as soon as it exists, so one is made only on request.

use std::net::{IpAddr, SocketAddr, SocketAddrV6};
use std::time::Duration;

use batalha_protocol::{About, printable};
use mdns_sd::{Receiver, ResolvedService, ScopedIp, ServiceDaemon, ServiceEvent, ServiceInfo};

const SERVICE: &str = "_batalha._tcp.local.";
/// The property that holds the server's name. Clients of the first release look for it under this word.
const NAME: &str = "machine";
const ID: &str = "id";
/// As many characters as a list has room for. They also fit in a property.
const LONGEST_NAME: usize = 40;
/// How often a host checks whether its addresses have changed.
const ADDRESS_CHECK_SECONDS: u32 = 1;
const GOODBYE_TIME: Duration = Duration::from_millis(500);

/// A server's name, made safe and short enough to show.
pub fn short_name(name: &str) -> String {
    printable(name).chars().take(LONGEST_NAME).collect()
}

/// The addresses at which other machines can now reach a server that listens everywhere, IPv4 first.
pub fn own_addresses(listening: SocketAddr) -> Vec<SocketAddr> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    // An IPv6 link-local address needs the guest's own interface after it, so it is no use to read out.
    let usable = |ip: &IpAddr| match ip {
        IpAddr::V4(ip) => !ip.is_loopback(),
        IpAddr::V6(ip) => listening.is_ipv6() && !ip.is_loopback() && !ip.is_unicast_link_local(),
    };
    let mut addresses: Vec<SocketAddr> = interfaces
        .iter()
        .filter(|interface| interface.is_oper_up())
        .map(|interface| interface.ip())
        .filter(usable)
        .map(|ip| (ip, listening.port()).into())
        .collect();
    addresses.sort_by_key(SocketAddr::is_ipv6);
    addresses
}

/// The addresses at which a server that is `listening` there can be reached. They are loopback only if it is.
pub fn reachable_at(listening: SocketAddr) -> Vec<SocketAddr> {
    if listening.ip().is_loopback() {
        return vec![listening];
    }
    let mut addresses = own_addresses(listening);
    addresses.retain(|address| listening.ip().is_unspecified() || address.ip() == listening.ip());
    addresses
}

/// Announces a server until it is dropped.
pub(crate) struct Announcement {
    daemon: ServiceDaemon,
    full_name: String,
}

impl Announcement {
    /// A failure is only logged: players can still type the address.
    pub fn start(listening: SocketAddr, about: &About) -> Option<Announcement> {
        let announce = || -> mdns_sd::Result<Announcement> {
            // Classroom machines are often clones, with one name and even one id.
            let unique = format!("batalha-{:08x}", rand::random::<u32>());
            let properties = [(NAME, short_name(&about.name)), (ID, about.id.clone())];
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
            announcement.daemon.set_ip_check_interval(ADDRESS_CHECK_SECONDS)?;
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
    /// The same each time that this server is heard of, until it stops.
    pub announcement: String,
    /// As in `about`. A server of the first release has none.
    pub id: Option<String>,
    pub name: String,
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
    addresses.retain(|address| !address.ip().is_loopback());
    addresses.sort();
    Found {
        announcement: service.get_fullname().to_owned(),
        id: service.get_property_val_str(ID).map(str::to_owned),
        name: short_name(service.get_property_val_str(NAME).unwrap_or_default()),
        addresses,
    }
}
