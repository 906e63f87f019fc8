//! What one connection may cost the server.

use serde_json::json;

use crate::support::battle::*;
use crate::support::{Host, Program, TestServer, assert_fits};

fn ping_of_length(bytes: usize) -> String {
    format!("{:bytes$}", r#"{"type":"ping"}"#)
}

#[test]
fn a_line_may_have_8192_bytes_without_its_ending() {
    let server = TestServer::start();
    let mut peer = server.connect();
    for ending in ["\n", "\r\n"] {
        peer.send_raw(ping_of_length(8192) + ending).expect(json!({"type": "pong"}));
    }
    assert!(peer.send_raw(ping_of_length(8193) + "\n").expect_error("line_too_long").contains("8192"));
    peer.expect_closed();
}

#[test]
fn a_line_of_ten_megabytes_is_refused_once_and_before_it_ends() {
    let server = TestServer::start();
    let mut peer = server.connect();
    peer.send_raw(vec![b'x'; 10_000_000]).expect_error("line_too_long");
    peer.expect_closed();
    server.player("Ash");
}

#[test]
fn the_hundredth_refused_line_in_a_row_closes_the_connection() {
    let server = TestServer::start();
    let mut peer = server.connect();
    peer.send_raw("?\n".repeat(150)).send(json!({"type": "hello", "name": "Ash"}));
    for _ in 0..99 {
        peer.expect_error("bad_json");
    }
    peer.expect_error("too_many_errors");
    peer.expect_closed();
    server.player("Ash");
}

#[test]
fn an_accepted_line_resets_the_count_of_refusals() {
    let server = TestServer::start();
    let mut peer = server.connect();
    for _ in 0..2 {
        peer.send_raw("?\n".repeat(99));
        for _ in 0..99 {
            peer.expect_error("bad_json");
        }
        peer.expect_nothing();
    }
}

#[test]
fn a_player_who_is_cut_off_for_a_long_line_keeps_the_seat() {
    let server = TestServer::start();
    let [mut ash, mut misty] = fighting(&server, join());
    ash.send_raw(ping_of_length(9000)).expect_error("line_too_long");
    misty.expect(json!({"type": "presence", "seat": 1, "online": false}));
    assert_eq!(server.resume(&ash.pass()).skip_to("request")["id"], 2);
}

#[test]
fn a_player_who_stops_reading_is_dropped_and_holds_nobody_up() {
    let server = TestServer::start();
    let [mut ash, mut misty] = fighting(&server, join());
    // The error repeats the unknown type, so few lines fill the buffers. The ping resets the count of refusals.
    let noise = format!("{}\n{}\n", json!({"type": "x".repeat(8000)}), json!({"type": "ping"}));
    let news = (0..10_000).find_map(|_| {
        ash.send_raw(&noise);
        Some(misty.send(json!({"type": "ping"})).receive()).filter(|reply| reply["type"] != "pong")
    });
    assert_fits(&news.unwrap(), &json!({"type": "presence", "seat": 1, "online": false}));
    assert_eq!(play_out(&server, "gym").last().unwrap()["reason"], "knockout");

    let mut ash = server.resume(&ash.pass());
    ash.skip_to("request");
    ash.send(attack());
    assert_eq!(misty.skip_to("attacked")["seq"], 3);
}

#[test]
fn a_peer_that_loops_join_and_leave_is_slowed_but_never_refused() {
    let server = TestServer::start();
    let table = json!({"type": "join", "game": "glori", "options": {"players": 4}});
    let (mut ana, mut looper) = (server.waiting("Ana", table.clone()), server.player("Loop"));
    let start = std::time::Instant::now();
    looper.send_raw(format!("{table}\n{}\n", json!({"type": "leave"})).repeat(150));
    let told = looper.unread();
    // The last 50 come at 100 a second. A slow machine can only make this longer.
    assert!(start.elapsed().as_millis() >= 490);
    assert!(told.len() == 150 && told.iter().all(|message| message["type"] == "waiting"));
    assert_eq!(ana.unread().len(), 300);
}

#[test]
fn many_long_replies_reach_a_peer_that_reads_and_drop_one_that_does_not() {
    let mut server = Program::start(&["--rolls", "0"]);
    let events = play_out(&server, "long");
    assert_eq!(events.last().unwrap()["reason"], "turn_limit");
    let asking = format!("{}\n", watch(1)).repeat(20);
    assert_eq!(server.player("Reader").send_raw(&asking).unread().len(), 20 * (events.len() + 1));

    let mut idle = server.player("Idle");
    idle.send_raw(&asking);
    assert!(server.logs_until("stopped reading").ends_with("stopped reading\n"));
    let received = std::iter::from_fn(|| idle.try_receive()).count();
    assert!(received < 10 * events.len(), "{received} lines were made for a peer that read none");
}
