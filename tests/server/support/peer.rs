use std::io::{BufRead, BufReader, Write};
use std::net::{Shutdown, SocketAddr, TcpStream};
use std::time::Duration;

use serde_json::{Value, json};

use super::assert_fits;

/// Only a test that is failing waits this long.
const SAFETY_NET: Duration = Duration::from_secs(20);

/// One end of a conversation with a server.
pub struct Peer(BufReader<TcpStream>);

impl Peer {
    pub fn connect(address: SocketAddr) -> Peer {
        let socket = TcpStream::connect(address).unwrap();
        socket.set_nodelay(true).unwrap();
        socket.set_read_timeout(Some(SAFETY_NET)).unwrap();
        socket.set_write_timeout(Some(SAFETY_NET)).unwrap();
        Peer(BufReader::new(socket))
    }

    #[track_caller]
    pub fn send(&mut self, message: Value) -> &mut Peer {
        self.send_raw(format!("{message}\n"))
    }

    #[track_caller]
    pub fn send_raw(&mut self, bytes: impl AsRef<[u8]>) -> &mut Peer {
        self.0.get_mut().write_all(bytes.as_ref()).unwrap();
        self
    }

    /// Half-closes: the server's lines can still be read.
    pub fn stop_sending(&mut self) -> &mut Peer {
        self.0.get_ref().shutdown(Shutdown::Write).unwrap();
        self
    }

    /// Goes away, and returns once the server has noticed.
    #[track_caller]
    pub fn hang_up(mut self) {
        self.stop_sending();
        while self.next_message().is_some() {}
    }

    #[track_caller]
    pub fn receive(&mut self) -> Value {
        self.next_message().expect("the server closed the connection")
    }

    /// The very next message, which must have all that `expected` has.
    #[track_caller]
    pub fn expect(&mut self, expected: Value) -> Value {
        let message = self.receive();
        assert_fits(&message, &expected);
        message
    }

    /// The next message of this type. It passes over any other but an error.
    #[track_caller]
    pub fn skip_to(&mut self, kind: &str) -> Value {
        loop {
            let message = self.receive();
            if message["type"] == kind {
                return message;
            }
            assert_ne!(message["type"], "error", "waiting for `{kind}`, got {message}");
        }
    }

    /// The English text of the very next message, which must be this error.
    #[track_caller]
    pub fn expect_error(&mut self, code: &str) -> String {
        self.expect(json!({"type": "error", "code": code}))["message"].as_str().unwrap().to_owned()
    }

    /// Sends `message`, which must get this error and nothing else.
    #[track_caller]
    pub fn refused(&mut self, message: Value, code: &str) -> String {
        let text = self.send(message).expect_error(code);
        self.expect_nothing();
        text
    }

    /// Replies keep their order, so a `pong` proves that all before it was handled and nothing else was sent.
    #[track_caller]
    pub fn expect_nothing(&mut self) {
        self.send(json!({"type": "ping"})).expect(json!({"type": "pong"}));
    }

    #[track_caller]
    pub fn expect_closed(&mut self) {
        assert_eq!(self.next_message(), None, "the connection should have closed");
    }

    #[track_caller]
    fn next_message(&mut self) -> Option<Value> {
        let mut line = String::new();
        if self.0.read_line(&mut line).expect("no line came") == 0 {
            return None;
        }
        assert!(line.ends_with('\n'), "a line was cut short: {line:?}");
        Some(serde_json::from_str(&line).unwrap())
    }
}
