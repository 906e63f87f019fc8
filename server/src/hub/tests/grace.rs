use std::time::Duration;

use serde_json::json;

use super::bench::{Bench, away, ended};
use crate::Config;

#[test]
fn a_seat_and_its_name_are_kept_for_the_grace_time() {
    let mut bench = Bench::new();
    let [ash, misty] = bench.battle();
    bench.at(10).close(misty);
    bench.expect(ash, away(2, 120));
    let stranger = bench.at_millis(129_999).greet("Misty");
    bench.expect(stranger, json!({"code": "name_taken"}));
    bench.expect_nothing(ash);
    bench.at(130).expect(ash, ended(&[1], "abandoned"));
    bench.log_in("Misty");
}

#[test]
fn a_return_stops_the_grace_clock_and_the_next_drop_starts_another() {
    let mut bench = Bench::new();
    let [ash, misty] = bench.battle();
    bench.close(misty);
    let misty = bench.at(119).resume("Misty");
    assert_eq!(bench.read(ash), [away(2, 120), json!({"type": "presence", "seat": 2, "online": true})]);
    bench.at(150).expect_nothing(ash);
    bench.close(misty);
    bench.at(269).expect(ash, away(2, 120));
    bench.at(270).expect(ash, ended(&[1], "abandoned"));
}

#[test]
fn a_takeover_is_no_absence() {
    let mut bench = Bench::new();
    let [ash, older] = bench.battle();
    bench.resume("Misty");
    bench.expect_closed(older, "replaced");
    bench.close(older);
    bench.at(299).expect_nothing(ash);
}

#[test]
fn who_returns_is_told_how_long_the_other_has_left() {
    let mut bench = Bench::new();
    let [ash, misty] = bench.battle();
    bench.close(misty);
    bench.at(61).close(ash);
    let ash = bench.at_millis(70_500).resume("Ash");
    bench.expect(ash, away(2, 50));
}

#[test]
fn who_left_over_a_minute_earlier_loses_even_if_the_hub_wakes_late() {
    let mut bench = Bench::new();
    let [ash, misty] = bench.battle();
    bench.close(misty);
    bench.at(61).close(ash);
    let misty = bench.at(1000).resume("Misty");
    bench.expect(misty, ended(&[1], "abandoned"));
}

#[test]
fn a_turn_time_and_a_grace_time_that_end_together_count_for_nobody() {
    let mut bench = Bench::new();
    let [ash, misty] = bench.battle();
    bench.at(180).close(misty);
    bench.at(300).expect(ash, json!({"type": "ended", "winners": []}));
    assert_eq!(bench.ranking(), json!([]));
}

#[test]
fn with_a_grace_time_of_zero_a_drop_ends_the_match_and_frees_the_name() {
    let mut bench = Bench::with(Config { grace_time: Some(Duration::ZERO), ..Config::default() });
    let [ash, misty] = bench.battle();
    bench.close(misty);
    bench.expect(ash, ended(&[1], "abandoned"));
    bench.log_in("Misty");
}

#[test]
fn with_no_clocks_a_seat_is_kept_for_ever() {
    let mut bench = Bench::with(Config { turn_time: None, grace_time: None, ..Config::default() });
    let [ash, misty] = bench.battle();
    bench.close(ash);
    assert_eq!(bench.read(misty), [json!({"type": "presence", "seat": 1, "online": false})]);
    let ash = bench.at(1_000_000).resume("Ash");
    bench.expect(ash, json!({"type": "request", "id": 2}));
}

#[test]
fn the_others_are_told_the_time_that_is_really_left() {
    let mut bench = Bench::with(Config { turn_time: Some(Duration::from_secs(30)), ..Config::default() });
    let [ash, misty] = bench.battle();
    bench.close(misty);
    bench.expect(ash, away(2, 120));
    bench.at(10).send(ash, json!({"type": "attack"}));
    assert_eq!(bench.read(ash).last(), Some(&away(2, 30)));
}
