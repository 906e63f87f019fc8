//! Entrants who are not really there, and results that must be corrected.

use serde_json::json;

use super::bench::{Bench, has, order};

#[test]
fn ghosts_make_way_when_it_is_full_and_are_left_out_at_the_start() {
    let mut bench = Bench::new();
    bench.open::<0>(json!({}));
    for number in 0..256 {
        let ghost = bench.log_in(&format!("ghost {number}"));
        bench.send(ghost, json!({"type": "enter"})).close(ghost);
    }
    let students = ["Ana", "Bia", "Caio", "Davi"].map(|name| bench.log_in(name));
    assert_eq!(bench.at(120).answer(students[0], "enter"), "tournament_full");
    assert_eq!(bench.at(121).answer(students[0], "enter"), "done");
    assert_eq!(bench.as_host(json!({"type": "next_round"}))["code"], "out_of_place");
    students[1..].iter().for_each(|&peer| assert_eq!(bench.answer(peer, "enter"), "done"));
    assert_eq!(bench.as_host(json!({"type": "desk"}))["absent"].as_array().unwrap().len(), 252);

    assert_eq!(bench.order(json!({"type": "next_round"})).report()["rounds"], 2);
    assert_eq!(
        bench.rows(json!({"type": "players"}), &["name"]),
        json!([["Ana"], ["Bia"], ["Caio"], ["Davi"]])
    );
}

#[test]
fn whoever_loses_on_time_with_no_answer_at_all_is_withdrawn_and_may_enter_again() {
    let mut bench = Bench::new();
    let [ana, bia, caio, davi] = bench.start(json!({"rounds": 3}));
    bench.send(ana, order()).all_send([bia, davi], order());
    bench.at(300);
    assert_eq!(bench.column("standings", "name"), json!(["Ana", "Davi", "Bia", "Caio"]));
    assert_eq!(bench.column("standings", "withdrawn"), json!([false, false, false, true]));
    assert_eq!(bench.answer(caio, "enter"), "done");
}

#[test]
fn an_absent_top_seed_comes_last_whatever_their_bye() {
    let mut bench = Bench::new();
    let [ana, _, caio] = bench.open(json!({"format": "knockout"}));
    bench.close(ana);
    bench.order(json!({"type": "next_round"})).give_up(caio).at(20).at(140);
    assert_eq!(bench.column("standings", "name"), json!(["Bia", "Caio", "Ana"]));
}

#[test]
fn closed_with_no_battle_finished_it_is_called_off() {
    for format in ["swiss", "round_robin", "knockout"] {
        let mut bench = Bench::new();
        let [ana, ..] = bench.start::<3>(json!({"format": format}));
        bench
            .order(json!({"type": "close_tournament"}))
            .expect(ana, json!({"type": "placed", "called_off": true}));
        let report = bench.report();
        assert!(report["called_off"] == true && report["bracket"][2][0].is_null(), "{report}");
        assert_eq!(report["standings"][2]["byes"], 1);
    }
}

#[test]
fn the_last_round_can_be_played_again_until_another_tournament_opens() {
    let mut bench = Bench::on_disk();
    let [ana, bia, caio, davi] = bench.start(json!({"format": "knockout"}));
    bench.give_up(caio).give_up(davi).at(20).give_up(bia).close(ana);
    assert_eq!(bench.rows(json!({"type": "history"}), &["voidable"]), json!([[true], [false], [false]]));

    let mut bench = bench.restart_at(30);
    assert_eq!(bench.order(json!({"type": "void", "match": 3})).report()["state"], "running");
    let [ana, bia] = ["Ana", "Bia"].map(|name| bench.resume(name));
    bench.give_up(ana).expect(bia, json!({"type": "placed", "rank": 1}));
    assert!(has(&bench.report(), &json!({"state": "finished", "round": 2})));

    bench.try_to_open(json!({}));
    assert_eq!(bench.rows(json!({"type": "history"}), &["voidable"])[0], json!([false]));
}

#[test]
fn when_the_champion_is_banned_the_bracket_agrees_with_the_podium() {
    let mut bench = Bench::new();
    let [_, bia, caio, davi] = bench.start(json!({"format": "knockout"}));
    bench.give_up(caio).give_up(davi).at(20).give_up(bia);
    let report = bench.order(json!({"type": "ban", "name": "Ana"})).report();
    assert_eq!([&report["standings"][0]["name"], &report["bracket"][2][0]], ["Bia"; 2]);
}

#[test]
fn everyone_is_told_that_it_has_opened_and_a_screen_that_missed_it_in_a_match_is_told_again() {
    let mut bench = Bench::new();
    bench.has_screens = true;
    let [ash, misty] = bench.battle();
    bench.close(misty);
    bench.try_to_open(json!({}));
    let misty = bench.resume("Misty");
    for peer in [ash, misty] {
        assert!(bench.read(peer).contains(&json!({"type": "tournament_opened", "id": 1, "name": "Cup"})));
    }
}

#[test]
fn ghosts_who_enter_late_hold_nothing_up_and_are_not_paired() {
    let mut bench = Bench::new();
    let [_, _, caio, davi] = bench.start(json!({}));
    for number in 0..10 {
        let ghost = bench.log_in(&format!("ghost {number}"));
        bench.send(ghost, json!({"type": "enter"})).close(ghost);
    }
    bench.at(110).give_up(caio).give_up(davi).at(130);
    assert!(has(&bench.report(), &json!({"round": 2})));
    assert_eq!(bench.column("standings", "name").as_array().unwrap().len(), 4);
}
