//! Each way in which a match ends, as its players are told.

use serde_json::json;

use crate::support::battle::*;
use crate::support::{Host, Peer, TestServer, assert_fits};

/// Switches whenever asked, `count` times in all, starting with seat 1, whose request has been read.
fn switch_in_turns(players: &mut [Peer; 2], count: usize) {
    let mut slot = 2;
    for turn in 0..count {
        if turn > 0 {
            slot = players[turn % 2].skip_to("request")["switch"][0].as_i64().unwrap();
        }
        players[turn % 2].send(switch(slot));
    }
}

#[test]
fn a_knockout_ends_with_the_statistics_and_the_winner() {
    let server = TestServer::rolling(&[CRITICAL, MISS]);
    let events = play_out(&server, "gym");
    assert_fits(
        &json!(events[events.len() - 3..]),
        &json!([
            {"type": "fainted", "seat": 2, "slot": 6},
            {"type": "stats", "turns": 27, "criticals": 14, "misses": 13,
             "top_damage": [{"seat": 1, "slot": 1, "damage": 603}]},
            {"type": "ended", "winners": [1], "reason": "knockout"},
        ]),
    );
}

#[test]
fn a_player_may_forfeit_out_of_turn() {
    let server = TestServer::start();
    let mut players = fighting(&server, join());
    players[1].send(json!({"type": "forfeit"}));
    all_expect(&mut players, json!({"type": "stats", "seq": 3, "turns": 0, "top_damage": []}));
    all_expect(&mut players, json!({"type": "ended", "seq": 4, "winners": [1], "reason": "forfeit"}));
    players[0].refused(attack(), "out_of_place");
}

#[test]
fn a_forfeit_before_the_start_has_no_statistics() {
    let server = TestServer::start();
    let mut players = choosing(&server, join());
    players[0].send(order(SQUIRTLE_FIRST)).send(json!({"type": "forfeit"}));
    all_expect(&mut players, json!({"type": "ended", "seq": 1, "winners": [2], "reason": "forfeit"}));
}

#[test]
fn a_player_at_a_prompt_learns_unasked_that_the_opponent_has_gone() {
    let server = TestServer::without_grace();
    let [mut ash, misty] = fighting(&server, join());
    drop(misty);
    assert_fits(&ash.skip_to("ended"), &json!({"winners": [1], "reason": "abandoned"}));
    server.player("Misty");
}

#[test]
fn with_no_grace_a_player_who_goes_while_choosing_loses() {
    let server = TestServer::without_grace();
    let [ash, mut misty] = choosing(&server, join());
    drop(ash);
    assert_fits(&misty.skip_to("ended"), &json!({"seq": 1, "winners": [2], "reason": "abandoned"}));
}

#[test]
fn endless_switching_is_a_draw_that_names_its_rule() {
    let server = TestServer::start();
    let mut players = fighting(&server, join());
    switch_in_turns(&mut players, 40);
    for peer in &mut players {
        assert_eq!(peer.skip_to("stats")["turns"], 40);
        peer.expect(json!({"type": "ended", "winners": [], "reason": "endless_switching"}));
    }
}

#[test]
fn a_long_battle_with_a_miss_in_it_is_not_endless() {
    let server = TestServer::rolling(&[MISS]);
    let mut players = fighting(&server, join());
    switch_in_turns(&mut players, 39);
    players[1].skip_to("request");
    players[1].send(attack());
    players[0].skip_to("request");
    players[0].send(switch(6)).expect(json!({"type": "switched", "slot": 6}));
    players[0].expect(json!({"type": "turn", "number": 42}));
}

#[test]
fn the_turn_limit_is_a_draw_that_names_its_rule() {
    let server = TestServer::rolling(&[MISS]);
    let events = play_out(&server, "gym");
    assert_fits(
        &json!(events[events.len() - 2..]),
        &json!([
            {"type": "stats", "turns": 1000, "misses": 1000},
            {"type": "ended", "winners": [], "reason": "turn_limit"},
        ]),
    );
}
