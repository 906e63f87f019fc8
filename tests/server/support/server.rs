use std::net::SocketAddr;
use std::time::Duration;

use batalha_server::{Config, Server};
use serde_json::{Value, json};

use super::Peer;

/// A server of any kind, and the openings that most conversations with it share.
pub trait Host {
    fn address(&self) -> SocketAddr;

    fn connect(&self) -> Peer {
        Peer::connect(self.address())
    }

    /// A player who has been welcomed.
    #[track_caller]
    fn player(&self, name: &str) -> Peer {
        let mut peer = self.connect();
        peer.send(json!({"type": "hello", "name": name})).expect(json!({"type": "welcome"}));
        peer
    }

    /// A player who has come back with a [`Peer::pass`], and been welcomed with the same token.
    #[track_caller]
    fn resume(&self, pass: &Value) -> Peer {
        let mut peer = self.connect();
        peer.send(pass.clone()).expect(json!({"type": "welcome", "token": pass["token"]}));
        peer
    }

    /// A player who has sent `join`, and waits for others.
    #[track_caller]
    fn waiting(&self, name: &str, join: Value) -> Peer {
        let mut peer = self.player(name);
        peer.send(join).expect(json!({"type": "waiting"}));
        peer
    }

    /// A watcher of match `id`, who has read none of its events yet.
    #[track_caller]
    fn watcher(&self, name: &str, id: i64) -> Peer {
        let mut peer = self.player(name);
        peer.send(super::battle::watch(id)).expect(json!({"type": "watching", "match": id}));
        peer
    }

    /// Players, by seat, who have all sent `join` and read up to `matched`.
    #[track_caller]
    fn matched<const SEATS: usize>(&self, names: [&str; SEATS], join: Value) -> [Peer; SEATS] {
        let mut peers = names.map(|name| self.player(name));
        let (last, others) = peers.split_last_mut().unwrap();
        for peer in others {
            peer.send(join.clone()).expect(json!({"type": "waiting"}));
        }
        last.send(join);
        for peer in &mut peers {
            assert_eq!(peer.skip_to("matched")["players"], json!(names[..]));
        }
        peers
    }
}

/// A server inside the test's own process, on a free port.
pub struct TestServer(Server);

impl TestServer {
    /// A server on which every attack is a normal hit.
    pub fn start() -> TestServer {
        TestServer::rolling(&[super::battle::NORMAL])
    }

    /// A server that keeps no seat for a player who goes.
    pub fn without_grace() -> TestServer {
        TestServer::with(|config| config.grace_time = Some(Duration::ZERO))
    }

    pub fn rolling(rolls: &[u8]) -> TestServer {
        TestServer::with(|config| config.rolls = rolls.to_vec())
    }

    /// Every test's `Config` is made here.
    pub fn with(adjust: impl FnOnce(&mut Config)) -> TestServer {
        // So that no test passes or fails by luck.
        let mut config = Config { seed: Some(1), ..Config::default() };
        adjust(&mut config);
        TestServer(Server::start(config).unwrap())
    }

    pub fn fingerprint(&self) -> &str {
        self.0.fingerprint()
    }
}

impl Host for TestServer {
    fn address(&self) -> SocketAddr {
        self.0.address()
    }
}
