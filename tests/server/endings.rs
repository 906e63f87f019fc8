//! Endings that take a closed socket or a long battle. The suite has the others.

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
fn a_player_at_a_prompt_learns_unasked_that_the_opponent_has_gone() {
    let server = TestServer::without_grace();
    let [mut ash, misty] = fighting(&server, join());
    drop(misty);
    assert_fits(&ash.skip_to("ended"), &json!({"winners": [1], "reason": "abandoned"}));
    server.player("Misty");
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
