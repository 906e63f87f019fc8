//! GLORI's words, and races over TCP.

use serde_json::{Value, json};

use super::track::NAMES;
use super::{Host, Peer};

pub fn join_race(options: Value) -> Value {
    json!({"type": "join", "game": "glori", "options": options})
}

pub fn singles(players: usize) -> Value {
    join_race(json!({"players": players}))
}

pub fn pairs() -> Value {
    join_race(json!({"mode": "pairs"}))
}

pub fn roll() -> Value {
    json!({"type": "roll"})
}

pub fn rolled(seat: u8, die: u8, to: u8, effect: &str) -> Value {
    json!({"type": "rolled", "seat": seat, "die": die, "to": to, "effect": effect})
}

pub fn skipped(seat: u8) -> Value {
    json!({"type": "skipped", "seat": seat})
}

pub fn placed(seat: u8, place: u8) -> Value {
    json!({"type": "finished", "seat": seat, "place": place})
}

pub fn points(points: &[u8]) -> Value {
    json!({"type": "race_stats", "points": points})
}

pub fn ended(winners: &[u8], reason: &str) -> Value {
    json!({"type": "ended", "winners": winners, "reason": reason})
}

/// The players of one race, driven from one thread. The server's dice decide who is on turn.
pub struct Racers {
    /// By seat. `None` for whoever has been taken away.
    peers: Vec<Option<Peer>>,
    /// Every event so far. All who are present have been sent the same.
    pub events: Vec<Value>,
    /// The open request, and the index of its seat.
    pub asked: Option<(usize, Value)>,
}

impl Racers {
    /// A race that has started, between the first of [`NAMES`].
    #[track_caller]
    pub fn start<const SEATS: usize>(server: &impl Host, join: Value) -> Racers {
        let peers = server.matched::<SEATS>(std::array::from_fn(|index| NAMES[index]), join);
        let mut racers = Racers { peers: peers.map(Some).into(), events: Vec::new(), asked: None };
        racers.catch_up();
        racers
    }

    pub fn peer(&mut self, index: usize) -> &mut Peer {
        self.peers[index].as_mut().unwrap()
    }

    pub fn take(&mut self, index: usize) -> Peer {
        self.peers[index].take().unwrap()
    }

    pub fn on_turn(&self) -> usize {
        self.asked.as_ref().unwrap().0
    }

    /// Sends a message that makes events, and has everyone read them.
    #[track_caller]
    pub fn send(&mut self, index: usize, message: Value) -> Value {
        // The first event shows that the message has been handled.
        let first = self.peer(index).send(message).receive();
        self.read_all(Some((index, first)))
    }

    #[track_caller]
    pub fn roll(&mut self) -> Value {
        let (index, request) = self.asked.take().unwrap();
        self.send(index, json!({"type": "roll", "id": request["id"]}))
    }

    /// Rolls until there is an event of this type, and returns the first such.
    #[track_caller]
    pub fn roll_until(&mut self, kind: &str) -> Value {
        loop {
            if let Some(event) = self.events.iter().find(|event| event["type"] == kind) {
                return event.clone();
            }
            self.roll();
        }
    }

    /// Has everyone read all that they have been sent, which may be only events and a request. Returns the events.
    #[track_caller]
    pub fn catch_up(&mut self) -> Value {
        self.read_all(None)
    }

    #[track_caller]
    fn read_all(&mut self, mut read_early: Option<(usize, Value)>) -> Value {
        let mut news: Option<Vec<Value>> = None;
        for (index, peer) in self.peers.iter_mut().enumerate() {
            let Some(peer) = peer else { continue };
            let mut messages =
                Vec::from_iter(read_early.take_if(|(reader, _)| *reader == index).map(|(_, first)| first));
            messages.extend(peer.unread());
            if let Some(request) = messages.pop_if(|last| last["type"] == "request") {
                assert_eq!(request["kind"], "roll");
                self.asked = Some((index, request));
            }
            assert_eq!(news.get_or_insert_with(|| messages.clone()), &messages);
        }
        let news = news.unwrap();
        for event in &news {
            assert_eq!(event["seq"], self.events.len() + 1, "{event}");
            self.events.push(event.clone());
        }
        news.into()
    }
}
