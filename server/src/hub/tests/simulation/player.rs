//! A player on a bad link, who knows only what it is sent. It plays any game, in any seat.

use batalha_protocol::{Folded, MatchId};
use rand::RngExt;
use rand::seq::IndexedRandom;
use serde_json::{Value, json};

use super::games::GAMES;
use super::ledger::Ledger;
use super::{CAPACITY, GRACE, ROOM_CODES, TURN, World};
use crate::hub::PeerId;
use crate::hub::people::Place;

#[derive(Default)]
pub struct Player {
    pub name: String,
    pub peer: Option<PeerId>,
    token: Option<String>,
    /// Whether it is a screen rather than a script.
    pings: bool,
    /// It does nothing before this second.
    idle_until: u64,
    is_waiting: bool,
    /// Whether the hub was keeping a seat for it when it last said `hello`.
    holds_seat: bool,
    seat: Option<Seat>,
    /// How many moves it has sent again in this batch. Each must be refused.
    repeats: usize,
}

/// Its part in its latest match.
#[derive(Default)]
struct Seat {
    id: MatchId,
    number: u64,
    /// How many events this connection has brought.
    events: usize,
    has_ended: bool,
    /// Whether it has its place, and so may go before the end.
    is_placed: bool,
    request: Option<Value>,
    /// The id of the latest request, and how many events came before it.
    asked: Option<(u64, usize)>,
    /// A move in the batch that is not committed yet.
    in_flight: Option<Value>,
    /// The last move that is known to be committed.
    played: Option<Value>,
}

impl Player {
    pub fn new(number: usize) -> Player {
        Player { name: format!("p{number}"), pings: !number.is_multiple_of(4), ..Player::default() }
    }

    pub fn is_done(&self) -> bool {
        self.peer.is_some() && self.token.is_some() && self.seat.as_ref().is_none_or(|seat| seat.has_ended)
    }

    pub fn act(&mut self, world: &mut World) {
        if let Some(peer) = self.peer.filter(|_| self.pings) {
            world.send(peer, &json!({"type": "ping"}));
        }
        if world.second < self.idle_until {
            return;
        }
        let Some(peer) = self.peer else {
            let peer = *self.peer.insert(world.connect());
            let name = Folded::new(&self.name);
            let holder = world.hub().people.named(&name);
            self.holds_seat = holder.is_some_and(|holder| matches!(holder.place, Place::Seated(..)));
            if self.holds_seat && world.hub().people.count() >= CAPACITY {
                world.ledger.note("back in while full");
            }
            return world.send(
                peer,
                &json!({"type": "hello", "name": self.name, "token": self.token, "pings": self.pings}),
            );
        };
        if self.token.is_none() {
            world.send(peer, &json!({"type": "hello", "name": self.name, "pings": self.pings}));
        } else if world.is_open && world.rng.random_bool(0.02) {
            // Sometimes its last line gets through, and the reply does not.
            if world.rng.random() {
                self.play(peer, world);
            }
            // With no FIN, the hub keeps the old connection until the new one takes over.
            if world.rng.random() {
                world.close(peer);
            }
            self.lose_link(world, 0.3);
        } else {
            self.play(peer, world);
        }
    }

    /// Forgets the connection. With chance `lateness`, the player comes back after the grace time.
    pub fn lose_link(&mut self, world: &mut World, lateness: f64) {
        let delay = if world.rng.random_bool(lateness) { GRACE + 1 } else { world.rng.random_range(0..3) };
        (self.peer, self.is_waiting, self.repeats) = (None, false, 0);
        self.idle_until = world.second + delay;
        if let Some(seat) = &mut self.seat {
            (seat.events, seat.request, seat.in_flight) = (0, None, None);
        }
    }

    fn play(&mut self, peer: PeerId, world: &mut World) {
        let Some(seat) = self.seat.as_mut().filter(|seat| !seat.has_ended) else {
            return self.join(peer, world);
        };
        // Somebody has to stay, for the ledger to hear the end.
        let may_leave = seat.is_placed && !world.ledger.matches[&seat.id].is_against_computer();
        if may_leave && world.is_open && world.rng.random_bool(0.3) {
            world.ledger.note("left early");
            world.send(peer, &json!({"type": "leave"}));
            return self.join(peer, world);
        }
        if let Some(old) = seat.played.as_ref().filter(|_| world.rng.random_bool(0.05)) {
            world.send(peer, old);
            self.repeats += 1;
        }
        // Most matches are given up early, which keeps the run short. The others can reach their natural end.
        if seat.id % 25 != 0 && world.rng.random_bool(0.04) {
            world.send(peer, &json!({"type": "forfeit"}));
        } else if world.rng.random_bool(0.015) {
            self.idle_until = world.second + world.rng.random_range(TURN - 2..TURN + 3);
        } else if let Some(request) = seat.request.take() {
            let mut answer = (world.ledger.matches[&seat.id].game.answer)(&request, &mut world.rng);
            answer["id"] = request["id"].clone();
            world.send(peer, &answer);
            if world.rng.random_bool(0.05) {
                world.send(peer, &answer);
                self.repeats += 1;
            }
            seat.in_flight = Some(answer);
        }
    }

    fn join(&mut self, peer: PeerId, world: &mut World) {
        if world.is_open && !self.is_waiting {
            let game = GAMES.choose(&mut world.rng).unwrap();
            let options = (game.options)(&mut world.rng);
            let room = ROOM_CODES.choose(&mut world.rng).filter(|_| world.rng.random_bool(0.1));
            let room = room.map(|code| format!("{} {code}", game.name));
            let mut join = json!({"type": "join", "game": game.name, "options": options, "room": room});
            if world.rng.random_bool(0.04) {
                join["computer"] = "easy".into();
            }
            world.send(peer, &join);
            (self.is_waiting, self.seat) = (true, None);
        }
    }

    /// Reads all that one commit sent it, which may be nothing.
    pub fn read(&mut self, lines: &str, ledger: &mut Ledger) {
        if let Some(seat) = self.seat.as_mut().filter(|seat| seat.in_flight.is_some()) {
            seat.played = seat.in_flight.take();
        }
        let mut refusals = 0;
        for line in lines.lines() {
            // The ledger parses each event once, however many players get it.
            if line.contains(r#""seq":"#) {
                // With no seat, this is the last of a match that it has just left.
                let Some(seat) = &mut self.seat else { continue };
                seat.events += 1;
                ledger.event(seat.id, seat.events, line);
                seat.has_ended |= line.contains(r#""type":"ended""#);
                if line.contains(r#""type":"finished""#)
                    && line.contains(&format!(r#""seat":{},"#, seat.number))
                {
                    (seat.is_placed, seat.request) = (true, None);
                }
                continue;
            }
            let message: Value = serde_json::from_str(line).unwrap();
            match message["code"].as_str().or(message["type"].as_str()).unwrap() {
                "welcome" => self.token = message["token"].as_str().map(String::from),
                "matched" => self.sit(&message, ledger),
                "request" => self.seat.as_mut().unwrap().take_request(message),
                "waiting" | "presence" | "paused" | "verdict" | "pong" => {}
                "kicked" | "bad_token" if ledger.kicked.contains(&self.name) => {
                    (self.token, self.seat) = (None, None)
                }
                "server_full" if !self.holds_seat => ledger.note("server_full"),
                "room_full" => self.is_waiting = false,
                // Only a token that has never sat in a match ends with its connection.
                "bad_token" if self.seat.is_none() => self.token = None,
                code @ ("not_your_turn" | "stale_request" | "out_of_place") => {
                    ledger.note(code);
                    refusals += 1;
                }
                _ => panic!("{} did not expect {line}", self.name),
            }
        }
        let repeats = std::mem::take(&mut self.repeats);
        assert!(refusals >= repeats, "a move of {} was played twice", self.name);
        // A first try may be refused only because the seat had just stopped playing.
        assert!(refusals == repeats || lines.contains("out_of_place"), "{} was refused: {lines}", self.name);
    }

    fn sit(&mut self, matched: &Value, ledger: &mut Ledger) {
        let id = serde_json::from_value(matched["match"].clone()).unwrap();
        let number = matched["seat"].as_u64().unwrap();
        assert_eq!(matched["players"][number as usize - 1], self.name);
        ledger.matched(id, matched);
        self.is_waiting = false;
        let seat = self.seat.get_or_insert_with(|| Seat { id, number, ..Seat::default() });
        assert_eq!(seat.id, id, "{} came back to another match", self.name);
    }

    /// Once all have read their letters, whoever is connected to a match has its whole log.
    pub fn check_log(&self, ledger: &Ledger) {
        if let Some(seat) = self.seat.as_ref().filter(|_| self.peer.is_some()) {
            let told = ledger.matches[&seat.id].log.len();
            assert_eq!(seat.events, told, "{} lacks announced events of match {}", self.name, seat.id);
        }
    }
}

impl Seat {
    fn take_request(&mut self, request: Value) {
        let answered = self.played.as_ref().and_then(|played| played["id"].as_u64());
        assert!(request["id"].as_u64() > answered, "match {} asks again for a committed move", self.id);
        let id = request["id"].as_u64().unwrap();
        // A secret move that a restart forgot would show only like this.
        if let Some((last_id, events)) = self.asked.replace((id, self.events)) {
            assert!(
                id == last_id || self.events > events,
                "match {} asks anew with no event between",
                self.id
            );
        }
        self.request = Some(request);
    }
}
