//! Requests, the moves that answer them, and each reason for refusing one.

use serde_json::json;

use crate::support::battle::*;
use crate::support::{Host, TestServer};

#[test]
fn an_order_stays_secret_until_both_have_chosen() {
    let server = TestServer::start();
    let [mut ash, mut misty] = choosing(&server, join());
    misty.send(order(CHARMANDER_FIRST)).expect_nothing();
    ash.expect_nothing();
    misty.refused(order(PSYDUCK_FIRST), "not_your_turn");
    let started = ash.send(order(BULBASAUR_FIRST)).expect(json!({"type": "started"}));
    assert_eq!(
        [&started["teams"][0][0]["name"], &started["teams"][1][0]["name"]],
        ["Bulbasaur", "Charmander"]
    );
    assert_eq!(misty.receive(), started);
}

#[test]
fn an_order_is_six_different_positions_in_the_roster() {
    let server = TestServer::start();
    let [mut ash, _misty] = choosing(&server, join());
    for last in [1, 0, -1, 7, 262, i64::MIN] {
        ash.refused(order([1, 2, 3, 4, 5, last]), "bad_order");
    }
    for slots in [json!([]), json!([1, 2, 3, 4, 5]), json!([1, 2, 3, 4, 5, 6, 1])] {
        ash.refused(json!({"type": "order", "slots": slots}), "bad_order");
    }
    ash.send(json!({"type": "order", "slots": SQUIRTLE_FIRST, "id": 1})).expect_nothing();
}

#[test]
fn both_see_the_events_and_then_only_the_next_player_is_asked() {
    let server = TestServer::start();
    let mut players = fighting(&server, join());
    players[0].send(attack());
    all_expect(
        &mut players,
        json!({"type": "attacked", "seq": 3, "seat": 1, "base": 27, "multiplier": 2,
               "outcome": "normal", "damage": 54, "hp": 41}),
    );
    all_expect(&mut players, json!({"type": "turn", "seq": 4, "number": 2, "seat": 2}));
    players[0].expect_nothing();
    players[1].expect(json!({"type": "request", "id": 2, "kind": "action", "switch": [2, 3, 4, 5, 6]}));

    players[1].send(switch(4));
    all_expect(&mut players, json!({"type": "switched", "seq": 5, "seat": 2, "slot": 4, "forced": false}));
    all_expect(&mut players, json!({"type": "turn", "seq": 6, "number": 3, "seat": 1}));
    players[0].expect(json!({"type": "request", "id": 3, "kind": "action"}));
    players[1].expect_nothing();
}

#[test]
fn a_fainted_pokemon_is_replaced_and_its_trainer_then_takes_the_turn() {
    let server = TestServer::rolling(&[CRITICAL]);
    let mut players = fighting(&server, join());
    players[0].send(attack());
    all_expect(&mut players, json!({"type": "attacked", "damage": 108, "hp": 0}));
    all_expect(&mut players, json!({"type": "fainted", "seat": 2, "slot": 1}));
    let [ash, misty] = &mut players;
    misty.expect(json!({"type": "request", "id": 2, "kind": "replace", "switch": [2, 3, 4, 5, 6]}));
    ash.refused(attack(), "not_your_turn");
    misty.refused(json!({"type": "attack", "id": 1}), "stale_request");
    misty.refused(attack(), "must_replace");
    misty.refused(order(SQUIRTLE_FIRST), "wrong_move");
    misty.refused(switch(1), "fainted");

    misty.send(switch(3));
    all_expect(&mut players, json!({"type": "switched", "seat": 2, "slot": 3, "forced": true}));
    all_expect(&mut players, json!({"type": "turn", "number": 2, "seat": 2}));
    players[1].expect(json!({"type": "request", "id": 3, "kind": "action", "switch": [2, 4, 5, 6]}));
}

#[test]
fn a_refused_move_costs_no_turn_and_no_roll_and_the_opponent_never_knows() {
    let server = TestServer::rolling(&[NORMAL, MISS]);
    let [mut ash, mut misty] = fighting(&server, join());
    ash.refused(switch(1), "already_active");
    for slot in [0, 7, -1, 258, i64::MAX] {
        ash.refused(switch(slot), "bad_slot");
    }
    ash.refused(json!({"type": "attack", "id": 3}), "stale_request");
    misty.expect_nothing();
    ash.send(json!({"type": "attack", "id": 2})).expect(json!({"seq": 3, "outcome": "normal"}));
}

#[test]
fn a_move_with_several_faults_gets_the_first_error_that_fits() {
    let server = TestServer::start();
    let [mut ash, mut misty] = fighting(&server, join());
    misty.refused(json!({"type": "switch", "slot": "9", "id": 9}), "bad_message");
    misty.refused(json!({"type": "switch", "slot": 9, "id": 9}), "not_your_turn");
    ash.refused(json!({"type": "order", "slots": [], "id": 9}), "stale_request");
    ash.refused(json!({"type": "order", "slots": [], "id": 2}), "wrong_move");
}

#[test]
fn only_an_order_answers_the_first_request() {
    let server = TestServer::start();
    let [mut ash, _misty] = choosing(&server, join());
    ash.refused(attack(), "wrong_move");
    ash.refused(switch(9), "wrong_move");
}

#[test]
fn a_move_sent_twice_with_its_id_is_played_once() {
    let server = TestServer::start();
    let [mut ash, mut misty] = fighting(&server, join());
    ash.send(json!({"type": "attack", "id": 2}));
    misty.skip_to("request");
    misty.send(attack());
    assert_eq!(ash.skip_to("request")["id"], 3);
    ash.refused(json!({"type": "attack", "id": 2}), "stale_request");
}

#[test]
fn a_move_with_no_match_being_played_is_out_of_place() {
    let server = TestServer::start();
    let [ash, _misty] = finished(&server, join());
    for mut peer in [server.player("Brock"), server.waiting("Gary", join()), ash] {
        for message in [order(SQUIRTLE_FIRST), attack(), switch(9), json!({"type": "forfeit"})] {
            peer.refused(message, "out_of_place");
        }
    }
}
