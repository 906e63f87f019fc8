//! Finding a race, and what is refused before it and in it.

use serde_json::{Value, json};

use crate::support::battle::{all_expect, attack, join, join_room};
use crate::support::glori::*;
use crate::support::{Host, TestServer};

fn in_room(mut join: Value, code: &str) -> Value {
    join["room"] = code.into();
    join
}

#[test]
fn the_defaults_are_singles_for_two_and_four_for_pairs() {
    let server = TestServer::start();
    let mut ana = server.player("Ana");
    for (join, mode, players) in
        [(json!({"type": "join", "game": "glori"}), "singles", 2), (pairs(), "pairs", 4)]
    {
        let options = json!({"mode": mode, "players": players});
        let waiting = json!({"type": "waiting", "game": "glori", "options": options, "players": ["Ana"]});
        assert_eq!(ana.send(join).receive(), waiting);
        ana.send(json!({"type": "leave"}));
    }
}

#[test]
fn a_race_starts_when_its_seats_are_full_and_all_hear_who_comes_and_goes() {
    let server = TestServer::start();
    let mut ana = server.waiting("Ana", singles(3));
    server.waiting("Gil", singles(3)).hang_up();
    let rui = server.waiting("Rui", singles(3));
    for players in [json!(["Ana", "Gil"]), json!(["Ana"]), json!(["Ana", "Rui"])] {
        ana.expect(json!({"type": "waiting", "players": players}));
    }
    let mut eva = server.player("Eva");
    eva.send(singles(3));
    let mut players = [ana, rui, eva];
    all_expect(&mut players, json!({"type": "matched", "game": "glori", "players": ["Ana", "Rui", "Eva"]}));
    for (seat, peer) in (1..).zip(&mut players) {
        let start =
            peer.expect(json!({"type": "race_started", "seq": 1, "pawns": ["red", "blue", "yellow"]}));
        if start["order"][0] == seat {
            assert_eq!(peer.receive(), json!({"type": "request", "id": 1, "kind": "roll", "seconds": 300}));
        }
        peer.expect_nothing();
    }
}

#[test]
fn each_game_mode_and_size_has_its_own_public_table() {
    let server = TestServer::start();
    let _waiting = [("Ash", join()), ("Ana", singles(4)), ("Rui", pairs()), ("Eva", singles(2))]
        .map(|(name, join)| server.waiting(name, join));
    let mut gil = server.player("Gil");
    let open = json!([
        {"game": "pokemon", "players": ["Ash"]},
        {"game": "glori", "options": {"mode": "singles", "players": 4}, "players": ["Ana"]},
        {"game": "glori", "options": {"mode": "pairs", "players": 4}, "players": ["Rui"]},
        {"game": "glori", "options": {"mode": "singles", "players": 2}, "players": ["Eva"]},
    ]);
    gil.send(json!({"type": "list"})).expect(json!({"open": open}));
    // With no options, it is the race that has waited longest.
    gil.send(json!({"type": "join", "game": "glori"}))
        .expect(json!({"type": "waiting", "players": ["Ana", "Gil"]}));
}

#[test]
fn a_room_has_the_options_of_whoever_opened_it() {
    let server = TestServer::start();
    let _ana = server.waiting("Ana", in_room(pairs(), "sala"));
    server.player("Eva").send(pairs()).expect(json!({"type": "waiting", "players": ["Eva"]}));
    let waiting =
        json!({"type": "waiting", "options": {"mode": "pairs", "players": 4}, "players": ["Ana", "Rui"]});
    server.player("Rui").send(in_room(singles(2), "SALA")).expect(waiting);
}

#[test]
fn a_code_is_held_for_its_game_until_its_match_ends() {
    let server = TestServer::start();
    let _ash = server.waiting("Ash", join_room("gym"));
    let mut gil = server.player("Gil");
    assert!(gil.refused(in_room(singles(2), "gym"), "bad_option").contains("another game"));

    let mut racers = Racers::start::<2>(&server, in_room(singles(2), "sala"));
    gil.refused(join_room("sala"), "bad_option");
    gil.refused(in_room(singles(2), "sala"), "room_full");
    racers.roll_until("ended");
    gil.send(join_room("sala")).expect(json!({"type": "waiting", "game": "pokemon"}));
}

#[test]
fn a_bad_size_or_mode_is_named_and_opens_no_table() {
    let server = TestServer::start();
    let mut ana = server.player("Ana");
    let sizes = json!([0, 1, 5, 258, -2, 2.5, "3", [2]]);
    for size in sizes.as_array().unwrap() {
        assert!(ana.refused(join_race(json!({"players": size})), "bad_option").contains("`players`"));
    }
    for size in [2, 3, 5] {
        assert!(
            ana.refused(join_race(json!({"mode": "pairs", "players": size})), "bad_option")
                .contains("4 in pairs")
        );
    }
    for mode in [json!("teams"), json!("PAIRS"), json!(2), json!({"pairs": null})] {
        assert!(ana.refused(join_race(json!({"mode": mode})), "bad_option").contains("`mode`"));
    }
    assert!(ana.refused(join_race(json!({"roster": "full"})), "bad_option").contains("roster"));
    ana.refused(json!({"type": "join", "options": {"mode": "pairs"}}), "bad_option");
    ana.send(json!({"type": "list"})).expect(json!({"matches": [], "open": []}));
}

#[test]
fn a_roll_out_of_turn_or_any_other_move_is_refused_and_changes_nothing() {
    let seeded = || TestServer::with(|config| config.seed = Some(5));
    let (server, undisturbed) = (seeded(), seeded());
    server.player("Gil").refused(roll(), "out_of_place");
    let [mut racers, mut expected] =
        [&server, &undisturbed].map(|server| Racers::start::<2>(server, singles(2)));
    let on_turn = racers.on_turn();
    racers.peer(1 - on_turn).refused(roll(), "not_your_turn");
    racers.peer(on_turn).refused(attack(), "wrong_move");
    racers.peer(on_turn).refused(json!({"type": "roll", "id": 2}), "stale_request");
    racers.roll_until("ended");
    expected.roll_until("ended");
    assert_eq!(racers.events, expected.events);
    racers.peer(0).refused(roll(), "out_of_place");
}
