//! Finding servers on the local network, by mDNS.
//!
//! A daemon joins multicast groups on every interface as soon as it exists, so one is made only on request.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, SocketAddrV6, UdpSocket};
use std::time::Duration;

use batalha_protocol::{About, printable};
use if_addrs::Interface;
use mdns_sd::{Receiver, ResolvedService, ScopedIp, ServiceDaemon, ServiceEvent, ServiceInfo};

use crate::config::Config;

const SERVICE: &str = "_batalha._tcp.local.";
/// The property that holds the server's name.
const NAME: &str = "machine";
const ID: &str = "id";
/// As many characters as a list has room for. They also fit in a property.
const LONGEST_NAME: usize = 40;
/// How often a host checks whether its addresses have changed.
const ADDRESS_CHECK_SECONDS: u32 = 1;
const GOODBYE_TIME: Duration = Duration::from_millis(500);
/// How the names of adapters begin that lead to virtual machines, containers or a VPN. Hyper-V's are `vEthernet`.
const VIRTUAL_NAMES: &str = "br- cni docker hamachi lxc lxd nordlynx podman tailscale tap tun utun vbox veth virbr \
    virtualbox vmnet vmware wg zerotier zt";
/// How the hardware addresses of VirtualBox's own adapters begin. Windows may call one just `Ethernet 2`.
const VIRTUALBOX: [u8; 3] = [0x0A, 0x00, 0x27];
/// Addresses that are set aside for examples, so that only a default route leads to them.
const FAR_AWAY: [IpAddr; 2] =
    [IpAddr::V4(Ipv4Addr::new(203, 0, 113, 1)), IpAddr::V6(Ipv6Addr::new(0x3fff, 0, 0, 0, 0, 0, 0, 1))];

/// A server's name, made safe and short enough to show.
pub fn short_name(name: &str) -> String {
    printable(name).chars().take(LONGEST_NAME).collect()
}

/// The addresses at which other machines can now reach a server that listens everywhere, the likeliest first.
pub fn own_addresses(listening: SocketAddr) -> Vec<SocketAddr> {
    let mut interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    // An IPv6 link-local address needs the guest's own interface after it, so it is no use to read out.
    let usable = |ip: &IpAddr| match ip {
        IpAddr::V4(ip) => !ip.is_loopback(),
        IpAddr::V6(ip) => listening.is_ipv6() && !ip.is_loopback() && !ip.is_unicast_link_local(),
    };
    interfaces.retain(|interface| interface.is_oper_up() && usable(&interface.ip()));
    let routed: Vec<IpAddr> = FAR_AWAY.into_iter().filter_map(source_for).collect();
    interfaces.sort_by_key(|interface| {
        let ip = interface.ip();
        (interface.is_link_local(), is_virtual(interface), ip.is_ipv6(), !routed.contains(&ip))
    });
    interfaces.iter().map(|interface| (interface.ip(), listening.port()).into()).collect()
}

/// Where others are told to find a server, unless this machine is on no network.
pub(crate) fn address_for_others(config: &Config) -> Option<SocketAddr> {
    let is_everywhere = config.lan || config.address.ip().is_unspecified();
    if is_everywhere { own_addresses(config.address).first().copied() } else { Some(config.address) }
}

/// The address from which this machine would send to `target`. Connecting a UDP socket sends nothing.
fn source_for(target: IpAddr) -> Option<IpAddr> {
    let any: IpAddr =
        if target.is_ipv4() { Ipv4Addr::UNSPECIFIED.into() } else { Ipv6Addr::UNSPECIFIED.into() };
    let socket = UdpSocket::bind((any, 0)).ok()?;
    socket.connect((target, 9)).ok()?;
    Some(socket.local_addr().ok()?.ip())
}

fn is_virtual(interface: &Interface) -> bool {
    let name = interface.name.to_lowercase();
    interface.is_p2p()
        || name.contains("vpn")
        || VIRTUAL_NAMES.split_whitespace().any(|start| name.starts_with(start))
        || interface.mac_addr().is_some_and(|mac| mac.octets().starts_with(&VIRTUALBOX))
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
    /// As in `about`.
    pub id: String,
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
            if let ServiceEvent::ServiceResolved(service) = self.events.recv_async().await.ok()?
                && let Some(found) = found(&service)
            {
                return Some(found);
            }
        }
    }
}

impl Drop for Search {
    fn drop(&mut self) {
        let _ = self.daemon.shutdown();
    }
}

fn found(service: &ResolvedService) -> Option<Found> {
    let with_port = |ip: &ScopedIp| match ip {
        ScopedIp::V6(ip) if ip.addr().is_unicast_link_local() => {
            SocketAddrV6::new(*ip.addr(), service.get_port(), 0, ip.scope_id().index).into()
        }
        _ => SocketAddr::new(ip.to_ip_addr(), service.get_port()),
    };
    let mut addresses: Vec<SocketAddr> = service.get_addresses().iter().map(with_port).collect();
    addresses.retain(|address| !address.ip().is_loopback());
    addresses.sort();
    Some(Found {
        id: service.get_property_val_str(ID)?.to_owned(),
        name: short_name(service.get_property_val_str(NAME).unwrap_or_default()),
        addresses,
    })
}
