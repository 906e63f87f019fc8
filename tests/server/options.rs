//! A battle's options, and where its chance comes from.

use std::collections::BTreeSet;

use serde_json::json;

use crate::support::battle::*;
use crate::support::{Host, TestServer};

#[test]
fn a_bad_option_is_refused_by_name() {
    let server = TestServer::start();
    let mut ash = server.player("Ash");
    assert!(ash.refused(json!({"type": "join", "game": "chess"}), "bad_option").contains("chess"));
    for (option, values) in [
        ("roster", json!(["huge", "host", 1, null, {"full": null}])),
        ("first", json!(["seat2", true])),
        ("max_switches", json!([0, 11, -1, 257, 1.5, "2"])),
        ("colour", json!(["red"])),
    ] {
        for value in values.as_array().unwrap() {
            let text = ash.refused(json!({"type": "join", "options": {option: value}}), "bad_option");
            assert!(text.contains(option), "{text}");
        }
    }
    let options = json!({"roster": "full", "first": "random", "max_switches": 10});
    ash.send(json!({"type": "join", "options": options})).expect(json!({"options": options}));
}

#[test]
fn a_player_may_override_the_servers_defaults() {
    let server = TestServer::with(|config| config.battle.max_switches = Some(2));
    let mut ash = server.player("Ash");
    ash.send(join()).expect(json!({"options": {"max_switches": 2}}));
    let no_limit = json!({"type": "join", "options": {"max_switches": null}});
    server
        .player("Misty")
        .send(no_limit)
        .expect(json!({"type": "waiting", "options": {"max_switches": null}}));
}

#[test]
fn a_random_start_falls_to_either_seat() {
    let server = TestServer::with(|config| config.seed = Some(1));
    let mut starters = BTreeSet::new();
    for _ in 0..12 {
        let mut players = choosing(&server, json!({"type": "join", "options": {"first": "random"}}));
        players[0].send(order(SQUIRTLE_FIRST));
        let first = players[1].send(order(SQUIRTLE_FIRST)).receive()["first"].as_u64().unwrap();
        players[1].expect(json!({"type": "turn", "number": 1, "seat": first}));
        assert_eq!(players[first as usize - 1].skip_to("request")["kind"], "action");
        starters.insert(first);
        players[0].send(forfeit()).skip_to("ended");
        for peer in players {
            peer.hang_up();
        }
    }
    assert_eq!(starters, BTreeSet::from([1, 2]));
}

#[test]
fn a_seed_repeats_the_nth_match_whatever_happened_in_the_others() {
    let seeded = |seed| TestServer::with(|config| config.seed = Some(seed));
    let server = seeded(7);
    let (first, second) = (play_out(&server, "a"), play_out(&server, "b"));
    assert_ne!(first, second);

    let again = seeded(7);
    let _never_played = choosing(&again, join());
    assert_eq!(play_out(&again, "b"), second);
    assert_ne!(play_out(&seeded(8), "a"), first);
}
