//! One connection to an outside server.

use std::collections::VecDeque;
use std::io::ErrorKind;

use batalha_protocol::{Connection, Refusal, Transport};
use serde_json::Value;
use tokio::time::{Instant, timeout_at};

pub const PING: &str = r#"{"type":"ping"}"#;
/// Far more than any script is sent.
const MOST_BYTES: usize = 32 << 20;

pub struct Link {
    connection: Connection<Box<dyn Transport>>,
    pub unread: VecDeque<String>,
    bytes_read: usize,
    pub is_closed: bool,
    /// Whether the server has sent an error after which it closes the connection.
    pub is_closing: bool,
    /// For each `ping` that has had no `pong`: whether it is ours, rather than the script's.
    pings: VecDeque<bool>,
}

impl Link {
    pub fn new(connection: Connection<Box<dyn Transport>>) -> Link {
        Link {
            connection,
            unread: VecDeque::new(),
            bytes_read: 0,
            is_closed: false,
            is_closing: false,
            pings: VecDeque::new(),
        }
    }

    /// A failure shows when reading, after any error that says why.
    pub async fn send(&mut self, line: &str, deadline: Instant) {
        if is_of_type(line, "ping") {
            self.pings.push_back(false);
        }
        let _ = timeout_at(deadline, self.connection.send_line(line)).await;
    }

    /// Reads all that the server says before it answers a `ping`, and says whether it answered or closed.
    pub async fn ping(&mut self, deadline: Instant) -> bool {
        self.pings.push_back(true);
        let _ = timeout_at(deadline, self.connection.send_line(PING)).await;
        while self.pings.contains(&true) && self.read(deadline).await {}
        self.is_closed || !self.pings.contains(&true)
    }

    /// Reads one more line, and says whether one came.
    pub async fn read(&mut self, deadline: Instant) -> bool {
        if self.is_closed || self.is_flooded() || Instant::now() >= deadline {
            return false;
        }
        let line = match timeout_at(deadline, self.connection.receive_line()).await {
            Ok(Ok(line)) => line,
            Ok(Err(error)) if error.kind() == ErrorKind::InvalidData => format!("({error})"),
            Ok(Err(_)) => {
                self.is_closed = true;
                return false;
            }
            Err(_) => return false,
        };
        self.bytes_read += line.len() + size_of::<String>();
        self.is_closing |=
            serde_json::from_str(&line).is_ok_and(|refusal: Refusal| refusal.code.closes_connection());
        if !is_of_type(&line, "pong") || self.pings.pop_front() != Some(true) {
            self.unread.push_back(line);
        }
        true
    }

    pub fn is_flooded(&self) -> bool {
        self.bytes_read > MOST_BYTES
    }

    /// Closes our side, and waits for the server to close its own, which shows that it has noticed.
    pub async fn close(mut self, deadline: Instant) {
        let _ = timeout_at(deadline, self.connection.stop_sending()).await;
        while self.read(deadline).await {}
    }
}

pub fn is_of_type(line: &str, kind: &str) -> bool {
    serde_json::from_str::<Value>(line)
        .is_ok_and(|message| message.get("type").is_some_and(|own| own == kind))
}

pub fn secrets_in(line: &str) -> Vec<String> {
    let message: Value = serde_json::from_str(line).unwrap_or_default();
    let fields: &[&str] = if message["type"] == "code" { &["code"] } else { &["token", "key"] };
    let values = fields.iter().filter_map(|field| message[field].as_str());
    values.filter(|value| !value.is_empty()).map(str::to_owned).collect()
}
