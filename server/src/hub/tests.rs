//! Deadlines, tested by handing the hub the time. All else is tested over TCP, in `tests/server`.

use std::time::{Duration, Instant};

use batalha_protocol::ClientMessage;
use serde_json::{Value, json};

use super::{Hub, Input, PeerId};
use crate::Config;

/// A hub, and a clock that counts seconds from the start of the test.
struct Bench {
    hub: Hub,
    start: Instant,
    last_peer: PeerId,
}

impl Bench {
    fn new() -> Bench {
        Bench { hub: Hub::new(&Config::default()), start: Instant::now(), last_peer: PeerId::default() }
    }

    fn time(&self, second: u64) -> Instant {
        self.start + Duration::from_secs(second)
    }

    fn connect(&mut self, second: u64) -> PeerId {
        self.last_peer = self.last_peer.next();
        self.hub.handle(self.last_peer, Input::Opened, self.time(second));
        self.last_peer
    }

    /// The reply, or null.
    fn send(&mut self, second: u64, peer: PeerId, message: Value) -> Value {
        let line = ClientMessage::parse(message.to_string().as_bytes());
        self.hub.handle(peer, Input::Line(line), self.time(second));
        let letter = self.hub.take_mail().find(|&(to, _)| to == peer);
        letter.map_or(Value::Null, |(_, letter)| serde_json::from_str(&letter.lines).unwrap())
    }

    /// The peers that are closed with `hello_timeout` at this time. Nothing else may be sent.
    fn timed_out(&mut self, second: u64) -> Vec<PeerId> {
        self.hub.tick(self.time(second));
        let mut peers = Vec::new();
        for (peer, letter) in self.hub.take_mail() {
            assert_eq!(serde_json::from_str::<Value>(&letter.lines).unwrap()["code"], "hello_timeout");
            assert!(letter.is_last);
            peers.push(peer);
        }
        peers
    }
}

#[test]
fn each_connection_has_60_seconds_to_say_hello() {
    let mut bench = Bench::new();
    let (early, late) = (bench.connect(0), bench.connect(10));
    assert_eq!(bench.hub.next_deadline(), Some(bench.time(60)));
    assert_eq!(bench.timed_out(59), []);
    assert_eq!(bench.timed_out(60), [early]);
    assert_eq!(bench.hub.next_deadline(), Some(bench.time(70)));
    assert_eq!(bench.timed_out(70), [late]);
    assert_eq!(bench.send(71, late, json!({"type": "hello", "name": "Ash"})), Value::Null);
}

#[test]
fn neither_a_ping_nor_a_refused_hello_buys_time() {
    let mut bench = Bench::new();
    let peer = bench.connect(0);
    assert_eq!(bench.send(58, peer, json!({"type": "ping"}))["type"], "pong");
    assert_eq!(bench.send(59, peer, json!({"type": "hello", "name": ""}))["code"], "bad_name");
    assert_eq!(bench.timed_out(60), [peer]);
}

#[test]
fn a_welcome_or_a_close_ends_the_deadline() {
    let mut bench = Bench::new();
    let (ash, scanner) = (bench.connect(0), bench.connect(0));
    bench.hub.handle(scanner, Input::Closed, bench.time(1));
    assert_eq!(bench.send(59, ash, json!({"type": "hello", "name": "Ash"}))["type"], "welcome");
    assert_eq!(bench.hub.next_deadline(), None);
    assert_eq!(bench.timed_out(3600), []);
}
