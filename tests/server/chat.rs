//! `chat`: who hears whom, and what is refused.

use serde_json::{Value, json};

use crate::support::battle::*;
use crate::support::{Folder, Host, Peer, Program, TestServer};

fn said(name: &str, text: &str) -> Value {
    json!({"type": "chat", "name": name, "text": text})
}

#[test]
fn players_are_heard_by_all_at_the_match_and_watchers_only_by_watchers() {
    let server = TestServer::start();
    let mut players = choosing(&server, join());
    let mut watchers = ["Brock", "Gary"].map(|name| server.watcher(name, 1));
    let _other_match = server.matched(["Jessie", "James"], join());
    let mut outsiders = [server.watcher("Meowth", 2), server.player("May")];

    players[0].send(chat("boa sorte"));
    all_expect(&mut players, said("Ash", "boa sorte"));
    all_expect(&mut watchers, said("Ash", "boa sorte"));
    watchers[0].send(chat("lead with Squirtle"));
    all_expect(&mut watchers, said("Brock", "lead with Squirtle"));
    players.iter_mut().chain(&mut watchers).chain(&mut outsiders).for_each(Peer::expect_nothing);
}

#[test]
fn good_text_is_sent_on_unchanged() {
    let server = TestServer::start();
    let [mut ash, _misty] = choosing(&server, join());
    for text in ["?", " e\u{301} \"isso\" ", "👩\u{200D}🏫", &"🔥".repeat(280)] {
        assert_eq!(ash.send(chat(text)).receive(), said("Ash", text));
    }
}

#[test]
fn bad_text_reaches_nobody() {
    let server = TestServer::start();
    let [mut ash, mut misty] = choosing(&server, join());
    for text in ["", "  ", &"x".repeat(281), "a\nb", "\u{1B}[2J", "a\u{9B}", "a\u{202E}b", "a\u{2028}b"] {
        ash.refused(chat(text), "bad_text");
    }
    for message in [json!({"type": "chat"}), json!({"type": "chat", "text": 5})] {
        assert!(ash.refused(message, "bad_message").contains("`text`"));
    }
    misty.expect_nothing();
}

#[test]
fn no_chat_refuses_everyone_but_comes_after_the_other_errors() {
    let server = Program::start(&["--no-chat"]);
    let [mut ash, mut misty] = choosing(&server, join());
    server.connect().refused(chat(""), "hello_first");
    server.player("May").refused(chat(""), "out_of_place");
    server.waiting("Gary", join()).refused(chat(""), "out_of_place");
    ash.refused(chat(""), "bad_text");
    ash.refused(chat("hi"), "no_chat");
    server.watcher("Brock", 1).refused(chat("hi"), "no_chat");
    misty.expect_nothing();
}

#[test]
fn what_is_told_to_slow_down_reaches_nobody() {
    let server = TestServer::start();
    let [mut ash, mut misty] = choosing(&server, join());
    ash.send_raw(format!("{}\n", chat("spam")).repeat(90));
    let (heard, refused): (Vec<_>, Vec<_>) =
        (0..90).map(|_| ash.receive()).partition(|reply| reply["type"] == "chat");
    assert!(heard.len() >= 40 && !refused.is_empty(), "{} got through", heard.len());
    assert!(refused.iter().all(|reply| reply["code"] == "slow_down"), "{refused:?}");
    for line in heard {
        misty.expect(line);
    }
    misty.send(chat("calma")).expect(said("Misty", "calma"));
}

#[test]
fn it_is_not_stored_logged_or_sent_to_latecomers() {
    let folder = Folder::new();
    let mut server = folder.serve();
    let [mut ash, _misty] = choosing(&server, join());
    ash.send(chat("off the record")).expect(json!({"type": "chat"}));
    server.watcher("Brock", 1).expect_nothing();
    let mut ash = server.resume(&ash.pass());
    ash.expect(json!({"type": "matched"}));
    ash.expect(json!({"type": "request"}));
    ash.send(forfeit()).expect(json!({"type": "ended", "seq": 1}));
    server.connect().refused(attack(), "hello_first");
    assert!(!server.logs_until("hello_first").contains("off the record"));
    server.kill();
    assert!(folder.holds(b"Misty") && !folder.holds(b"off the record"));
}
