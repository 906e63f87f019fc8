use std::collections::HashMap;
use std::net::{IpAddr, Ipv4Addr};
use std::time::{Duration, Instant};

use batalha_protocol::ClientMessage;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::Config;
use crate::hub::context::Letter;
use crate::hub::{Hub, Input, PeerId};
use crate::net::capacity::Capacity;
use crate::store::{DataFolder, Store};

/// Stands in an inbox where the hub closed the connection.
const CLOSED: &str = "closed";
/// 2026-01-01, at midnight in UTC.
const FIRST_DATE: i64 = 1_767_225_600;
pub const HERE: IpAddr = IpAddr::V4(Ipv4Addr::LOCALHOST);
/// Beyond `max_connections`, to hear who holds a seat.
pub const EXTRA_CONNECTIONS: usize = 12;

/// A hub, with a clock that only the test moves. By default a turn has 300 seconds, and the grace time is 120.
pub struct Bench {
    pub hub: Hub,
    pub config: Config,
    start: Instant,
    now: Instant,
    last_peer: PeerId,
    inboxes: HashMap<PeerId, Vec<Value>>,
    tokens: HashMap<String, Value>,
    /// Whether players log in as screens do, with the promise to keep pinging.
    pub has_screens: bool,
    folder: Option<TempDir>,
}

impl Bench {
    pub fn new() -> Bench {
        Bench::with(Config::default())
    }

    pub fn with(config: Config) -> Bench {
        let start = Instant::now();
        let hub = open_hub(&config, start, 0);
        Bench {
            hub,
            config,
            start,
            now: start,
            last_peer: PeerId::default(),
            inboxes: HashMap::new(),
            tokens: HashMap::new(),
            has_screens: false,
            folder: None,
        }
    }

    /// A bench that can be restarted.
    pub fn on_disk() -> Bench {
        let folder = TempDir::new().unwrap();
        let bench = Bench::with(Config { data: Some(folder.path().into()), ..Config::default() });
        Bench { folder: Some(folder), ..bench }
    }

    /// Kills the hub now, and starts another at `second`.
    pub fn restart_at(self, second: u64) -> Bench {
        assert!(self.folder.is_some());
        let now = self.time(second);
        drop(self.hub);
        let hub = open_hub(&self.config, now, second);
        Bench { hub, now, ..self }
    }

    pub fn time(&self, second: u64) -> Instant {
        self.start + Duration::from_secs(second)
    }

    pub fn at(&mut self, second: u64) -> &mut Bench {
        self.at_millis(second * 1000)
    }

    pub fn at_millis(&mut self, millis: u64) -> &mut Bench {
        self.now = self.start + Duration::from_millis(millis);
        let date = FIRST_DATE + (millis / 1000) as i64;
        // The server has been running all the while.
        self.hub.context.date = date;
        self.hub.set_date(date);
        // As in a real server, an alarm that was never set does not ring.
        if self.hub.next_deadline().is_some_and(|deadline| deadline <= self.now) {
            self.hub.tick(self.now);
            self.deliver();
        }
        self
    }

    /// Lets enough time pass for subscribers to be told.
    pub fn a_moment(&mut self) -> &mut Bench {
        let mut now = (self.now - self.start).as_millis() as u64;
        loop {
            now += 250;
            self.at_millis(now);
            // A clock may have run out just now, and what it did has yet to be told.
            if self.hub.next_deadline().is_none_or(|next| next > self.now + Duration::from_millis(50)) {
                return self;
            }
        }
    }

    /// Goes on to `second`, with `pinging` heard from in each second on the way. Their pongs are dropped.
    pub fn ping_until(&mut self, second: u64, pinging: &[PeerId]) -> &mut Bench {
        for second in (self.now - self.start).as_secs() + 1..=second {
            self.at(second);
            for &peer in pinging {
                self.send(peer, json!({"type": "ping"}));
                self.inboxes.entry(peer).or_default().retain(|line| line["type"] != "pong");
            }
        }
        self
    }

    pub fn connect(&mut self) -> PeerId {
        self.connect_from(HERE)
    }

    pub fn connect_from(&mut self, address: IpAddr) -> PeerId {
        self.last_peer = self.last_peer.next();
        self.hub.handle(self.last_peer, Input::Opened(address.into()), self.now);
        self.last_peer
    }

    /// The last reply to `message`. All else that `peer` was sent is dropped.
    pub fn ask(&mut self, peer: PeerId, message: Value) -> Value {
        self.send(peer, message).read(peer).pop().unwrap_or_default()
    }

    /// The type or the error code that a `hello` with these fields gets first, on a new connection.
    pub fn try_hello(&mut self, mut fields: Value) -> Value {
        let peer = self.connect();
        fields["type"] = "hello".into();
        let reply = self.send(peer, fields).read(peer).remove(0);
        reply.get("code").unwrap_or(&reply["type"]).clone()
    }

    /// The first reply to a `hello` with these fields, on a connection that then closes.
    pub fn visit(&mut self, mut fields: Value) -> Value {
        let peer = self.connect();
        fields["type"] = "hello".into();
        let reply = self.send(peer, fields).read(peer).remove(0);
        self.close(peer);
        reply
    }

    /// Registers a name and goes. Returns its key.
    pub fn register(&mut self, name: &str) -> Value {
        let peer = self.log_in(name);
        let key = self.ask(peer, json!({"type": "register"}))["key"].take();
        self.close(peer);
        key
    }

    /// What a new host is told for `order`.
    pub fn reply_to_host(&mut self, order: Value) -> Value {
        let host = self.host();
        let reply = self.ask(host, order);
        self.close(host);
        reply
    }

    pub fn host(&mut self) -> PeerId {
        let (peer, key) = (self.connect(), self.hub.host_key().to_owned());
        self.send(peer, json!({"type": "hello", "name": "Oak", "host_key": key})).read(peer);
        peer
    }

    /// Has a new host give an order, which must be done.
    #[track_caller]
    pub fn order(&mut self, order: Value) -> &mut Bench {
        assert_eq!(self.reply_to_host(order), json!({"type": "done"}));
        self
    }

    pub fn token(&self, name: &str) -> Value {
        self.tokens[name].clone()
    }

    /// Two newcomers take `turns` turns, then the second gives up, and both go.
    pub fn duel(&mut self, names: [&str; 2], join: Value, turns: usize) {
        let players = names.map(|name| self.log_in(name));
        self.all_send(players, join);
        self.all_send(players, order());
        for turn in 0..turns {
            self.send(players[turn % 2], json!({"type": "attack"}));
        }
        self.send(players[1], json!({"type": "forfeit"}));
        players.into_iter().for_each(|peer| self.close(peer));
    }

    /// These fields of each row that a visitor gets for `question`.
    pub fn rows(&mut self, question: Value, fields: &[&str]) -> Value {
        let reply = self.reply_to_host(question);
        let row = |row: &Value| fields.iter().map(|&field| row[field].clone()).collect::<Value>();
        reply["rows"].as_array().unwrap().iter().map(row).collect()
    }

    pub fn close(&mut self, peer: PeerId) {
        self.hub.handle(peer, Input::Closed, self.now);
        self.deliver();
    }

    pub fn send(&mut self, peer: PeerId, message: Value) -> &mut Bench {
        self.hub.handle(peer, line(&message), self.now);
        while let Some(check) = self.hub.next_password_check() {
            self.hub.take_checked_password(check.run(), self.now);
        }
        self.deliver();
        self
    }

    /// Has the computer make every move that it owes, until it owes none.
    pub fn let_computer_play(&mut self) -> &mut Bench {
        while let Some(turn) = self.hub.next_computer_turn() {
            self.hub.play_computer_move(turn.decide(), self.now);
        }
        self.deliver();
        self
    }

    /// Takes all that `peer` has been sent.
    pub fn read(&mut self, peer: PeerId) -> Vec<Value> {
        self.inboxes.remove(&peer).unwrap_or_default()
    }

    /// Takes all that `peer` has been sent, the last of which must have these fields.
    #[track_caller]
    pub fn expect(&mut self, peer: PeerId, fields: Value) {
        let inbox = self.read(peer);
        assert!(inbox.last().is_some_and(|last| has(last, &fields)), "{fields} does not end {inbox:?}");
    }

    #[track_caller]
    pub fn expect_nothing(&mut self, peer: PeerId) {
        assert_eq!(self.read(peer), [Value::Null; 0]);
    }

    #[track_caller]
    pub fn expect_closed(&mut self, peer: PeerId, code: &str) {
        let inbox = self.read(peer);
        assert!(matches!(&inbox[..], [error, end] if error["code"] == code && end == CLOSED), "{inbox:?}");
    }

    /// A new connection, which has said `hello` with no token.
    pub fn greet(&mut self, name: &str) -> PeerId {
        let peer = self.connect();
        self.send(peer, json!({"type": "hello", "name": name, "pings": self.has_screens}));
        peer
    }

    pub fn log_in(&mut self, name: &str) -> PeerId {
        let peer = self.greet(name);
        let welcome = self.read(peer).remove(0);
        assert_eq!(welcome["type"], "welcome");
        self.tokens.insert(name.into(), welcome["token"].clone());
        peer
    }

    pub fn resume(&mut self, name: &str) -> PeerId {
        let peer = self.connect();
        self.send(
            peer,
            json!({"type": "hello", "name": name, "token": self.tokens[name], "pings": self.has_screens}),
        );
        peer
    }

    /// Ash and Misty, who both owe an order.
    pub fn matched(&mut self) -> [PeerId; 2] {
        let players = ["Ash", "Misty"].map(|name| self.log_in(name));
        self.all_send(players, json!({"type": "join"}))
    }

    /// Ash and Misty, with Ash on turn.
    pub fn battle(&mut self) -> [PeerId; 2] {
        let players = self.matched();
        self.all_send(players, order())
    }

    pub fn ranking(&mut self) -> Value {
        let asker = self.log_in("Oak");
        let mut reply = self.send(asker, json!({"type": "ranking"})).read(asker);
        self.close(asker);
        reply[0]["rows"].take()
    }

    pub fn all_send(&mut self, players: [PeerId; 2], message: Value) -> [PeerId; 2] {
        for peer in players {
            self.send(peer, message.clone());
        }
        self.inboxes.retain(|peer, _| !players.contains(peer));
        players
    }

    pub fn deliver(&mut self) {
        for (peer, letter) in commit_all(&mut self.hub) {
            let inbox = self.inboxes.entry(peer).or_default();
            inbox
                .extend(letter.lines.text().lines().map(|line| serde_json::from_str::<Value>(line).unwrap()));
            inbox.extend(letter.is_last.then(|| CLOSED.into()));
        }
    }
}

/// Commits, and takes every slice of the mail.
pub fn commit_all(hub: &mut Hub) -> Vec<(PeerId, Letter)> {
    let mut letters: Vec<_> = hub.commit().unwrap().collect();
    while hub.has_mail() {
        letters.extend(hub.commit().unwrap());
    }
    letters
}

pub fn open_hub(config: &Config, now: Instant, second: u64) -> Hub {
    let folder = config.data.as_deref().map(|path| DataFolder::lock(path).unwrap());
    let store = Store::open(folder, config.matches_to_keep()).unwrap();
    let capacity =
        Capacity { people: config.max_connections, connections: config.max_connections + EXTRA_CONNECTIONS };
    Hub::restore(
        config,
        crate::games::Games::load(config).unwrap(),
        store,
        capacity,
        String::new(),
        now,
        FIRST_DATE + second as i64,
    )
    .unwrap()
}

pub fn line(message: &Value) -> Input {
    Input::Line { message: ClientMessage::parse(message.to_string().as_bytes()), text: None }
}

pub fn has(message: &Value, fields: &Value) -> bool {
    fields.as_object().unwrap().iter().all(|(name, value)| message[name] == *value)
}

pub fn order() -> Value {
    json!({"type": "order", "slots": [1, 2, 3, 4, 5, 6]})
}

pub fn ended(winners: &[u8], reason: &str) -> Value {
    json!({"type": "ended", "winners": winners, "reason": reason})
}

pub fn away(seat: u8, seconds: u64) -> Value {
    json!({"type": "presence", "seat": seat, "online": false, "seconds": seconds})
}
