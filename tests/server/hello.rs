//! The greeting, and names.

use serde_json::json;

use crate::support::battle::*;
use crate::support::{Folder, Host, Program, TestServer};

#[test]
fn welcome_gives_the_version_and_a_token_that_no_seed_decides() {
    let tokens = [(); 2].map(|()| {
        let server = TestServer::with(|config| config.seed = Some(1));
        let welcome = json!({"type": "welcome", "protocol": 1, "name": "Ash"});
        server.connect().send(hello("Ash")).expect(welcome)["token"].as_str().unwrap().to_owned()
    });
    assert_eq!(tokens[0].len(), 32);
    assert_ne!(tokens[0], tokens[1]);
}

#[test]
fn only_hello_and_ping_come_before_welcome() {
    let server = TestServer::start();
    let mut peer = server.connect();
    for kind in ["join", "attack", "forfeit", "leave", "rematch", "register", "ranking"] {
        peer.refused(json!({"type": kind}), "hello_first");
    }
    peer.refused(order(SQUIRTLE_FIRST), "hello_first");
    peer.refused(json!({"type": "join", "game": "chess"}), "hello_first");
    peer.refused(json!({"type": "switch"}), "bad_message");
    peer.send(hello("Ash")).expect(json!({"type": "welcome"}));
}

#[test]
fn a_later_protocol_is_told_the_version_served() {
    let server = TestServer::start();
    let mut peer = server.connect();
    let text = peer.send(json!({"type": "hello", "protocol": 2, "nick": "Ash"})).expect_error("bad_protocol");
    assert!(text.contains("version 1"), "{text}");
    peer.expect_closed();
}

#[test]
fn a_script_recognises_itself_though_its_name_was_tidied() {
    let server = TestServer::start();
    let _ash = server.waiting("Ash", join());
    let mut joao = server.connect();
    joao.send(hello("  Joa\u{303}o ")).expect(json!({"type": "welcome", "name": "Jo\u{E3}o"}));
    joao.send(join()).expect(json!({"type": "matched", "seat": 2, "players": ["Ash", "Jo\u{E3}o"]}));
}

#[test]
fn names_that_differ_in_case_or_composition_are_one_name() {
    let server = TestServer::start();
    let _online = [server.player("Jo\u{E3}o"), server.player("Straße")];
    let mut peer = server.connect();
    for name in ["Jo\u{E3}o", "Joa\u{303}o", "JOÃO", " joão ", "STRASSE"] {
        let text = peer.refused(hello(name), "name_taken");
        assert!(text.contains("another"), "{text}");
    }
    peer.send(hello("Joao")).expect(json!({"type": "welcome", "name": "Joao"}));
}

#[test]
fn a_name_may_be_in_any_script_and_24_code_points_long() {
    let server = TestServer::start();
    for name in ["A", "サトシ", "آش", "Ash K. 🔥", &"é".repeat(24)] {
        server.connect().send(hello(name)).expect(json!({"type": "welcome", "name": name}));
    }
    let decomposed = "a\u{303}".repeat(24);
    server.connect().send(hello(&decomposed)).expect(json!({"name": "\u{E3}".repeat(24)}));
}

#[test]
fn a_blank_long_or_unprintable_name_is_refused_and_never_echoed() {
    let server = TestServer::start();
    let mut peer = server.connect();
    let blank = ["", "   ", "\u{3164}", "\u{303}"];
    let unprintable =
        ["\u{1B}[2JAsh", "A\nsh", "A\0sh", "A\u{9B}sh", "A\u{200B}sh", "\u{202E}Ash", "A\u{2028}sh"];
    for name in blank.into_iter().chain(unprintable).chain(["a".repeat(25).as_str()]) {
        let text = peer.refused(hello(name), "bad_name");
        assert!(text.chars().all(|c| matches!(c, ' '..='~')), "{text:?}");
    }
    peer.send(hello("Ash")).expect(json!({"type": "welcome"}));
}

#[test]
fn a_name_is_the_same_however_a_phone_curls_or_spaces_it() {
    let server = Program::start(&[]);
    let _ana = server.player("Sant'Ana Lima");
    for typed in ["Sant’Ana Lima", "sant´ana  lima", "Sant‘Ana\u{A0}Lima"] {
        server.connect().refused(hello(typed), "name_taken");
    }
}

#[test]
fn a_joiner_is_taken_inside_an_emoji_and_nowhere_else() {
    let server = Program::start(&[]);
    let _here = ["Ana 👩\u{200D}💻", "🏳\u{FE0F}\u{200D}🌈", "👩🏽\u{200D}🔬"].map(|name| {
        let mut peer = server.connect();
        peer.send(hello(name)).expect(json!({"type": "welcome", "name": name}));
        peer
    });
    server.connect().refused(hello("A\u{200D}na"), "bad_name");
    server.connect().refused(hello("Ana 👩\u{200D}\u{200D}💻"), "name_taken");
}

#[test]
fn a_stored_password_is_checked_even_for_a_client_that_has_stopped_sending() {
    let folder = Folder::new();
    folder.serve_with(&["--password", "pera"]).connect().refused(hello("Ana"), "bad_password");
    assert!(!folder.holds(b"pera"));
    let server = folder.serve();
    let mut ana = server.connect();
    ana.send(json!({"type": "hello", "name": "Ana", "password": "pera"})).stop_sending();
    ana.expect(json!({"type": "welcome"}));
    drop(server);
    folder.serve_with(&["--no-password"]).player("Bia");
}
