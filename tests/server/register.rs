//! Registered names, their keys, and `--release`.

use serde_json::{Value, json};

use crate::support::battle::*;
use crate::support::{Folder, Host, TestServer};

fn hello_with_key(name: &str, key: &str) -> Value {
    json!({"type": "hello", "name": name, "key": key})
}

#[test]
fn a_registered_name_needs_its_own_key() {
    let server = TestServer::start();
    let mistys_key = server.player("Misty").register();
    let mut ash = server.player("Ash");
    let key = ash.register();
    assert_eq!(key.len(), 32);
    let mut peer = server.connect();
    peer.refused(hello_with_key("Ash", &key), "name_taken");
    ash.hang_up();

    peer.refused(hello("ASH"), "bad_key");
    for wrong in ["", &key[1..], &mistys_key] {
        peer.refused(hello_with_key("Ash", wrong), "bad_key");
    }
    peer.send(hello_with_key("ASH", &key)).expect(json!({"type": "welcome", "name": "ASH"}));
}

#[test]
fn a_token_stands_in_for_the_key_and_a_key_claims_no_seat_that_is_in_use() {
    let server = TestServer::start();
    let [mut ash, _misty] = fighting(&server, join());
    let key = ash.register();
    server.connect().refused(hello_with_key("Ash", &key), "name_taken");
    let pass = ash.hang_up();
    assert_eq!(server.resume(&pass).skip_to("request")["id"], 2);
}

#[test]
fn registering_cancels_the_names_other_tokens() {
    let server = TestServer::start();
    let [old_ash, misty] = finished(&server, join()).map(|peer| peer.hang_up());
    let mut ash = server.player("Ash");
    ash.register();
    ash.hang_up();
    server.connect().refused(old_ash, "bad_token");
    server.resume(&misty).expect(json!({"type": "matched", "match": 1}));
}

#[test]
fn release_frees_a_name_on_a_running_server_and_keeps_its_record() {
    let folder = Folder::new();
    let server = folder.serve();
    let [mut ash, _misty] = beat(&server, "Ash", "Misty");
    let lost = ash.register();
    ash.hang_up();

    let exit = folder.run(&["--release", "ASH"]);
    assert_eq!((exit.code, exit.stdout.as_str()), (Some(0), "The name ASH no longer needs a key.\n"));
    let mut ash = server.player("Ash");
    assert_eq!(ash.ranking()[0], json!(["Ash", 1, 1, 1]));
    assert_ne!(ash.register(), lost);
}

#[test]
fn releasing_a_name_that_is_not_registered_says_so() {
    let folder = Folder::new();
    assert!(folder.run(&["--release", "Ash"]).complaint().contains("there is no database"));
    assert!(!folder.database().exists());
    folder.serve().player("Misty").register();
    assert!(folder.run(&["--release", "Ash"]).complaint().contains("Ash is not registered"));
}
