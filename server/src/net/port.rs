use std::io;
use std::net::SocketAddr;
use std::sync::atomic::{AtomicU64, Ordering};

use tokio_rustls::TlsAcceptor;

use crate::config::Config;
use crate::hub::PeerId;
use crate::net::certificate::Certificate;
use crate::web::Site;

/// What all connections share.
pub struct Port {
    pub site: Site,
    pub acceptor: TlsAcceptor,
    pub requires_tls: bool,
    peers: AtomicU64,
}

impl Port {
    pub fn new(config: &Config, listening: SocketAddr, certificate: Certificate) -> io::Result<Port> {
        let acceptor = certificate.acceptor()?;
        Ok(Port {
            site: Site::new(config, listening, certificate),
            acceptor,
            requires_tls: config.require_tls,
            peers: AtomicU64::new(0),
        })
    }

    pub fn next_peer(&self) -> PeerId {
        PeerId(self.peers.fetch_add(1, Ordering::Relaxed)).next()
    }

    #[cfg(test)]
    pub fn for_a_test() -> Port {
        let (config, mut store) = (Config::default(), crate::store::Store::open(None, 0).unwrap());
        Port::new(&config, config.address, Certificate::own(&mut store).unwrap()).unwrap()
    }
}
