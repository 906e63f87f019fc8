//! The computer, seated by the server.

use serde_json::{Value, json};

use crate::support::battle::*;
use crate::support::glori::roll;
use crate::support::{Folder, Host, Peer, TestServer};

fn join_computer(level: &str) -> Value {
    json!({"type": "join", "computer": level})
}

fn join_race(computer_seats: Value) -> Value {
    json!({"type": "join", "game": "glori", "options": {"players": 4}, "computer": "easy",
           "computer_seats": computer_seats})
}

fn roll_to_the_end(racer: &mut Peer) -> Value {
    loop {
        let message = racer.receive();
        match message["type"].as_str().unwrap() {
            "request" => drop(racer.send(roll())),
            "ended" => return message,
            kind => assert_ne!(kind, "error", "{message}"),
        }
    }
}

#[test]
fn each_level_plays_a_whole_battle_that_counts_for_nobody() {
    let server = TestServer::start();
    let _waiting = server.waiting("Misty", join());
    let mut ash = server.player("Ash");
    for level in ["easy", "normal", "hard"] {
        ash.send(join_computer(level));
        ash.expect(json!({"type": "matched", "seat": 1, "players": ["Ash", "Computer"]}));
        assert_eq!(attack_to_the_end(&mut ash).last().unwrap()["reason"], "knockout");
    }
    assert_eq!(ash.ranking(), json!([]));
}

#[test]
fn it_takes_every_other_seat_of_a_race() {
    let server = TestServer::start();
    let mut ana = server.player("Ana");
    ana.send(join_race(Value::Null));
    ana.expect(json!({"type": "matched", "players": ["Ana", "Computer", "Computer 2", "Computer 3"]}));
    assert_eq!(roll_to_the_end(&mut ana)["reason"], "finished");
    assert_eq!(ana.ranking_of("glori"), json!([]));
}

#[test]
fn it_holds_no_name_and_takes_none_that_is_at_its_table() {
    let server = TestServer::start();
    let in_portuguese = json!({"type": "join", "computer": "easy", "lang": "pt"});
    let mut ana = server.player("Ana");
    ana.send(in_portuguese.clone()).expect(json!({"players": ["Ana", "Computador"]}));
    server
        .player("computador")
        .send(in_portuguese)
        .expect(json!({"players": ["computador", "Computador 2"]}));
}

#[test]
fn it_always_agrees_to_a_rematch() {
    let server = TestServer::start();
    let mut ash = server.player("Ash");
    ash.send(join_computer("normal")).send(forfeit()).skip_to("ended");
    ash.send(json!({"type": "rematch"}));
    ash.expect(json!({"type": "matched", "match": 2, "seat": 2, "players": ["Computer", "Ash"]}));
    assert_eq!(attack_to_the_end(&mut ash).last().unwrap()["reason"], "knockout");
}

#[test]
fn its_seat_survives_a_kill() {
    let folder = Folder::new();
    let server = folder.serve();
    let mut ash = server.player("Ash");
    ash.send(join_computer("hard")).send(order(SQUIRTLE_FIRST)).skip_to("turn");
    ash.send(attack()).skip_to("attacked");
    server.kill();

    let server = folder.serve();
    let mut ash = server.resume(&ash.pass());
    ash.expect(json!({"type": "matched", "players": ["Ash", "Computer"]}));
    assert_eq!(attack_to_the_end(&mut ash).last().unwrap()["reason"], "knockout");
    assert_eq!(ash.ranking(), json!([]));
}

#[test]
fn given_only_some_seats_it_waits_for_people_and_only_they_are_ranked() {
    let server = TestServer::start();
    let mut ana = server.player("Ana");
    ana.send(join_race(json!([4, 1]))).expect(json!({"type": "waiting", "players": ["Computer", "Ana"]}));
    let mut bia = server.player("Bia");
    bia.send(json!({"type": "join", "game": "glori"}));
    bia.expect(json!({"type": "matched", "seat": 3, "players": ["Computer", "Ana", "Bia", "Computer 2"]}));
    let other = std::thread::spawn(move || roll_to_the_end(&mut bia));
    assert_eq!(roll_to_the_end(&mut ana), other.join().unwrap());
    let ranking = ana.ranking_of("glori");
    let mut ranked: Vec<_> = ranking.as_array().unwrap().iter().map(|row| row[0].as_str()).collect();
    ranked.sort();
    assert_eq!(ranked, [Some("Ana"), Some("Bia")]);
}

#[test]
fn it_leaves_a_table_with_whoever_brought_it() {
    let server = TestServer::start();
    let mut bia = server.waiting("Bia", json!({"type": "join", "game": "glori", "options": {"players": 4}}));
    let mut ana = server.waiting("Ana", join_race(json!([1])));
    bia.expect(json!({"type": "waiting", "players": ["Computer", "Bia", "Ana"]}));
    ana.send(json!({"type": "leave"}));
    bia.expect(json!({"type": "waiting", "players": ["Bia"]}));
}

#[test]
fn a_wrong_level_or_list_of_seats_is_refused_with_its_cause() {
    let server = TestServer::start();
    let mut ana = server.player("Ana");
    assert!(ana.refused(join_computer("expert"), "bad_option").contains("`easy`"));
    assert!(ana.refused(json!({"type": "join", "computer": 3}), "bad_message").contains("`computer`"));
    assert!(ana.refused(json!({"type": "join", "computer_seats": [2]}), "bad_option").contains("needs"));
    for seats in [json!([]), json!([0]), json!([5]), json!([2, 2]), json!([1, 2, 3, 4])] {
        assert!(ana.refused(join_race(seats), "bad_option").contains("`computer_seats`"));
    }
    ana.send(join_computer("easy")).skip_to("request");
    ana.refused(join_computer("easy"), "out_of_place");
}
