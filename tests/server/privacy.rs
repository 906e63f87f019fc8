//! What a class's server must keep to itself, and what it must not keep at all.

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::battle::{forfeit, hello, join, watch};
use crate::support::{Folder, Host, Peer, Program};

const LIST: &str =
    "Matrícula;Nome\n7700411;Zuleica Quintanilha Prado\n7700412;Yuri Bittencourt\n7700413;Xênia Walderrama\n";
/// What no playing name gives away.
const PRIVATE: [&str; 7] =
    ["quintanilha", "prado", "bittencourt", "walderrama", "7700411", "7700412", "7700413"];

/// The list is not among the server's files.
fn serve_class(folder: &Folder) -> (Program, Peer) {
    let elsewhere = TempDir::new().unwrap();
    let list = elsewhere.path().join("turma.csv");
    std::fs::write(&list, LIST).unwrap();
    let server = folder.serve_with(&["--class", list.to_str().unwrap()]);
    let key = std::fs::read_to_string(folder.database().with_file_name("classes/turma/host.key")).unwrap();
    let mut host = server.connect();
    host.send(json!({"type": "hello", "name": "Oak", "host_key": key})).skip_to("welcome");
    host.send(json!({"type": "settings", "roll_call": true, "guests": true})).skip_to("done");
    (server, host)
}

/// Sends `message`, and adds all that has come by the time that it is answered to `heard`.
fn say(peer: &mut Peer, message: Value, heard: &mut String) {
    peer.send(message).send(json!({"type": "ping"}));
    loop {
        let line = peer.receive();
        *heard += &line.to_string();
        if line["type"] == "pong" {
            return;
        }
    }
}

#[test]
fn no_full_name_number_or_card_reaches_a_player_a_watcher_a_replay_or_the_log() {
    let folder = Folder::new();
    let (mut server, mut host) = serve_class(&folder);
    let card = host.send(json!({"type": "new_card", "name": "7700412"})).skip_to("card")["card"].take();
    let (mut heard, [mut zuleica, mut yuri, mut guest]) = (String::new(), [(); 3].map(|()| server.connect()));
    let topics = ["players", "matches", "tournament", "progress", "history", "standings", "about"];

    say(&mut zuleica, hello("Zuleica Quintanilha Prado"), &mut heard);
    say(&mut yuri, json!({"type": "hello", "card": card, "protocol": "one"}), &mut heard);
    say(&mut yuri, json!({"type": "hello", "card": card}), &mut heard);
    for name in ["7700411", "Zuleica Prado", "Zuleica Quintanilha Prado Neta", "Projetor"] {
        say(&mut guest, hello(name), &mut heard);
    }
    say(&mut guest, json!({"type": "subscribe", "topics": topics}), &mut heard);
    for order in [
        json!({"type": "mute", "name": "Yuri Bittencourt", "on": true}),
        json!({"type": "ban", "name": "Xênia Walderrama"}),
        json!({"type": "reseat", "name": "7700411"}),
        json!({"type": "open_tournament", "name": "Copa", "format": "swiss"}),
    ] {
        say(&mut host, order, &mut String::new());
    }
    for peer in [&mut zuleica, &mut yuri] {
        say(peer, json!({"type": "enter"}), &mut heard);
    }
    say(&mut host, json!({"type": "next_round"}), &mut String::new());
    say(&mut yuri, forfeit(), &mut heard);
    for peer in [&mut zuleica, &mut yuri, &mut guest] {
        for kind in
            ["about", "players", "list", "ranking", "ratings", "history", "tournament", "class", "desk"]
        {
            say(peer, json!({"type": kind}), &mut heard);
        }
        for sheet in ["ranking", "matches", "tournament", "tournaments", "marks"] {
            say(peer, json!({"type": "export", "sheet": sheet, "lang": "pt"}), &mut heard);
        }
        say(peer, json!({"type": "subscribe", "topics": ["class"]}), &mut heard);
        say(peer, watch(1), &mut heard);
    }
    host.send(json!({"type": "ban", "name": "Iuri Bittencourt"}));
    host.send(json!({"type": "announce", "text": "the end"}));

    let card = card.as_str().unwrap().to_lowercase();
    for text in [heard, server.logs_until("made an announcement")].map(|text| text.to_lowercase()) {
        assert!(text.contains("zuleica") && text.contains("xênia"), "{text}");
        for secret in PRIVATE.into_iter().chain([card.as_str(), &card.replace('-', "")]) {
            assert!(!text.contains(secret), "{secret} is in {text}");
        }
    }
}

#[test]
fn a_forgotten_student_is_in_none_of_the_servers_files() {
    let folder = Folder::new();
    let (server, mut host) = serve_class(&folder);
    host.send(json!({"type": "open_tournament", "name": "Copa", "format": "swiss"})).skip_to("tournament");
    let [mut zuleica, _yuri] = ["7700411", "7700412"].map(|number| {
        let mut peer = server.connect();
        peer.send(hello(number)).send(json!({"type": "enter"})).skip_to("done");
        peer
    });
    host.send(json!({"type": "next_round"})).skip_to("done");
    zuleica.send(forfeit()).skip_to("placed");
    for order in [
        json!({"type": "mute", "name": "Zuleica", "on": true}),
        json!({"type": "settings", "locked": true}),
        json!({"type": "rename", "name": "Zuleica", "to": "Zuzu"}),
    ] {
        host.send(order).skip_to("done");
    }
    zuleica.send(join()).send(json!({"type": "leave"})).send(json!({"type": "link"})).skip_to("code");
    zuleica.send(json!({"type": "join", "computer": "easy"})).skip_to("matched");
    let traces = ["Zuleica", "zuleica", "Zuzu", "zuzu", "Quintanilha", "7700411"];
    assert!(traces.iter().all(|trace| folder.holds(trace.as_bytes())));

    host.send(json!({"type": "forget", "name": "Zuzu"})).skip_to("done");
    server.kill();
    for trace in traces {
        assert!(!folder.holds(trace.as_bytes()), "{trace}");
    }
    assert!(folder.holds(b"Bittencourt"));
}

#[test]
fn a_forgotten_name_is_not_left_in_the_copy_from_an_upgrade() {
    let folder = Folder::new();
    std::fs::write(folder.database(), include_bytes!("../fixtures/database-6/batalha.db")).unwrap();
    let server = folder.serve();
    assert!(folder.database().with_file_name("batalha-format-6.db").exists() && folder.holds(b"Gary"));
    folder.host(&server).send(json!({"type": "forget", "name": "Gary"})).skip_to("done");
    server.kill();
    assert!(!folder.holds(b"Gary") && !folder.holds(b"gary"));
}
