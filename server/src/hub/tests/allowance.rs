use serde_json::json;

use super::bench::Bench;
use crate::hub::PeerId;

/// How many rankings `peer` gets before `slow_down`.
fn spend_all(bench: &mut Bench, peer: PeerId) -> usize {
    let mut is_refused = || bench.send(peer, json!({"type": "ranking"})).read(peer)[0]["code"] == "slow_down";
    (0..1000).position(|_| is_refused()).unwrap()
}

#[test]
fn the_allowance_is_40_and_refills_at_10_a_second() {
    let mut bench = Bench::new();
    let ash = bench.log_in("Ash");
    for (millis, allowed) in [(0, 40), (99, 0), (100, 1), (1100, 10), (3_600_000, 40)] {
        assert_eq!(spend_all(bench.at_millis(millis), ash), allowed, "at {millis} ms");
    }
}

#[test]
fn a_spent_allowance_stops_register_but_neither_moves_nor_other_players() {
    let mut bench = Bench::new();
    let [ash, misty] = bench.battle();
    spend_all(&mut bench, ash);
    bench.send(ash, json!({"type": "register"})).expect(ash, json!({"code": "slow_down"}));
    assert_eq!(spend_all(&mut bench, misty), 40);
    bench.send(ash, json!({"type": "switch", "slot": 2})).expect(ash, json!({"type": "turn", "seat": 2}));
}
