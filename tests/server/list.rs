//! `list`: the matches being played, and the open tables.

use serde_json::{Value, json};

use crate::support::battle::*;
use crate::support::{Host, Peer, TestServer, assert_fits};

fn list(peer: &mut Peer) -> Value {
    peer.send(json!({"type": "list"})).expect(json!({"type": "matches"}))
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
