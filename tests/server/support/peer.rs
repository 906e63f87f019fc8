use std::io::{BufRead, BufReader, ErrorKind, Write};
use std::net::{Shutdown, SocketAddr, TcpStream};
use std::time::Duration;

use serde_json::{Value, json};

use super::assert_fits;

/// Only a test that is failing waits this long.
pub const SAFETY_NET: Duration = Duration::from_secs(20);

/// One end of a conversation with a server.
pub struct Peer {
    socket: BufReader<TcpStream>,
    welcome: Value,
}

impl Peer {
    pub fn connect(address: SocketAddr) -> Peer {
        let socket = TcpStream::connect(address).unwrap();
        socket.set_nodelay(true).unwrap();
        socket.set_read_timeout(Some(SAFETY_NET)).unwrap();
        socket.set_write_timeout(Some(SAFETY_NET)).unwrap();
        Peer { socket: BufReader::new(socket), welcome: Value::Null }
    }

    /// Wine leaves a killed program's sockets open. So on Windows, silence from such a server counts as a dead link.
    pub fn expecting_a_kill(self) -> Peer {
        if cfg!(windows) {
            self.socket.get_ref().set_read_timeout(Some(Duration::from_millis(300))).unwrap();
        }
        self
    }

    /// The `hello` that brings this player back: the name and token that it was welcomed with.
    pub fn pass(&self) -> Value {
        json!({"type": "hello", "name": self.welcome["name"], "token": self.welcome["token"]})
    }

    /// Registers this player's name, and returns its key.
    #[track_caller]
    pub fn register(&mut self) -> String {
        let reply = self.send(json!({"type": "register"})).expect(json!({"type": "registered"}));
        reply["key"].as_str().unwrap().to_owned()
    }

    /// The ranking, with each row as `[name, played, wins, points]`.
    #[track_caller]
    pub fn ranking(&mut self) -> Value {
        self.ask_ranking(json!({"type": "ranking"}))
    }

    /// The same, for a game that is named.
    #[track_caller]
    pub fn ranking_of(&mut self, game: &str) -> Value {
        self.ask_ranking(json!({"type": "ranking", "game": game}))
    }

    #[track_caller]
    fn ask_ranking(&mut self, message: Value) -> Value {
        let reply = self.send(message).expect(json!({"type": "ranking"}));
        let rows = reply["rows"].as_array().unwrap().iter();
        rows.map(|row| json!([row["name"], row["played"], row["wins"], row["points"]])).collect()
    }

    /// Sends to a server that may be dead.
    pub fn try_send(&mut self, message: &Value) {
        let _ = self.socket.get_mut().write_all(format!("{message}\n").as_bytes());
    }

    /// The next message from a server that may die, even in the middle of a line.
    pub fn try_receive(&mut self) -> Option<Value> {
        let mut line = String::new();
        if let Err(error) = self.socket.read_line(&mut line)
            && self.socket.get_ref().read_timeout().unwrap() == Some(SAFETY_NET)
        {
            assert!(!matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut), "no line came");
        }
        line.ends_with('\n').then(|| serde_json::from_str(&line).unwrap())
    }

    #[track_caller]
    pub fn send(&mut self, message: Value) -> &mut Peer {
        self.send_raw(format!("{message}\n"))
    }

    #[track_caller]
    pub fn send_raw(&mut self, bytes: impl AsRef<[u8]>) -> &mut Peer {
        self.socket.get_mut().write_all(bytes.as_ref()).unwrap();
        self
    }

    /// Half-closes: the server's lines can still be read.
    pub fn stop_sending(&mut self) -> &mut Peer {
        self.socket.get_ref().shutdown(Shutdown::Write).unwrap();
        self
    }

    /// Goes away, and returns once the server has noticed. Gives the [`pass`](Peer::pass) to come back with.
    #[track_caller]
    pub fn hang_up(mut self) -> Value {
        self.stop_sending();
        while self.next_message().is_some() {}
        self.pass()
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

    /// All that has been sent so far and not read.
    #[track_caller]
    pub fn unread(&mut self) -> Vec<Value> {
        self.send(json!({"type": "ping"}));
        std::iter::repeat_with(|| self.receive()).take_while(|message| message["type"] != "pong").collect()
    }

    #[track_caller]
    pub fn expect_closed(&mut self) {
        assert_eq!(self.next_message(), None, "the connection should have closed");
    }

    #[track_caller]
    fn next_message(&mut self) -> Option<Value> {
        let mut line = String::new();
        if self.socket.read_line(&mut line).expect("no line came") == 0 {
            return None;
        }
        assert!(line.ends_with('\n'), "a line was cut short: {line:?}");
        let message: Value = serde_json::from_str(&line).unwrap();
        if message["type"] == "welcome" {
            self.welcome = message.clone();
        }
        Some(message)
    }
}
