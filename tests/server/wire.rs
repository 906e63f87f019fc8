//! How bytes become messages, and what becomes of those that don't.

use serde_json::json;

use crate::support::battle::*;
use crate::support::{Host, TestServer};

const OPENING: &str = "{\"type\":\"hello\",\"name\":\"João\"}\n{\"type\":\"join\"}\n";

#[test]
fn a_message_may_come_a_byte_at_a_time() {
    let server = TestServer::start();
    let (mut peer, mut bystander) = (server.connect(), server.connect());
    for byte in OPENING.bytes() {
        peer.send_raw([byte]);
        // Gives the server a turn, so that it reads each byte by itself.
        bystander.expect_nothing();
    }
    peer.expect(json!({"type": "welcome", "name": "João"}));
    peer.expect(json!({"type": "waiting"}));
}

#[test]
fn ten_messages_in_one_packet_are_answered_in_order() {
    let server = TestServer::start();
    let mut peer = server.connect();
    peer.send_raw(OPENING.to_owned() + &"{\"type\":\"ping\"}\nnonsense\n".repeat(4));
    peer.expect(json!({"type": "welcome"}));
    peer.expect(json!({"type": "waiting"}));
    for _ in 0..4 {
        peer.expect(json!({"type": "pong"}));
        peer.expect_error("bad_json");
    }
    peer.expect_nothing();
}

#[test]
fn a_bom_carriage_returns_blank_lines_and_unknown_fields_are_fine() {
    let server = TestServer::start();
    let mut peer = server.connect();
    peer.send_raw("\u{FEFF}{\"name\":\"Ash\",\"hat\":[1],\"type\":\"hello\"}\r\n\r\n\n  \n");
    peer.expect(json!({"type": "welcome", "name": "Ash"}));
    peer.expect_nothing();
}

#[test]
fn a_line_that_is_not_json_in_utf8_gets_one_error() {
    let server = TestServer::start();
    let mut peer = server.connect();
    let nested = "[".repeat(4000) + &"]".repeat(4000);
    let not_utf8 = b"{\"type\":\"ping\",\"x\":\"\xE3\"}";
    for line in [b"attack", &b"{\"type\":"[..], b"{} {}", b"\0\xFF\xFE", not_utf8, nested.as_bytes()] {
        peer.send_raw(line).send_raw("\n").expect_error("bad_json");
        peer.expect_nothing();
    }
}

#[test]
fn json_that_is_no_message_gets_an_error_that_names_the_fault() {
    let server = TestServer::start();
    let mut peer = server.connect();
    for (message, named) in [
        (json!(["ping"]), "object"),
        (json!("ping"), "object"),
        (json!({}), "`type`"),
        (json!({"type": 1}), "`type`"),
        (json!({"type": "dance"}), "dance"),
        (json!({"type": "hello"}), "`name`"),
        (json!({"type": "hello", "name": 7}), "`name`"),
        (json!({"type": "hello", "name": "Ash", "protocol": "1"}), "`protocol`"),
        (json!({"type": "join", "room": 7}), "`room`"),
        (json!({"type": "join", "options": []}), "`options`"),
        (json!({"type": "order", "slots": ["1"]}), "`slots`"),
        (json!({"type": "switch", "slot": 1.5}), "`slot`"),
        (json!({"type": "attack", "id": "2"}), "`id`"),
    ] {
        let text = peer.refused(message, "bad_message");
        assert!(text.contains(named), "{text}");
    }
}

#[test]
fn orders_sent_in_the_same_instant_both_count() {
    let server = TestServer::start();
    let mut players = choosing(&server, join());
    let together = std::sync::Barrier::new(2);
    std::thread::scope(|scope| {
        for peer in &mut players {
            scope.spawn(|| {
                together.wait();
                peer.send(json!({"type": "order", "slots": SQUIRTLE_FIRST, "id": 1}));
            });
        }
    });
    all_expect(&mut players, json!({"type": "started", "seq": 1}));
}

#[test]
fn a_client_that_stops_sending_is_answered_and_then_closed() {
    let server = TestServer::start();
    let mut peer = server.connect();
    peer.send_raw(OPENING).send_raw("{\"type\":\"ping\"}").stop_sending();
    for kind in ["welcome", "waiting", "pong"] {
        peer.expect(json!({"type": kind}));
    }
    peer.expect_closed();
    server.waiting("João", join());
}

#[test]
fn a_move_sent_just_before_a_half_close_is_played() {
    let server = TestServer::with(|config| {
        (config.grace_time, config.rolls) = (Some(std::time::Duration::ZERO), vec![50])
    });
    let mut players = fighting(&server, join());
    players[0].send(attack()).stop_sending();
    all_expect(&mut players, json!({"type": "attacked", "damage": 54}));
    assert_eq!(players[1].skip_to("ended")["winners"], json!([2]));
}

#[test]
fn a_port_scanner_gets_errors_and_no_match_notices() {
    let server = TestServer::start();
    let [mut ash, mut misty] = fighting(&server, join());
    drop(server.connect());
    let mut scanner = server.connect();
    scanner.send_raw("OPTIONS / RTSP/1.0\r\nHost: localhost\r\nAccept: */*\r\n\r\n").stop_sending();
    for _ in 0..3 {
        scanner.expect_error("bad_json");
    }
    scanner.expect_closed();
    misty.expect_nothing();
    ash.send(attack()).expect(json!({"type": "attacked", "seq": 3}));
}
