use std::fmt;
use std::net::{IpAddr, Ipv6Addr};

/// Where a connection comes from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Origin {
    /// One machine can take any address of its IPv6 network, so a /64 is one origin.
    Network(IpAddr),
    /// It has shown the invitation's secret. Each program that does so has its own number.
    Invited(u64),
}

impl Origin {
    pub fn is_invited(self) -> bool {
        matches!(self, Origin::Invited(_))
    }

    pub fn is_this_machine(self) -> bool {
        matches!(self, Origin::Network(address) if address.is_loopback())
    }
}

impl From<IpAddr> for Origin {
    fn from(address: IpAddr) -> Origin {
        Origin::Network(match address {
            IpAddr::V6(address) if !address.is_loopback() => {
                Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into()
            }
            _ => address,
        })
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Origin::Network(IpAddr::V4(address)) => address.fmt(f),
            Origin::Network(network) => write!(f, "{network}/64"),
            Origin::Invited(number) => write!(f, "invited-{:08x}", number >> 32),
        }
    }
}
