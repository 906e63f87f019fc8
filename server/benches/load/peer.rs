//! A connection that waits for each reply, for a host or an entrant.

use std::io::{BufRead, BufReader, Write};
use std::net::{SocketAddr, TcpStream};

use serde_json::{Value, json};

pub const HOST_KEY: &str = "the-benchmarks-own-key";

pub struct Peer(BufReader<TcpStream>);

impl Peer {
    pub fn host(address: SocketAddr) -> Peer {
        Peer::greet(address, json!({"type": "hello", "name": "Oak", "host_key": HOST_KEY}))
    }

    pub fn greet(address: SocketAddr, hello: Value) -> Peer {
        let mut peer = Peer(BufReader::new(TcpStream::connect(address).expect("a connection")));
        peer.ask(hello, "welcome");
        peer
    }

    pub fn send(&mut self, message: Value) {
        self.0.get_mut().write_all(format!("{message}\n").as_bytes()).expect("an open connection");
    }

    pub fn ask(&mut self, message: Value, reply: &str) -> String {
        self.send(message);
        self.until(reply)
    }

    /// The next line of the type `wanted`. A refusal or a drop fails the run.
    pub fn until(&mut self, wanted: &str) -> String {
        loop {
            let mut line = String::new();
            assert!(matches!(self.0.read_line(&mut line), Ok(1..)), "an entrant was dropped");
            assert!(!line.starts_with(r#"{"type":"error""#), "an entrant got {line}");
            if line.starts_with(&format!(r#"{{"type":"{wanted}""#)) {
                return line;
            }
        }
    }
}
