use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};

use tokio::sync::watch;

use crate::config::Config;
use crate::hub::PeerId;
use crate::net::certificate::Certificate;
use crate::web::Site;

/// What all connections share.
pub struct Port {
    pub site: Site,
    /// The one for new connections.
    pub certificate: watch::Sender<Certificate>,
    pub tls_files: Option<(PathBuf, PathBuf)>,
    pub data: Option<PathBuf>,
    pub requires_tls: bool,
    pub proxies: Vec<IpAddr>,
    peers: AtomicU64,
}

impl Port {
    pub fn new(config: &Config, listening: SocketAddr, certificate: Certificate) -> Port {
        let certificate = watch::Sender::new(certificate);
        Port {
            site: Site::new(config, listening, certificate.subscribe()),
            certificate,
            tls_files: config.tls_files.clone(),
            data: config.data.clone(),
            requires_tls: config.require_tls,
            proxies: config.proxies.iter().map(IpAddr::to_canonical).collect(),
            peers: AtomicU64::new(0),
        }
    }

    pub fn next_peer(&self) -> PeerId {
        PeerId(self.peers.fetch_add(1, Ordering::Relaxed)).next()
    }

    #[cfg(test)]
    pub fn for_a_test() -> Port {
        let (config, mut store) = (Config::default(), crate::store::Store::open(None, 0).unwrap());
        Port::new(&config, config.address, Certificate::own(&mut store).unwrap())
    }
}
