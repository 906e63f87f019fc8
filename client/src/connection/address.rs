use std::fmt;
use std::net::{IpAddr, SocketAddr};
use std::str::FromStr;
use std::sync::Arc;

use batalha_protocol::{DEFAULT_PORT, invitation, tls};
use batalha_server::host::invitation::Invitation;
use batalha_words::{Complaint, Sentence};

/// Where a server is: a host name or IP and a port, or else an invitation.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Address {
    pub host: String,
    pub port: u16,
    /// What was typed after a `#`. It is never shown or saved with the address.
    pub security: Option<Security>,
    /// With one, there is no host or port.
    pub invitation: Option<Arc<Invitation>>,
}

/// The player's word on a server's key, which goes before anything remembered.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Security {
    /// Its fingerprint must start so.
    Key(String),
    /// It is spoken to in the clear.
    Plain,
}

impl Address {
    pub fn new(host: impl Into<String>, port: u16) -> Address {
        Address { host: host.into(), port, security: None, invitation: None }
    }

    /// As little as must be typed.
    pub fn short(&self) -> String {
        if self.port == DEFAULT_PORT { self.host.clone() } else { self.to_string() }
    }

    pub fn is_loopback(&self) -> bool {
        self.host.eq_ignore_ascii_case("localhost")
            || self.host.parse::<IpAddr>().is_ok_and(|ip| ip.is_loopback())
    }

    /// The same for every way to write one server's address, as far as that can be told without the network.
    pub fn identity(&self) -> String {
        if let Some(invitation) = &self.invitation {
            let key: String = invitation.key.iter().map(|byte| format!("{byte:02x}")).collect();
            return format!("invitation {key}");
        }
        let host = if self.is_loopback() { "localhost".to_owned() } else { self.host.to_lowercase() };
        Address::new(host, self.port).to_string()
    }
}

impl FromStr for Address {
    type Err = Sentence;

    fn from_str(typed: &str) -> Result<Address, Self::Err> {
        if invitation::is_meant(typed) {
            return Ok(Address { invitation: Some(Arc::new(typed.parse()?)), ..Address::new("", 0) });
        }
        let (typed, security) = match typed.trim().split_once('#') {
            Some((place, word)) if word.eq_ignore_ascii_case("plain") => (place, Some(Security::Plain)),
            Some((place, digits)) => {
                (place, Some(Security::Key(tls::parse_prefix(digits).ok_or(Complaint::NotAFingerprint)?)))
            }
            None => (typed.trim(), None),
        };
        let (host, port) = match typed.strip_prefix('[').map(|rest| rest.split_once(']')) {
            Some(Some((host, ""))) => (host, None),
            Some(Some((host, rest))) => (host, Some(rest.strip_prefix(':').ok_or(Complaint::NotAnAddress)?)),
            Some(None) => return Err(Complaint::NotAnAddress.into()),
            None => match typed.split_once(':') {
                Some((host, port)) if !port.contains(':') => (host, Some(port)),
                _ => (typed, None),
            },
        };
        let port = match port.map(str::parse) {
            None => DEFAULT_PORT,
            Some(Ok(0) | Err(_)) => return Err(Complaint::NotAnAddress.into()),
            Some(Ok(port)) => port,
        };
        let without_zone = host.split('%').next().unwrap_or(host);
        let is_name = !host.is_empty() && host.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c));
        let is_ip = without_zone.parse::<IpAddr>().is_ok() && !host.contains(char::is_control);
        if is_name || is_ip {
            Ok(Address { host: host.to_owned(), port, security, invitation: None })
        } else {
            Err(Complaint::NotAnAddress.into())
        }
    }
}

impl From<SocketAddr> for Address {
    fn from(address: SocketAddr) -> Address {
        let host = match address {
            SocketAddr::V6(address) if address.scope_id() != 0 => {
                format!("{}%{}", address.ip(), address.scope_id())
            }
            _ => address.ip().to_string(),
        };
        Address::new(host, address.port())
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Address { invitation: Some(invitation), .. } => invitation.fmt(f),
            Address { host, port, .. } if host.contains(':') => write!(f, "[{host}]:{port}"),
            Address { host, port, .. } => write!(f, "{host}:{port}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_port_is_optional_for_names_and_both_kinds_of_ip() {
        for (typed, meant) in [
            (" localhost ", "localhost:7151"),
            ("sala-3.local:80", "sala-3.local:80"),
            ("batalha:7152", "batalha:7152"),
            ("127.0.0.1", "127.0.0.1:7151"),
            ("::1", "[::1]:7151"),
            ("[::1]", "[::1]:7151"),
            ("[fe80::1%eth0]:9", "[fe80::1%eth0]:9"),
        ] {
            assert_eq!(typed.parse::<Address>().unwrap().to_string(), meant);
        }
    }

    #[test]
    fn a_fingerprint_may_follow_in_any_usual_spelling() {
        for digits in ["00112233aabbccdd", "00112233AABBCCDD ", "00:11:22:33:AA:BB:CC:DD"] {
            let address: Address = format!("[::1]:9#{digits}").parse().unwrap();
            assert_eq!(address.to_string(), "[::1]:9");
            assert_eq!(address.security, Some(Security::Key("00112233aabbccdd".into())));
        }
        for digits in ["", "00112233aabbccd", "00112233aabbccdg", "00112233aabbccdd:7151", &"a".repeat(65)] {
            assert!(format!("a#{digits}").parse::<Address>().is_err(), "{digits}");
        }
    }

    #[test]
    fn what_cannot_be_an_address_is_refused() {
        for typed in ["", ":80", "a:", "a:0", "a:70000", "http://a", "two words", "[::1", "[::1]80", "a:b:c"]
        {
            assert!(typed.parse::<Address>().is_err(), "{typed}");
        }
    }
}
