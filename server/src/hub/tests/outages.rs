//! A network that fails for everyone at once, with or without a word.

use std::time::Duration;

use serde_json::{Value, json};

use super::bench::{Bench, away, ended, has, order};
use super::tournaments::NAMES;
use crate::Config;

/// Its players are screens, and have 30 seconds a turn.
fn classroom() -> Bench {
    let mut bench = Bench::with(Config { turn_time: Some(Duration::from_secs(30)), ..Config::default() });
    bench.has_screens = true;
    bench
}

fn classroom_on_disk() -> Bench {
    let mut bench = Bench::on_disk();
    (bench.config.turn_time, bench.has_screens) = (classroom().config.turn_time, true);
    bench.restart_at(0)
}

fn request_in(lines: &[Value]) -> &Value {
    lines.iter().rfind(|line| line["type"] == "request").unwrap()
}

#[test]
fn who_returns_has_their_own_clock_as_it_stood_and_the_other_has_the_whole_grace_time() {
    let mut bench = Bench::with(Config { turn_time: Some(Duration::from_secs(100)), ..Config::default() });
    let [ash, misty] = bench.battle();
    bench.at(10).close(ash);
    bench.at(70).close(misty);
    let ash = bench.at(900).resume("Ash");
    let told = bench.read(ash);
    assert_eq!((&request_in(&told)["seconds"], told.last()), (&json!(90), Some(&away(2, 120))));

    // Misty's turn would end first, but it waits for her.
    bench.send(ash, json!({"type": "attack"})).read(ash);
    bench.at(1019).expect_nothing(ash);
    bench.at(1020).expect(ash, ended(&[1], "abandoned"));
}

#[test]
fn if_nobody_returns_in_eight_grace_times_it_counts_for_nobody() {
    for (second, last) in [(959, away(2, 120)), (960, ended(&[], "abandoned"))] {
        let mut bench = Bench::new();
        let players = bench.battle();
        bench.all_send(players, json!({"type": "attack"})).into_iter().for_each(|peer| bench.close(peer));
        let ash = bench.at(second).resume("Ash");
        bench.expect(ash, last);
        assert_eq!(bench.ranking(), json!([]));
    }
}

#[test]
fn a_silent_outage_at_any_second_of_a_turn_costs_none_of_it() {
    for begins in 0..30 {
        for length in [35, 180] {
            let mut bench = classroom();
            let players = bench.battle();
            bench.ping_until(begins, &players).ping_until(begins + length, &[]);
            let ash = bench.resume("Ash");
            assert_eq!(request_in(&bench.read(ash))["seconds"], 30 - begins, "from {begins} for {length}");
        }
    }
}

#[test]
fn a_few_seconds_of_silence_over_the_end_of_a_turn_are_an_outage_too() {
    let mut bench = classroom();
    let players = bench.battle();
    let ash = bench.ping_until(28, &players).ping_until(32, &[]).resume("Ash");
    assert_eq!(request_in(&bench.read(ash))["seconds"], 2);
}

#[test]
fn a_screen_that_is_there_still_loses_on_time_and_its_late_move_is_not_played() {
    let mut bench = classroom();
    let [ash, misty] = bench.battle();
    bench.ping_until(29, &[ash, misty]).at(31).send(ash, json!({"type": "attack"}));
    let told = bench.read(misty);
    assert!(told[0]["turns"] == 0 && has(&told[1], &ended(&[2], "timeout")), "{told:?}");
}

#[test]
fn a_screen_that_falls_silent_alone_has_gone_and_a_script_has_not() {
    for has_screens in [true, false] {
        let mut bench = classroom();
        bench.has_screens = has_screens;
        let [ash, _] = bench.battle();
        bench.ping_until(9, &[ash]).expect_nothing(ash);
        assert_eq!(bench.ping_until(10, &[ash]).read(ash).pop(), has_screens.then(|| away(2, 120)));
    }
}

#[test]
fn a_restart_is_an_outage() {
    let mut bench = classroom_on_disk();
    bench.battle();
    let mut bench = bench.restart_at(5);
    let misty = bench.at(600).resume("Misty");
    bench.expect(misty, away(1, 120));
}

#[test]
fn no_result_and_no_pairing_comes_of_an_outage_and_a_kill_at_any_stage_of_a_tournament() {
    // Round 1 is over at 10 s, and round 2 begins after 30 s.
    for begins in [1, 9, 10, 11, 20, 21, 25, 28, 29, 30, 31, 44] {
        let mut bench = classroom_on_disk();
        let room = bench.start::<4>(json!({"rounds": 3, "round_seconds": 100}));
        bench.ping_until(begins.min(10), &room);
        if begins >= 10 {
            bench.give_up(room[2]).give_up(room[3]).ping_until(begins, &room);
        }
        let before = bench.at_millis(begins * 1000 + 500).report()["pairings"].take();
        bench.ping_until(begins + 180, &[]);
        assert_eq!(bench.as_host(json!({"type": "progress"}))["room_offline"], true);
        let mut bench = if begins % 2 == 0 { bench.restart_at(begins + 180) } else { bench };
        bench.at(begins + 400);
        NAMES[..4].iter().for_each(|name| _ = bench.resume(name));
        assert_eq!(bench.report()["pairings"], before, "from {begins}");
        assert_eq!(bench.column("standings", "withdrawn"), json!([false, false, false, false]));
        assert_eq!(bench.as_host(json!({"type": "progress"}))["room_offline"], false);
    }
}

#[test]
fn nobody_beats_a_room_that_is_offline_by_sitting_at_the_server() {
    let mut bench = classroom();
    let room @ [ana, ..] = bench.start::<4>(json!({}));
    bench.send(ana, order()).ping_until(28, &room).ping_until(200, &[ana]);
    assert_eq!(bench.column("pairings", "points"), json!([null, null]));
}

#[test]
fn a_room_that_is_there_waits_one_grace_time_for_a_battle_that_is_not() {
    let mut bench = Bench::new();
    let [ana, _, caio, davi] = bench.start(json!({}));
    bench.give_up(davi).close(ana);
    bench.at(5).close(caio);
    assert_eq!(bench.at(124).column("pairings", "points"), json!([null, [1.0, 0.0]]));
    assert_eq!(bench.at(125).column("pairings", "points"), json!([[0.0, 0.0], [1.0, 0.0]]));
}

#[test]
fn after_a_very_long_outage_the_battles_are_played_again_once_the_room_is_back() {
    let mut bench = Bench::new();
    bench.start::<4>(json!({})).into_iter().for_each(|peer| bench.close(peer));
    bench.at(960).at(3000);
    assert_eq!(bench.rows(json!({"type": "history"}), &["void"]), json!([[true], [true]]));
    bench.resume("Ana");
    assert_eq!(bench.column("pairings", "match"), json!([null, null]));
    bench.resume("Bia");
    assert_eq!(bench.column("pairings", "match"), json!([3, 4]));
}

#[test]
fn the_host_can_go_on_without_a_room_that_has_gone_home() {
    let mut bench = Bench::new();
    let [_, others @ ..] = bench.start::<4>(json!({}));
    others.into_iter().for_each(|peer| bench.close(peer));
    bench.at(100).order(json!({"type": "next_round"}));
    assert_eq!(bench.at(220).column("pairings", "points"), json!([[1.0, 0.0], [0.0, 0.0]]));
}

#[test]
fn nor_by_being_the_first_back_after_a_kill() {
    let mut bench = Bench::on_disk();
    bench.start::<4>(json!({}));
    let mut bench = bench.restart_at(10);
    let ana = bench.resume("Ana");
    assert_eq!(bench.send(ana, order()).at(900).column("pairings", "points"), json!([null, null]));
}

#[test]
fn the_first_round_waits_for_a_room_that_went_just_before_it() {
    let mut bench = Bench::new();
    bench.open::<4>(json!({})).into_iter().for_each(|peer| bench.close(peer));
    bench.at(20).order(json!({"type": "next_round"}));
    assert_eq!(bench.at(900).column("pairings", "points"), json!([null, null]));
}

#[test]
fn a_player_who_comes_and_goes_cannot_keep_a_match_open_for_ever() {
    let mut bench = Bench::new();
    bench.battle().into_iter().for_each(|peer| bench.close(peer));
    for second in (100..=1000).step_by(100) {
        let ash = bench.at(second).resume("Ash");
        bench.close(ash);
    }
    assert!(bench.at(1080).hub.matches.is_empty());
}
