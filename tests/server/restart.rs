//! What a server that was killed finds in its data folder.

use serde_json::json;

use crate::support::battle::*;
use crate::support::{Folder, Host, Peer};

#[test]
fn a_battle_carries_on_with_its_options_events_and_request_ids() {
    let folder = Folder::new();
    let server = folder.serve();
    let options = json!({"roster": "full", "max_switches": 1});
    let [mut ash, mut misty] = fighting(&server, json!({"type": "join", "options": options}));
    ash.send(switch(2));
    misty.skip_to("request");
    misty.send(attack());
    let announced = [ash.receive(), ash.receive(), ash.receive(), ash.receive()];
    ash.expect(json!({"type": "request", "id": 3, "switch": []}));
    server.kill();

    let server = folder.serve();
    server.connect().refused(hello("Ash"), "name_taken");
    let mut ash = server.resume(&ash.pass());
    ash.expect(json!({"type": "matched", "match": 1, "seat": 1, "options": options}));
    ash.expect(json!({"type": "started", "seq": 1}));
    ash.expect(json!({"type": "turn", "seq": 2}));
    for event in announced {
        assert_eq!(ash.receive(), event);
    }
    ash.expect(json!({"type": "request", "id": 3, "kind": "action", "switch": []}));
    ash.expect(json!({"type": "presence", "seat": 2, "online": false}));
    ash.refused(json!({"type": "attack", "id": 2}), "stale_request");
    ash.refused(switch(3), "must_attack");
    ash.send(json!({"type": "attack", "id": 3})).expect(json!({"type": "attacked", "seq": 7}));
}

#[test]
fn an_order_that_was_given_is_kept_and_stays_secret() {
    let folder = Folder::new();
    let server = folder.serve();
    let [mut ash, misty] = choosing(&server, join());
    ash.send(order(PSYDUCK_FIRST)).expect_nothing();
    server.kill();

    let server = folder.serve();
    let mut ash = server.resume(&ash.pass());
    ash.expect(json!({"type": "matched"}));
    ash.expect(json!({"type": "presence"}));
    ash.refused(order(SQUIRTLE_FIRST), "not_your_turn");
    let mut misty = server.resume(&misty.pass());
    misty.expect(json!({"type": "matched"}));
    misty.expect(json!({"type": "request", "id": 1, "kind": "order"}));
    misty.expect_nothing();
    let teams = &misty.send(order(BULBASAUR_FIRST)).skip_to("started")["teams"];
    assert_eq!([&teams[0][0]["name"], &teams[1][0]["name"]], ["Psyduck", "Bulbasaur"]);
    assert_eq!(ash.skip_to("request")["id"], 2);
}

#[test]
fn a_room_code_stays_taken_until_its_match_ends() {
    let folder = Folder::new();
    let server = folder.serve();
    let [ash, _misty] = choosing(&server, join_room("Gym"));
    server.kill();

    let server = folder.serve();
    let mut brock = server.player("Brock");
    brock.refused(join_room("GYM"), "room_full");
    server.resume(&ash.pass()).send(forfeit()).skip_to("ended");
    brock.send(join_room("GYM")).expect(json!({"type": "waiting", "players": ["Brock"]}));
}

#[test]
fn a_place_in_a_queue_is_not_kept() {
    let folder = Folder::new();
    let server = folder.serve();
    let ash = server.waiting("Ash", join());
    server.kill();
    let server = folder.serve();
    server.connect().refused(ash.pass(), "bad_token");
    server.player("Ash").send(join()).expect(json!({"type": "waiting", "players": ["Ash"]}));
}

#[test]
fn a_match_number_is_not_used_again_even_if_its_match_is_forgotten() {
    let folder = Folder::new();
    for number in 1..=3 {
        let server = folder.serve_with(&["--keep-matches", "0"]);
        let _ash = server.waiting("Ash", join());
        let mut misty = server.player("Misty");
        misty.send(join()).expect(json!({"type": "matched", "match": number}));
        misty.send(forfeit()).skip_to("ended");
    }
}

#[test]
fn keep_matches_forgets_the_oldest_finished_but_no_result_and_no_live_match() {
    let folder = Folder::new();
    let server = folder.serve_with(&["--keep-matches", "2"]);
    let [live, _misty] = choosing(&server, join());
    let [first, second, third] = ["A", "B", "C"].map(|winner| {
        let [pass, _] = beat(&server, winner, "Gary").map(Peer::hang_up);
        pass
    });
    server.kill();

    let server = folder.serve();
    server.connect().refused(first, "bad_token");
    for (pass, number) in [(live.pass(), 1), (second, 3), (third, 4)] {
        server.resume(&pass).expect(json!({"type": "matched", "match": number}));
    }
    assert_eq!(
        server.player("Oak").ranking(),
        json!([["A", 1, 1, 1], ["B", 1, 1, 1], ["C", 1, 1, 1], ["Gary", 3, 0, 0]])
    );
}

#[test]
fn no_token_or_key_is_in_the_files_or_the_logs() {
    let folder = Folder::new();
    let mut server = folder.serve();
    let [mut ash, misty] = fighting(&server, join());
    let key = ash.register();
    server.connect().refused(json!({"type": "hello", "name": "Ash", "key": key}), "name_taken");
    let passes = [ash.hang_up(), misty.pass()];
    let _back = passes.each_ref().map(|pass| server.resume(pass));
    server
        .connect()
        .refused(json!({"type": "hello", "name": "Gary", "token": passes[1]["token"]}), "bad_token");
    let logs = server.logs_until("bad_token");
    server.kill();

    assert!(folder.holds(b"Misty") && logs.contains("Misty"));
    for secret in [&key, passes[0]["token"].as_str().unwrap(), passes[1]["token"].as_str().unwrap()] {
        let number = u128::from_str_radix(secret, 16).unwrap();
        for spelling in [secret.as_bytes(), &number.to_le_bytes(), &number.to_be_bytes()] {
            assert!(!folder.holds(spelling));
        }
        assert!(!logs.contains(secret));
    }
}
