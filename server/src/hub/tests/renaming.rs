//! `rename`, `merge` and `forget`.

use serde_json::{Value, json};

use super::bench::{Bench, ended};

fn join() -> Value {
    json!({"type": "join"})
}

fn records(bench: &mut Bench) -> Value {
    bench.rows(json!({"type": "standings"}), &["name", "played", "wins"])
}

fn ratings(bench: &mut Bench) -> Value {
    bench.rows(json!({"type": "ratings"}), &["name", "rating", "played"])
}

fn history(bench: &mut Bench) -> Value {
    bench.rows(json!({"type": "history"}), &["players"])
}

fn open_tournament<const N: usize>(bench: &mut Bench, names: [&str; N]) -> [crate::hub::PeerId; N] {
    bench.reply_to_host(json!({"type": "open_tournament", "name": "Copa", "format": "swiss", "rounds": 1}));
    names.map(|name| {
        let peer = bench.log_in(name);
        bench.ask(peer, json!({"type": "enter"}));
        peer
    })
}

fn standings(bench: &mut Bench, id: u32) -> Vec<Value> {
    let report = bench.reply_to_host(json!({"type": "tournament", "id": id}));
    report["standings"].as_array().unwrap().iter().map(|row| row["name"].clone()).collect()
}

#[test]
fn a_rename_carries_everything_along_and_outlasts_a_restart() {
    let mut bench = Bench::on_disk();
    bench.duel(["xX_mestre", "Bia"], join(), 2);
    let players = open_tournament(&mut bench, ["xX_mestre", "Bia"]);
    bench.order(json!({"type": "next_round"})).send(players[1], json!({"type": "forfeit"}));
    players.into_iter().for_each(|peer| bench.close(peer));
    open_tournament(&mut bench, []);
    let key = bench.register("xX_mestre");
    let before = ratings(&mut bench).to_string();
    bench.order(json!({"type": "mute", "name": "xX_mestre", "on": true}));
    bench.order(json!({"type": "rename", "name": "xx_mestre", "to": "Davi"}));
    bench.order(json!({"type": "rename", "name": "Davi", "to": "Davi Melo"}));

    let mut bench = bench.restart_at(1);
    assert_eq!(records(&mut bench), json!([["Davi Melo", 1, 1], ["Bia", 1, 0]]));
    assert_eq!(ratings(&mut bench).to_string(), before.replace("xX_mestre", "Davi Melo"));
    assert_eq!(bench.rows(json!({"type": "history", "name": "Davi Melo"}), &["match"]), json!([[2], [1]]));
    assert_eq!(standings(&mut bench, 1), ["Davi Melo", "Bia"]);
    assert_eq!(bench.reply_to_host(json!({"type": "desk"}))["muted"], json!(["Davi Melo"]));
    let host = bench.host();
    assert_eq!(
        bench.send(host, json!({"type": "watch", "match": 1})).read(host)[0]["players"][0],
        "Davi Melo"
    );
    assert_eq!(bench.visit(json!({"name": "xX_mestre", "key": key}))["name"], "Davi Melo");
    assert_eq!(bench.visit(json!({"name": "xX_mestre"}))["name"], "xX_mestre");
    assert_eq!(bench.try_hello(json!({"name": "Davi Melo"})), "bad_key");
}

#[test]
fn somebody_in_a_match_cannot_be_renamed_or_merged() {
    let mut bench = Bench::new();
    bench.register("Red");
    bench.battle();
    for order in [
        json!({"type": "rename", "name": "Ash", "to": "Blue"}),
        json!({"type": "merge", "name": "Ash", "into": "Red"}),
        json!({"type": "merge", "name": "Red", "into": "Ash"}),
        json!({"type": "merge", "name": "Red", "into": "red"}),
    ] {
        assert_eq!(bench.reply_to_host(order)["code"], "out_of_place");
    }
    assert_eq!(
        bench.reply_to_host(json!({"type": "rename", "name": "Red", "to": "***"}))["code"],
        "bad_name"
    );
}

#[test]
fn a_player_who_waits_or_wants_a_rematch_plays_under_the_new_name() {
    let mut bench = Bench::new();
    let [ash, misty] = ["Ash", "Misty"].map(|name| bench.log_in(name));
    bench.send(ash, join()).order(json!({"type": "rename", "name": "Ash", "to": "Red"}));
    assert_eq!(bench.send(misty, join()).read(misty)[0]["players"], json!(["Red", "Misty"]));
    bench.send(ash, json!({"type": "forfeit"})).order(json!({"type": "rename", "name": "Red", "to": "Blue"}));
    bench.send(ash, json!({"type": "rematch"})).read(misty);
    assert_eq!(
        bench.send(misty, json!({"type": "rematch"})).read(misty)[0]["players"],
        json!(["Misty", "Blue"])
    );
}

#[test]
fn a_merge_adds_the_records_and_a_later_void_leaves_the_kept_rating_alone() {
    let mut bench = Bench::new();
    bench.duel(["Ana", "Bia"], join(), 2);
    bench.duel(["Caio", "Ana 2"], join(), 2);
    let anas_rating = ratings(&mut bench)[0].clone();
    bench.order(json!({"type": "merge", "name": "Ana 2", "into": "ana"}));
    assert_eq!(records(&mut bench), json!([["Caio", 1, 1], ["Ana", 2, 1], ["Bia", 1, 0]]));
    assert_eq!(history(&mut bench), json!([[["Caio", "Ana"]], [["Ana", "Bia"]]]));
    assert_eq!(ratings(&mut bench)[0], anas_rating);

    bench.order(json!({"type": "void", "match": 2}));
    assert_eq!(records(&mut bench), json!([["Ana", 1, 1], ["Bia", 1, 0]]));
    assert_eq!(ratings(&mut bench).as_array().unwrap()[..], [anas_rating, json!(["Bia", 1337.7, 1])]);
}

#[test]
fn a_merge_carries_a_ban_and_a_pardon_brings_both_records_back() {
    let mut bench = Bench::new();
    bench.duel(["Ana", "Bia"], join(), 2);
    bench.duel(["Troll", "Bia"], join(), 2);
    let ana = bench.log_in("Ana");
    bench
        .order(json!({"type": "ban", "name": "Troll"}))
        .order(json!({"type": "merge", "name": "Troll", "into": "Ana"}));
    assert!(bench.read(ana).iter().any(|line| line["code"] == "kicked"));
    assert_eq!(bench.reply_to_host(json!({"type": "desk"}))["banned"], json!(["Ana"]));
    assert_eq!(history(&mut bench), json!([]));
    bench.order(json!({"type": "pardon", "name": "Ana"}));
    assert_eq!(history(&mut bench), json!([[["Ana", "Bia"]], [["Ana", "Bia"]]]));
}

#[test]
fn a_merge_hands_a_place_in_the_tournament_over_but_cannot_join_two() {
    let mut bench = Bench::new();
    open_tournament(&mut bench, ["Ana 2", "Bia"]);
    let ana = bench.log_in("Ana");
    assert_eq!(
        bench.reply_to_host(json!({"type": "merge", "name": "Ana 2", "into": "Bia"}))["code"],
        "out_of_place"
    );
    bench
        .order(json!({"type": "merge", "name": "Ana 2", "into": "Ana"}))
        .order(json!({"type": "next_round"}));
    assert_eq!(bench.read(ana)[0], json!({"type": "paired", "round": 1, "opponent": "Bia"}));
}

#[test]
fn a_final_between_two_names_of_one_person_cannot_be_played_again() {
    let mut bench = Bench::new();
    let [ana, _] = open_tournament(&mut bench, ["Ana", "Ana 2"]);
    bench.order(json!({"type": "next_round"})).send(ana, json!({"type": "forfeit"}));
    bench.order(json!({"type": "merge", "name": "Ana 2", "into": "Ana"}));
    assert_eq!(bench.reply_to_host(json!({"type": "void", "match": 1}))["code"], "out_of_place");
}

#[test]
fn forgetting_somebody_leaves_the_opponents_results_whatever_is_voided_later() {
    let mut bench = Bench::new();
    bench.duel(["Caio", "Davi"], join(), 2);
    bench.duel(["Bia", "Ana"], join(), 2);
    bench.order(json!({"type": "forget", "name": "Ana"})).order(json!({"type": "void", "match": 1}));
    assert_eq!(records(&mut bench), json!([["Bia", 1, 1]]));
    assert_eq!(ratings(&mut bench), json!([["Bia", 1662.3, 1]]));
    assert_eq!(history(&mut bench)[0], json!([["Bia", "***"]]));
    assert_eq!(bench.reply_to_host(json!({"type": "forget", "name": "Ana"}))["code"], "no_such_player");
    assert_eq!(bench.reply_to_host(json!({"type": "forget", "name": "***"}))["code"], "no_such_player");
}

#[test]
fn forgetting_an_entrant_in_a_battle_gives_it_to_the_opponent() {
    let mut bench = Bench::on_disk();
    let [_, bia] = open_tournament(&mut bench, ["Ana", "Bia"]);
    bench.order(json!({"type": "next_round"})).order(json!({"type": "forget", "name": "Ana"}));
    bench.expect(bia, json!({"type": "placed", "rank": 1}));
    assert_eq!(standings(&mut bench.restart_at(1), 1), ["Bia", "***"]);
}

#[test]
fn a_race_goes_on_without_somebody_who_is_forgotten() {
    let mut bench = Bench::on_disk();
    for name in ["Ana", "Bia", "Caio"] {
        let peer = bench.log_in(name);
        bench.send(peer, json!({"type": "join", "game": "glori", "options": {"players": 3}}));
    }
    bench.order(json!({"type": "forget", "name": "Ana"}));
    let mut bench = bench.restart_at(1);
    let [bia, caio] = ["Bia", "Caio"].map(|name| bench.resume(name));
    assert_eq!(bench.read(bia)[1]["players"], json!(["***", "Bia", "Caio"]));
    bench.send(bia, json!({"type": "roll"})).send(caio, json!({"type": "roll"}));
    bench.send(caio, json!({"type": "forfeit"})).expect(bia, ended(&[2], "forfeit"));
    assert_eq!(
        bench.rows(json!({"type": "ranking", "game": "glori"}), &["name"]),
        json!([["Bia"], ["Caio"]])
    );
}

#[test]
fn somebody_who_is_only_in_an_old_tournament_can_be_forgotten() {
    let mut bench = Bench::on_disk();
    open_tournament(&mut bench, ["Ana", "Bia"]);
    bench.order(json!({"type": "close_tournament"}));
    open_tournament(&mut bench, []);
    let mut bench = bench.restart_at(1);
    assert_eq!(standings(&mut bench, 1), ["Ana", "Bia"]);
    bench.order(json!({"type": "forget", "name": "ana"}));
    assert!(!standings(&mut bench, 1).contains(&json!("Ana")));
}
