//! Seats outlive connections, and only a token leads back to one.

use serde_json::{Value, json};

use crate::support::battle::*;
use crate::support::{Host, TestServer};

fn presence(seat: u8, online: bool) -> Value {
    json!({"type": "presence", "seat": seat, "online": online})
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
        misty.send(json!({"type": "leave"}));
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
