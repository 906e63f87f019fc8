use serde_json::json;

use super::bench::{Bench, ended, order};
use crate::Config;

#[test]
fn only_the_player_on_turn_loses_on_time() {
    let mut bench = Bench::new();
    let [ash, misty] = bench.battle();
    bench.at_millis(299_999).expect_nothing(ash);
    bench.at(300).expect(ash, ended(&[2], "timeout"));
    bench.expect(misty, ended(&[2], "timeout"));
    assert_eq!(bench.hub.next_deadline(), None);
    assert_eq!(
        bench.ranking(),
        json!([
            {"rank": 1, "name": "Misty", "played": 1, "wins": 1, "points": 1},
            {"rank": 2, "name": "Ash", "played": 1, "wins": 0, "points": 0},
        ])
    );
}

#[test]
fn each_request_has_the_whole_turn_time() {
    let mut bench = Bench::new();
    let [ash, misty] = bench.battle();
    bench.at(299).send(ash, json!({"type": "switch", "slot": 2}));
    bench.expect(misty, json!({"type": "request", "seconds": 300}));
    bench.at(598).expect_nothing(misty);
    bench.at(599).expect(misty, ended(&[1], "timeout"));
}

#[test]
fn who_has_given_an_order_does_not_lose_with_who_has_not() {
    let mut bench = Bench::new();
    let [_, misty] = bench.matched();
    bench.at(100).send(misty, order());
    bench.at(300).expect(misty, ended(&[2], "timeout"));
    assert_eq!(bench.ranking(), json!([]), "no turn had begun");
}

#[test]
fn when_neither_gives_an_order_nobody_wins() {
    let mut bench = Bench::new();
    let [ash, _] = bench.matched();
    bench.at(300).expect(ash, ended(&[], "timeout"));
    assert_eq!(bench.ranking(), json!([]));
}

#[test]
fn seconds_are_rounded_up() {
    let mut bench = Bench::new();
    bench.battle();
    for (millis, seconds) in [(1, 300), (999, 300), (1000, 299), (1001, 299), (299_999, 1)] {
        let ash = bench.at_millis(millis).resume("Ash");
        bench.expect(ash, json!({"type": "request", "id": 2, "seconds": seconds}));
    }
}

#[test]
fn a_refused_move_does_not_wind_the_clock_back() {
    let mut bench = Bench::new();
    let [ash, _] = bench.battle();
    for (refused, code) in [
        (json!({"type": "switch", "slot": 1}), "already_active"),
        (json!({"type": "attack", "id": 1}), "stale_request"),
        (order(), "wrong_move"),
    ] {
        bench.at(299).send(ash, refused).expect(ash, json!({"code": code}));
    }
    bench.at(300).expect(ash, ended(&[2], "timeout"));
}

#[test]
fn a_reconnection_does_not_wind_the_clock_back() {
    let mut bench = Bench::new();
    let [ash, _] = bench.battle();
    bench.at(100).close(ash);
    let ash = bench.at(200).resume("Ash");
    bench.expect(ash, json!({"type": "request", "seconds": 100}));
    bench.at(300).expect(ash, ended(&[2], "timeout"));
}

#[test]
fn the_clock_runs_while_its_player_is_away() {
    let mut bench = Bench::new();
    let [ash, misty] = bench.battle();
    bench.at(250).close(ash);
    bench.at(300).expect(misty, ended(&[2], "timeout"));
}

#[test]
fn with_no_turn_time_there_is_no_clock() {
    let mut bench = Bench::with(Config { turn_time: None, ..Config::default() });
    bench.battle();
    assert_eq!(bench.hub.next_deadline(), None);
    let ash = bench.at(1_000_000).resume("Ash");
    let request = bench.read(ash).pop().unwrap();
    assert_eq!((&request["kind"], request.get("seconds")), (&json!("action"), None));
}
