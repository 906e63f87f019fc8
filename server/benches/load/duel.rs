//! One battle whose two players share a task, so that a move is timed from one to the other.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use serde_json::Value;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;
use tokio::time::timeout;

/// A connection earns a line of chat this often.
const CHAT_PACE: Duration = Duration::from_millis(100);
/// Half of what is allowed at once, since a slow server may read two bursts together.
const CHAT_BURST: u32 = 20;
const STUCK: Duration = Duration::from_secs(30);

pub struct Duel {
    pub match_id: u64,
    /// The one on turn is first.
    players: [Player; 2],
}

pub struct Move {
    pub sent: Instant,
    /// Until the opponent had the request that follows.
    pub latency: Duration,
    /// The last event that it caused.
    pub seq: usize,
}

impl Duel {
    pub async fn start(address: SocketAddr) -> Duel {
        let mut first = Player::join(address, "Ash").await;
        first.until("waiting").await;
        let second = Player::join(address, "Misty").await;
        let match_id = first.until("matched").await["match"].as_u64().expect("a match's number");
        let mut players = [first, second];
        for player in &mut players {
            player.until("request").await;
            player.send("{\"type\":\"order\",\"slots\":[1,2,3,4,5,6]}\n").await;
        }
        players[0].until("request").await;
        Duel { match_id, players }
    }

    /// The player on turn says `chat` as often as they have earned, and attacks.
    pub async fn play(&mut self, chat: Option<&str>) -> Move {
        let [mover, opponent] = &mut self.players;
        let mut lines = chat.map_or_else(String::new, |line| line.repeat(mover.take_earned_chat()));
        lines.push_str("{\"type\":\"attack\"}\n");
        let sent = Instant::now();
        mover.send(&lines).await;
        opponent.until("request").await;
        let played = Move { sent, latency: sent.elapsed(), seq: opponent.seq };
        self.players.swap(0, 1);
        played
    }
}

struct Player {
    socket: BufReader<TcpStream>,
    /// The last event that it has read.
    seq: usize,
    earning_since: Instant,
}

impl Player {
    async fn join(address: SocketAddr, name: &str) -> Player {
        let socket = TcpStream::connect(address).await.expect("a connection");
        socket.set_nodelay(true).expect("no delay");
        let mut player = Player { socket: BufReader::new(socket), seq: 0, earning_since: Instant::now() };
        player.send(&format!("{{\"type\":\"hello\",\"name\":\"{name}\"}}\n{{\"type\":\"join\"}}\n")).await;
        player
    }

    fn take_earned_chat(&mut self) -> usize {
        let earned = self.earning_since.elapsed().div_duration_f64(CHAT_PACE) as u32;
        self.earning_since += CHAT_PACE * earned;
        earned.min(CHAT_BURST) as usize
    }

    async fn send(&mut self, lines: &str) {
        self.socket.write_all(lines.as_bytes()).await.expect("a player who is still connected");
    }

    /// Reads up to a message of the type `wanted`. A refusal, a drop or the battle's end fails the run.
    async fn until(&mut self, wanted: &str) -> Value {
        loop {
            let mut line = String::new();
            let read = timeout(STUCK, self.socket.read_line(&mut line)).await.expect("an answer in time");
            assert!(matches!(read, Ok(1..)), "a player was dropped");
            let message: Value = serde_json::from_str(&line).expect("JSON");
            assert!(message["type"] != "error" && message["type"] != "ended", "a player got {line}");
            if let Some(seq) = message["seq"].as_u64() {
                self.seq = seq as usize;
            }
            if message["type"] == wanted {
                return message;
            }
        }
    }
}
