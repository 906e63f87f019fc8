//! What players can do once their match has ended.

use serde_json::{Value, json};

use crate::support::battle::*;
use crate::support::{Host, TestServer};

fn rematch() -> Value {
    json!({"type": "rematch"})
}

#[test]
fn a_rematch_keeps_the_options_and_swaps_the_seats() {
    let server = TestServer::start();
    let options = json!({"roster": "full", "max_switches": 2});
    let [mut ash, mut misty] = finished(&server, json!({"type": "join", "options": options}));
    ash.send(rematch()).expect_nothing();
    misty.expect(json!({"type": "rematch_offered", "seat": 1}));
    misty.send(rematch());
    for (seat, peer) in [(1, &mut misty), (2, &mut ash)] {
        peer.expect(
            json!({"type": "matched", "match": 2, "seat": seat, "players": ["Misty", "Ash"], "options": options}),
        );
        peer.expect(json!({"type": "request", "id": 1, "kind": "order"}));
    }
    ash.send(json!({"type": "forfeit"})).expect(json!({"type": "ended", "seq": 1, "winners": [1]}));
}

#[test]
fn asking_twice_changes_nothing() {
    let server = TestServer::start();
    let [mut ash, mut misty] = finished(&server, join());
    misty.send(rematch()).send(rematch()).expect_nothing();
    ash.expect(json!({"type": "rematch_offered", "seat": 2}));
    ash.expect_nothing();
}

#[test]
fn whoever_asked_or_asks_later_is_told_that_the_opponent_left() {
    for departure in [Some(json!({"type": "leave"})), Some(join()), None] {
        let server = TestServer::start();
        let [mut ash, mut misty] = finished(&server, join());
        ash.send(rematch()).expect_nothing();
        match departure {
            Some(message) => misty.send(message),
            None => misty.stop_sending(),
        };
        ash.expect_error("opponent_left");
        ash.refused(rematch(), "opponent_left");
    }
}

#[test]
fn whoever_did_not_ask_hears_nothing_of_a_departure() {
    let server = TestServer::start();
    let [mut ash, misty] = finished(&server, join());
    misty.hang_up();
    ash.expect_nothing();
    ash.refused(rematch(), "opponent_left");
    ash.send(join()).expect(json!({"type": "waiting", "players": ["Ash"]}));
}

#[test]
fn a_refused_join_does_not_decline_a_rematch() {
    let server = TestServer::start();
    let [mut ash, mut misty] = finished(&server, join());
    misty.refused(json!({"type": "join", "game": "chess"}), "bad_option");
    ash.send(rematch()).expect_nothing();
    misty.expect(json!({"type": "rematch_offered"}));
    misty.send(rematch()).expect(json!({"type": "matched", "match": 2}));
}

#[test]
fn a_rematch_needs_a_match_that_has_ended_and_was_not_left() {
    let server = TestServer::start();
    server.player("Brock").refused(rematch(), "out_of_place");
    let [mut ash, _misty] = choosing(&server, join());
    ash.refused(rematch(), "out_of_place");
    ash.send(json!({"type": "forfeit"})).expect(json!({"type": "ended"}));
    ash.send(json!({"type": "leave"})).refused(rematch(), "out_of_place");
}
