//! Seats outlive connections, and only a token leads back to one.

use serde_json::{Value, json};

use crate::support::battle::*;
use crate::support::{Host, TestServer};

fn presence(seat: u8, online: bool) -> Value {
    json!({"type": "presence", "seat": seat, "online": online})
}

#[test]
fn a_player_who_comes_back_gets_the_match_every_event_and_the_open_request() {
    let server = TestServer::start();
    let [mut ash, mut misty] = fighting(&server, join());
    let pass = misty.pass();
    misty.stop_sending().expect_closed();
    ash.expect(json!({"type": "presence", "seat": 2, "online": false, "seconds": 120}));
    let missed = [ash.send(attack()).receive(), ash.receive()];

    let mut misty = server.resume(&pass);
    misty.expect(json!({"type": "matched", "match": 1, "seat": 2, "players": ["Ash", "Misty"]}));
    misty.expect(json!({"type": "started", "seq": 1}));
    misty.expect(json!({"type": "turn", "seq": 2}));
    assert_eq!([misty.receive(), misty.receive()], missed);
    misty.expect(json!({"type": "request", "id": 2, "kind": "action", "switch": [2, 3, 4, 5, 6]}));
    ash.expect(presence(2, true));
    misty.send(attack());
    all_expect(&mut [ash, misty], json!({"type": "attacked", "seq": 5, "seat": 2}));
}

#[test]
fn welcome_can_come_last_to_mark_the_end_of_what_is_resumed() {
    let server = TestServer::start();
    let [mut pass, _] = fighting(&server, join()).map(|peer| peer.hang_up());
    pass["welcome_last"] = true.into();
    let mut ash = server.connect();
    let kinds: Vec<_> = ash.send(pass).unread().iter().map(|message| message["type"].clone()).collect();
    assert_eq!(kinds, ["matched", "started", "turn", "request", "presence", "welcome"]);

    let newcomer = json!({"type": "hello", "name": "Brock", "welcome_last": true});
    server.connect().send(newcomer).expect(json!({"type": "welcome"}));
}

#[test]
fn a_new_connection_takes_over_at_once_from_one_that_never_closed() {
    let server = TestServer::start();
    let [mut silent, mut misty] = fighting(&server, join());
    let mut ash = server.resume(&silent.pass());
    assert_eq!(ash.skip_to("request")["id"], 2);
    silent.send(forfeit()).expect_error("replaced");
    silent.expect_closed();
    drop(silent);
    // To Misty nobody has left, and the old connection has no say any more.
    misty.expect_nothing();
    ash.send(attack());
    all_expect(&mut [ash, misty], json!({"type": "attacked", "seq": 3, "seat": 1}));
}

#[test]
fn a_move_sent_again_after_coming_back_is_played_once() {
    let server = TestServer::start();
    let [mut ash, mut misty] = fighting(&server, join());
    let first = json!({"type": "attack", "id": 2});
    let pass = ash.send(first.clone()).pass();
    ash.hang_up();
    misty.skip_to("request");
    misty.send(attack()).skip_to("attacked");
    let mut ash = server.resume(&pass);
    assert_eq!(ash.skip_to("request")["id"], 3);
    ash.refused(first, "stale_request");
}

#[test]
fn whoever_comes_back_first_is_told_that_the_other_is_away() {
    let server = TestServer::start();
    let [_, misty] = fighting(&server, join()).map(|peer| peer.hang_up());
    let mut misty = server.resume(&misty);
    misty.skip_to("turn");
    misty.expect(presence(1, false));
    misty.expect_nothing();
}

#[test]
fn neither_a_name_nor_a_match_number_nor_anothers_token_claims_a_seat() {
    let server = TestServer::start();
    let [ash, mut misty] = fighting(&server, join());
    let pass = ash.hang_up();
    misty.expect(presence(1, false));

    // As the next student at a shared account would be: a newcomer, unless they choose the saved token.
    let mut next = server.connect();
    next.refused(hello("ASH"), "name_taken");
    next.refused(json!({"type": "hello", "name": "Ash", "match": 1, "seat": 1}), "name_taken");
    for token in [json!(""), json!("1"), json!("0".repeat(32)), misty.pass()["token"].clone()] {
        next.refused(json!({"type": "hello", "name": "Ash", "token": token}), "bad_token");
    }
    next.refused(json!({"type": "hello", "name": "Gary", "token": pass["token"]}), "bad_token");
    next.send(json!({"type": "hello", "name": "Gary", "match": 1})).expect(json!({"type": "welcome"}));
    next.refused(attack(), "out_of_place");
    next.send(json!({"type": "join", "match": 1})).expect(json!({"type": "waiting", "players": ["Gary"]}));

    misty.expect_nothing();
    server.resume(&pass).expect(json!({"type": "matched", "match": 1, "seat": 1}));
}

#[test]
fn a_match_that_ended_is_sent_until_its_player_joins_or_leaves() {
    for moving_on in [join(), json!({"type": "leave"})] {
        let server = TestServer::start();
        let [ash, mut misty] = choosing(&server, join());
        let pass = ash.hang_up();
        misty.send(forfeit()).skip_to("ended");
        misty.hang_up();
        for is_last in [false, true] {
            let mut ash = server.resume(&pass);
            ash.expect(json!({"type": "matched", "match": 1, "seat": 1}));
            ash.expect(json!({"type": "ended", "seq": 1, "winners": [1], "reason": "forfeit"}));
            ash.refused(json!({"type": "rematch"}), "opponent_left");
            if is_last {
                ash.send(moving_on.clone());
            }
            ash.hang_up();
        }
        server.resume(&pass).expect_nothing();
    }
}

#[test]
fn an_old_token_never_displaces_the_names_new_holder() {
    let server = TestServer::start();
    let [old, _] = finished(&server, join()).map(|peer| peer.hang_up());
    let [mut ash, _misty] = choosing(&server, join());
    server.connect().refused(old.clone(), "name_taken");
    ash.expect_nothing();
    let new = ash.hang_up();
    server.connect().refused(old, "name_taken");
    server.resume(&new).expect(json!({"type": "matched", "match": 2}));
}

#[test]
fn a_token_that_never_sat_and_a_place_in_a_queue_end_with_their_connection() {
    let server = TestServer::start();
    let mut older = server.waiting("Ash", join());
    let mut newer = server.resume(&older.pass());
    older.expect_error("replaced");
    server.player("Misty").send(join()).expect(json!({"type": "waiting", "players": ["Misty"]}));
    newer.expect_nothing();
    let pass = newer.hang_up();
    server.connect().refused(pass, "bad_token");
}

#[test]
fn a_token_follows_its_player_into_a_rematch() {
    let server = TestServer::start();
    let mut players = finished(&server, join());
    for peer in &mut players {
        peer.send(json!({"type": "rematch"}));
    }
    let [mut ash, _misty] = players;
    ash.skip_to("matched");
    server.resume(&ash.hang_up()).expect(json!({"type": "matched", "match": 2, "seat": 2}));
}
