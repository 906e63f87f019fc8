//! Keeping other sites' pages from using a browser to reach this server.

use std::net::IpAddr;

use hyper::http::uri::Authority;
use tokio::sync::watch;

use crate::net::certificate::Certificate;

/// A name in the DNS, with a port.
pub const LONGEST_HOST: usize = 260;

/// The names that are this server's. A page that points its own name at us asks with another.
pub struct HostNames {
    names: Vec<String>,
    certificate: watch::Receiver<Certificate>,
}

impl HostNames {
    pub fn new(machine: &str, allowed: &[String], certificate: watch::Receiver<Certificate>) -> HostNames {
        let machine = plain(machine);
        let machine = machine.trim_end_matches(".local");
        let mut names = vec!["localhost".to_owned(), machine.to_owned(), format!("{machine}.local")];
        // A host may well give the flag a whole address.
        names.extend(allowed.iter().filter_map(|name| Some(plain(name.parse::<hyper::Uri>().ok()?.host()?))));
        HostNames { names, certificate }
    }

    pub fn allow(&self, host: &Authority) -> bool {
        // The projector's QR code is made from this, so it must be a host and a port and nothing else.
        let is_plain = host.as_str().len() <= LONGEST_HOST && !host.as_str().contains('@');
        let name = plain(host.host());
        is_plain
            && (ip_of(host).is_some() || self.names.contains(&name) || self.certificate.borrow().names(&name))
    }
}

fn plain(name: &str) -> String {
    name.trim_end_matches('.').to_ascii_lowercase()
}

fn ip_of(host: &Authority) -> Option<IpAddr> {
    host.host().trim_matches(['[', ']']).parse().ok()
}

pub fn is_loopback(host: &Authority) -> bool {
    ip_of(host).map_or(plain(host.host()) == "localhost", |ip| ip.is_loopback())
}

/// Whether a page at `origin` came from the server that was asked for as `host`.
pub fn is_own_origin(origin: &str, host: &Authority) -> bool {
    matches!(origin.split_once("://"), Some(("http" | "https", authority)) if host == authority)
}
