use serde_json::{Value, json};

use super::battle::{SQUIRTLE_FIRST, attack, join_room, order, switch};
use super::glori::roll;
use super::{Host, Peer};

/// A player who outlives servers. It remembers every event, and holds each new server to them.
pub struct Veteran {
    pub pass: Value,
    pub events: Vec<Value>,
    last_move: Option<Value>,
}

impl From<Peer> for Veteran {
    /// A player who has been matched, and has made no move.
    fn from(peer: Peer) -> Veteran {
        Veteran { pass: peer.pass(), events: Vec::new(), last_move: None }
    }
}

impl Veteran {
    /// Two who have been matched in `room`, and have stepped away before their first move.
    pub fn pair(server: &impl Host, room: &str) -> [Veteran; 2] {
        let names = [format!("Ash {room}"), format!("Misty {room}")];
        let players = server.matched([&names[0], &names[1]], join_room(room));
        players.map(|peer| Veteran { pass: peer.hang_up(), events: Vec::new(), last_move: None })
    }

    /// Has a pair play until their match or their server ends. Returns the last message that each got.
    pub fn play_both([one, two]: &mut [Veteran; 2], server: &impl Host) -> [Option<Value>; 2] {
        let (first, second) = (server.connect(), server.connect());
        std::thread::scope(|scope| {
            let other = scope.spawn(|| two.play(second, || ()));
            [one.play(first, || ()), other.join().unwrap()]
        })
    }

    /// Resumes, and plays until `ended`, `shutting_down` or a dead link. Calls `moved` with each move in flight.
    pub fn play(&mut self, mut peer: Peer, moved: impl Fn()) -> Option<Value> {
        peer.try_send(&self.pass);
        // It cannot know whether its last move arrived, so it sends that again.
        if let Some(last_move) = &self.last_move {
            peer.try_send(last_move);
        }
        let mut seen = 0;
        loop {
            let message = peer.try_receive()?;
            match message["type"].as_str().unwrap() {
                "welcome" | "matched" | "presence" => {}
                "error" => match message["code"].as_str().unwrap() {
                    "shutting_down" => return Some(message),
                    "stale_request" | "not_your_turn" => {}
                    _ => panic!("{message}"),
                },
                "request" => {
                    assert_eq!(seen, self.events.len(), "an announced event was lost");
                    peer.try_send(self.last_move.insert(answer(&message)));
                    moved();
                }
                kind => {
                    assert_eq!(message["seq"], seen + 1, "{message}");
                    match self.events.get(seen) {
                        Some(announced) => assert_eq!(&message, announced),
                        None => self.events.push(message.clone()),
                    }
                    seen += 1;
                    if kind == "ended" {
                        return Some(message);
                    }
                }
            }
        }
    }

    pub fn has_finished(&self) -> bool {
        self.events.last().is_some_and(|event| event["type"] == "ended")
    }
}

/// The move depends on the request's id, so one that is played twice changes the rest of the battle.
fn answer(request: &Value) -> Value {
    let id = request["id"].as_u64().unwrap();
    let mut play = match (request["kind"].as_str().unwrap(), request["switch"][0].as_i64()) {
        ("roll", _) => roll(),
        ("order", _) => order(SQUIRTLE_FIRST),
        (kind, Some(slot)) if kind == "replace" || id.is_multiple_of(3) => switch(slot),
        _ => attack(),
    };
    play["id"] = json!(id);
    play
}
