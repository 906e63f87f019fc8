//! Moves with numbers far out of range. The suite has the other reasons for refusing one.

use serde_json::json;

use crate::support::TestServer;
use crate::support::battle::*;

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
