//! `list`: the matches being played, and the open tables.

use serde_json::{Value, json};

use crate::support::battle::*;
use crate::support::{Host, Peer, TestServer, assert_fits};

fn list(peer: &mut Peer) -> Value {
    peer.send(json!({"type": "list"})).expect(json!({"type": "matches"}))
}

#[test]
fn it_needs_a_hello_and_starts_empty() {
    let server = TestServer::start();
    server.connect().refused(json!({"type": "list"}), "hello_first");
    assert_eq!(list(&mut server.player("Brock")), json!({"type": "matches", "matches": [], "open": []}));
}

#[test]
fn matches_come_newest_first_and_go_when_they_end() {
    let server = TestServer::start();
    let _first = server.matched(["Ash", "Misty"], join());
    let [mut jessie, _james] = server.matched(["Jessie", "James"], join());
    let first = json!({"match": 1, "game": "pokemon", "players": ["Ash", "Misty"]});
    let second = json!({"match": 2, "game": "pokemon", "players": ["Jessie", "James"]});
    jessie.skip_to("request");
    assert_eq!(list(&mut jessie)["matches"], json!([second, first]));
    jessie.send(forfeit()).skip_to("ended");
    assert_eq!(list(&mut jessie)["matches"], json!([first]));
}

#[test]
fn open_tables_come_longest_waiting_first_and_go_when_they_fill_or_empty() {
    let server = TestServer::start();
    let mut misty = server.waiting("Misty", json!({"type": "join", "options": {"roster": "full"}}));
    let mut ash = server.waiting("Ash", json!({"type": "join", "options": {"roster": "classic"}}));
    let table = |name, roster| {
        let options = json!({"roster": roster, "first": "seat1", "max_switches": null});
        json!({"game": "pokemon", "options": options, "players": [name]})
    };
    assert_eq!(list(&mut ash)["open"], json!([table("Misty", "full"), table("Ash", "classic")]));
    server.player("Brock").send(join());
    misty.skip_to("matched");
    assert_eq!(list(&mut ash)["open"], json!([table("Ash", "classic")]));
    ash.send(json!({"type": "leave"}));
    assert_eq!(list(&mut ash)["open"], json!([]));
}

#[test]
fn only_the_newest_200_matches_are_listed() {
    let server = TestServer::start();
    for number in 1..=203 {
        // The seats are kept, so the match goes on without these connections.
        server.matched([&format!("Ash {number}"), &format!("Misty {number}")], join());
    }
    let newest: Vec<_> = (4..=203).rev().map(|id| json!({"match": id})).collect();
    assert_fits(&list(&mut server.player("Brock"))["matches"], &json!(newest));
}

#[test]
fn a_room_code_is_never_shown() {
    let server = TestServer::start();
    let _playing = server.matched(["Ash", "Misty"], join_room("secret gym"));
    let _waiting = server.waiting("Jessie", join_room("secret base"));
    let mut brock = server.player("Brock");
    let listing = list(&mut brock);
    assert_fits(&listing, &json!({"matches": [{"players": ["Ash", "Misty"]}], "open": []}));
    let watching = brock.send(watch(1)).expect(json!({"type": "watching"}));
    assert!(!format!("{listing}{watching}").contains("secret"));
}
