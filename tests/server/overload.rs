//! More connections, or more costly messages, than a server will take.

use serde_json::json;

use crate::support::battle::*;
use crate::support::{Host, Peer, Program, TestServer};

/// Fills a server that has room for `capacity`, and sees that the rest are told so while a battle goes on.
fn overfill(server: &Program, capacity: usize) {
    let players = server.matched(["Ash", "Misty"], join());
    let mut idle: Vec<Peer> = (2..capacity).map(|number| server.player(&format!("Idle {number}"))).collect();
    let mut crowd: Vec<Peer> = (0..100).map(|_| server.connect()).collect();
    for peer in &mut crowd {
        peer.expect_error("server_full");
        peer.expect_closed();
    }
    idle.iter_mut().for_each(Peer::expect_nothing);
    assert_eq!(fight(players).last().unwrap()["reason"], "knockout");

    // Nothing tells when the two players' places are free again, but asking does.
    let is_let_in = |_| {
        let mut peer = server.connect();
        peer.try_send(&hello("Brock"));
        peer.try_receive().is_some_and(|reply| reply["type"] == "welcome")
    };
    assert!((0..1000).any(is_let_in));
}

#[test]
fn beyond_max_connections_the_server_is_full_and_battles_go_on() {
    overfill(&Program::start(&["--max-connections", "3"]), 3);
}

#[test]
#[cfg(unix)]
fn a_low_limit_on_open_files_makes_the_server_full_before_it_runs_out() {
    let folder = crate::support::Folder::new();
    let mut server = Program::under_ulimit("-n 64", &["--data", folder.path()]);
    overfill(&server, 16);
    server.player("Oak").refused(attack(), "out_of_place");
    let logs = server.logs_until("out_of_place");
    assert!(logs.contains("allows 16 connections") && !logs.contains("cannot accept"), "{logs}");
}

#[test]
fn a_seats_holder_gets_into_a_full_server_past_a_crowd_of_silent_connections() {
    let server = Program::start(&["--max-connections", "2"]);
    let [ash, misty] = fighting(&server, join());
    let pass = misty.hang_up();
    let _silent: Vec<Peer> = (0..100).map(|_| server.connect()).collect();
    server.connect().send(hello("Brock")).expect_error("server_full");
    let mut back = [ash.pass(), pass].map(|pass| server.resume(&pass));
    back[0].send(attack());
    back[1].skip_to("attacked");
}

#[test]
fn a_flood_of_costly_messages_is_told_to_slow_down_and_may_still_play() {
    for (message, usual_reply) in [
        (json!({"type": "ranking"}), "ranking"),
        (json!({"type": "register"}), "out_of_place"),
        (json!({"type": "list"}), "matches"),
        (watch(1), "out_of_place"),
        (chat(""), "bad_text"),
    ] {
        let server = TestServer::start();
        let [mut ash, mut misty] = fighting(&server, join());
        ash.register();
        ash.send_raw(format!("{message}\n").repeat(90));
        let replies: Vec<_> = (0..90).map(|_| ash.receive()).collect();
        let words: Vec<_> = replies.iter().map(|reply| reply.get("code").unwrap_or(&reply["type"])).collect();
        // The burst is 40, and the first `register` took one. Time that passes lets a few more through.
        assert_eq!(words[..39], [usual_reply; 39]);
        assert!(words.iter().filter(|&&word| word == "slow_down").count() >= 25, "{words:?}");

        assert_eq!(misty.ranking(), json!([]));
        ash.send(attack()).expect(json!({"type": "attacked", "seq": 3}));
    }
}
