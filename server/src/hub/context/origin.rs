use std::fmt;
use std::net::{IpAddr, Ipv6Addr};

/// Where a connection comes from. One machine can take any address of its IPv6 network, so a /64 is one origin.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Origin(IpAddr);

impl From<IpAddr> for Origin {
    fn from(address: IpAddr) -> Origin {
        match address {
            IpAddr::V4(_) => Origin(address),
            IpAddr::V6(address) => Origin(Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into()),
        }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.is_ipv4() { self.0.fmt(f) } else { write!(f, "{}/64", self.0) }
    }
}
