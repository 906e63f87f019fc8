//! The Pokémon battle's words, and the stretches of a battle that many tests pass through.

use serde_json::{Value, json};

use super::{Host, Peer};

pub const MISS: u8 = 0;
pub const CRITICAL: u8 = 10;
pub const NORMAL: u8 = 50;

pub const SQUIRTLE_FIRST: [i64; 6] = [1, 2, 3, 4, 5, 6];
pub const BULBASAUR_FIRST: [i64; 6] = [2, 1, 3, 4, 5, 6];
pub const CHARMANDER_FIRST: [i64; 6] = [3, 2, 1, 4, 5, 6];
pub const PSYDUCK_FIRST: [i64; 6] = [4, 2, 3, 1, 5, 6];

pub fn hello(name: &str) -> Value {
    json!({"type": "hello", "name": name})
}

pub fn forfeit() -> Value {
    json!({"type": "forfeit"})
}

pub fn join_room(code: &str) -> Value {
    json!({"type": "join", "room": code})
}

pub fn join() -> Value {
    json!({"type": "join"})
}

pub fn watch(id: i64) -> Value {
    json!({"type": "watch", "match": id})
}

pub fn chat(text: &str) -> Value {
    json!({"type": "chat", "text": text})
}

pub fn order(slots: [i64; 6]) -> Value {
    json!({"type": "order", "slots": slots})
}

pub fn attack() -> Value {
    json!({"type": "attack"})
}

pub fn switch(slot: i64) -> Value {
    json!({"type": "switch", "slot": slot})
}

/// Ash and Misty, who have each been asked for an order.
#[track_caller]
pub fn choosing(server: &impl Host, join: Value) -> [Peer; 2] {
    let mut players = server.matched(["Ash", "Misty"], join);
    all_expect(&mut players, json!({"type": "request", "id": 1, "kind": "order"}));
    players
}

/// Ash's Squirtle faces Misty's Charmander, and Ash has been asked to act.
#[track_caller]
pub fn fighting(server: &impl Host, join: Value) -> [Peer; 2] {
    let mut players = choosing(server, join);
    players[0].send(order(SQUIRTLE_FIRST));
    players[1].send(order(CHARMANDER_FIRST));
    all_expect(&mut players, json!({"type": "started", "seq": 1, "first": 1}));
    all_expect(&mut players, json!({"type": "turn", "seq": 2, "number": 1, "seat": 1}));
    players[0].expect(json!({"type": "request", "id": 2, "kind": "action"}));
    players
}

/// Ash and Misty, just after Misty has given up.
#[track_caller]
pub fn finished(server: &impl Host, join: Value) -> [Peer; 2] {
    let mut players = choosing(server, join);
    players[1].send(json!({"type": "forfeit"}));
    all_expect(&mut players, json!({"type": "ended", "winners": [1], "reason": "forfeit"}));
    players
}

/// Has two new connections play a battle that counts: the loser gives up after the winner's first attack.
#[track_caller]
pub fn beat(server: &impl Host, winner: &str, loser: &str) -> [Peer; 2] {
    let mut players = server.matched([winner, loser], join());
    for peer in &mut players {
        peer.send(order(SQUIRTLE_FIRST));
    }
    players[0].skip_to("turn");
    players[0].send(attack()).skip_to("attacked");
    players[1].send(forfeit());
    for peer in &mut players {
        assert_eq!(peer.skip_to("ended")["winners"], json!([1]));
    }
    players
}

#[track_caller]
pub fn all_expect(peers: &mut [Peer], expected: Value) {
    for peer in peers {
        peer.expect(expected.clone());
    }
}

/// Attacks whenever it may, until the match ends. Returns every event, having checked their numbers.
pub fn attack_to_the_end(peer: &mut Peer) -> Vec<Value> {
    let mut events = Vec::new();
    loop {
        let message = peer.receive();
        if message["type"] == "request" {
            peer.send(match message["kind"].as_str().unwrap() {
                "order" => order(SQUIRTLE_FIRST),
                "replace" => switch(message["switch"][0].as_i64().unwrap()),
                _ => attack(),
            });
            continue;
        }
        assert_eq!(message["seq"], events.len() + 1, "{message}");
        let is_last = message["type"] == "ended";
        events.push(message);
        if is_last {
            return events;
        }
    }
}

/// Has two new players fight a whole battle in a room of their own. Returns the events, which both must see.
pub fn play_out(server: &impl Host, room: &str) -> Vec<Value> {
    let names = [format!("Ash {room}"), format!("Misty {room}")];
    fight(server.matched([&names[0], &names[1]], json!({"type": "join", "room": room})))
}

/// Has players who have just been matched fight to the end. Returns the events, which both must see.
pub fn fight([mut one, mut two]: [Peer; 2]) -> Vec<Value> {
    let other = std::thread::spawn(move || attack_to_the_end(&mut two));
    let events = attack_to_the_end(&mut one);
    assert_eq!(events, other.join().unwrap());
    events
}
