//! What each format stored and said. Never regenerate these fixtures: users have such files and programs.

use std::collections::BTreeMap;
use std::mem::discriminant;

use batalha_server::host::invitation::{Invitation, Relay};
use serde_json::{Value, json};

use crate::support::battle::{SQUIRTLE_FIRST, attack, attack_to_the_end, forfeit, hello, join_room, order};
use crate::support::glori::roll;
use crate::support::{Folder, Host, PROGRAM, Peer, Program};

const DATABASE: &[u8] = include_bytes!("../fixtures/database-1/batalha.db");
/// What the database's players were told: each one's `hello`, Red's `key`, and the `events` so far.
const KNOWN: &str = include_str!("../fixtures/database-1/known.json");
/// The server's `flags`, then lines in which `who` `sends`, `gets` or `hangs_up`.
const CONVERSATION: &str = include_str!("../fixtures/protocol-1.jsonl");

fn known() -> Value {
    serde_json::from_str(KNOWN).unwrap()
}

/// A server on a copy of the database. It is given no roster file.
fn old_server() -> (Folder, Program) {
    let folder = Folder::new();
    std::fs::write(folder.database(), DATABASE).unwrap();
    let server = folder.serve();
    (folder, server)
}

/// After an hour switched off, a lock would have ended and a tournament would wait for the host.
fn as_if_just_stopped(folder: &Folder) {
    let database = rusqlite::Connection::open(folder.database()).unwrap();
    database.execute("INSERT INTO visits VALUES ('somebody', unixepoch())", []).unwrap();
}

#[track_caller]
fn expect_events_of(name: &str, peer: &mut Peer) {
    for event in known()["events"][name].as_array().unwrap() {
        peer.expect(event.clone());
    }
}

#[test]
fn database_1_goes_on_with_a_battle_on_a_host_roster_in_a_room() {
    let (_folder, server) = old_server();
    server.player("Oak").refused(join_room("Sala 7"), "room_full");
    let mut misty = server.resume(&known()["Misty"]);
    misty.expect(json!({"type": "matched", "match": 3, "seat": 2, "options": {"roster": "host"}}));
    expect_events_of("Ash", &mut misty);
    misty.expect(json!({"type": "request", "id": 2, "kind": "action"}));
    assert_eq!(misty.send(attack()).skip_to("attacked")["hp"], 76);
    let mut ash = server.resume(&known()["Ash"]);
    assert_eq!(ash.send(forfeit()).skip_to("ended")["winners"], json!([2]));
}

#[test]
fn database_1_keeps_a_secret_order() {
    let (_folder, server) = old_server();
    let [mut brock, mut erika] = ["Brock", "Erika"].map(|name| server.resume(&known()[name]));
    erika.expect(json!({"type": "matched", "match": 4}));
    erika.expect(json!({"type": "request", "id": 1, "kind": "order"}));
    erika.send(order(SQUIRTLE_FIRST));
    let started = brock.skip_to("started");
    let team = started["teams"][0].as_array().unwrap();
    let names: Vec<_> = team.iter().map(|species| &species["name"]).collect();
    assert_eq!(names, ["Charmander", "Squirtle", "Treecko", "Bulbasaur", "Psyduck", "Vulpix"]);
}

#[test]
fn database_1_goes_on_with_a_race() {
    let (_folder, server) = old_server();
    let mut racer = server.resume(&known()["Ana"]);
    racer.expect(json!({"type": "matched", "match": 5, "game": "glori", "players": ["Ana", "Rui"]}));
    expect_events_of("Ana", &mut racer);
    racer.expect(json!({"type": "request", "kind": "roll"}));
    assert_eq!(racer.send(roll()).skip_to("rolled")["seq"], 6);
}

#[test]
fn database_1_keeps_finished_matches_rankings_and_a_key() {
    let (_folder, server) = old_server();
    expect_events_of("Red", &mut server.watcher("Oak", 1));
    expect_events_of("Eva", &mut server.watcher("Elm", 2));
    let mut red = server.connect();
    red.refused(hello("Red"), "bad_key");
    red.send(json!({"type": "hello", "name": "Red", "key": known()["key"]}));
    red.expect(json!({"type": "welcome"}));
    assert_eq!(red.ranking(), json!([["Red", 1, 1, 1], ["Blue", 1, 0, 0]]));
    assert_eq!(red.ranking_of("glori"), json!([["Gil", 1, 1, 1], ["Eva", 1, 0, 0]]));
}

#[test]
fn database_2_goes_on_with_a_battle_against_the_computer_and_keeps_a_ranking() {
    let folder = Folder::new();
    std::fs::write(folder.database(), include_bytes!("../fixtures/database-2/batalha.db")).unwrap();
    let known: Value = serde_json::from_str(include_str!("../fixtures/database-2/known.json")).unwrap();
    let server = folder.serve();
    let mut ash = server.resume(&known["Ash"]);
    ash.expect(json!({"type": "matched", "match": 2, "players": ["Ash", "Computer"]}));
    assert_eq!(attack_to_the_end(&mut ash).last().unwrap()["reason"], "knockout");
    let mut red = server.resume(&known["Red"]);
    assert_eq!(red.skip_to("ended")["winners"], json!([1]));
    assert_eq!(red.ranking(), json!([["Red", 1, 1, 1], ["Blue", 1, 0, 0]]));
}

#[test]
fn database_1_gains_a_history_whose_matches_can_be_voided() {
    let (folder, server) = old_server();
    let mut host = folder.host(&server);
    let rows = host.send(json!({"type": "history"})).skip_to("history")["rows"].take();
    let seen = |row: &Value| json!([row["match"], row["players"], row["ended_at"]]);
    assert_eq!(
        rows.as_array().unwrap().iter().map(seen).collect::<Vec<_>>(),
        [json!([2, ["Eva", "Gil"], null]), json!([1, ["Red", "Blue"], null])]
    );
    host.send(json!({"type": "void", "match": 1})).expect(json!({"type": "done"}));
    assert_eq!(host.ranking(), json!([]));
    assert_eq!(host.ranking_of("glori"), json!([["Gil", 1, 1, 1], ["Eva", 1, 0, 0]]));
}

#[test]
fn database_3_keeps_orders_history_and_ratings() {
    let folder = Folder::new();
    std::fs::write(folder.database(), include_bytes!("../fixtures/database-3/batalha.db")).unwrap();
    as_if_just_stopped(&folder);
    let server = folder.serve();
    server.connect().refused(hello("Gary"), "banned");
    server.connect().refused(hello("Stranger"), "locked");
    let mut host = folder.host(&server);
    host.expect(json!({"type": "paused", "on": true}));
    host.send(json!({"type": "desk"})).expect(
        json!({"type": "desk", "chat": false, "locked": true, "paused": true, "banned": ["Gary"], "muted": ["Blue"]}),
    );
    let rows = host.send(json!({"type": "history"})).skip_to("history")["rows"].take();
    assert_eq!([&rows[0]["void"], &rows[1]["void"]], [true, false]);
    assert_eq!(rows[1]["ended_at"], "2026-12-25T22:04:08Z");
    assert_eq!(host.send(json!({"type": "ratings"})).skip_to("ratings")["rows"][0]["rating"], 1662.3);
    // The lock goes on letting in those whom it let in.
    let mut red = server.player("Red");
    // The upgrade counts the battles that the database holds, but not the void one.
    let versus = red.send(json!({"type": "versus", "name": "Blue"})).skip_to("versus");
    assert_eq!([&versus["wins"], &versus["losses"], &versus["draws"]], [1, 0, 0]);
}

#[test]
fn a_database_of_format_4_carries_its_tournament_on_and_keeps_the_one_before() {
    let folder = Folder::new();
    std::fs::write(folder.database(), include_bytes!("../fixtures/database-4/batalha.db")).unwrap();
    as_if_just_stopped(&folder);
    let known: Value = serde_json::from_str(include_str!("../fixtures/database-4/known.json")).unwrap();
    let server = folder.serve();
    let mut red = server.connect();
    red.send(known["hello"].clone()).skip_to("paired");
    assert_eq!(red.skip_to("request")["seconds"], 150);
    // A battle won counts for more than a bye now, so the ranks may differ.
    let unranked = |mut report: Value| {
        let rows = report["standings"].as_array_mut().unwrap();
        rows.iter_mut().for_each(|row| row["rank"] = Value::Null);
        rows.sort_by_key(|row| row["name"].to_string());
        report
    };
    for report in known["tournaments"].as_array().unwrap().iter().cloned().map(unranked) {
        let now = unranked(red.send(json!({"type": "tournament", "id": report["id"]})).skip_to("tournament"));
        assert!(report.as_object().unwrap().iter().all(|(field, value)| now[field] == *value), "{now}");
    }
    assert_eq!(red.send(forfeit()).skip_to("placed")["rank"], 2);
}

#[test]
fn database_5_keeps_its_key() {
    let folder = Folder::new();
    std::fs::write(folder.database(), include_bytes!("../fixtures/database-5/batalha.db")).unwrap();
    let about = serde_json::from_str(include_str!("../fixtures/database-5/known.json")).unwrap();
    folder.serve().connect().send(json!({"type": "about"})).expect(about);
}

#[test]
fn database_6_keeps_its_password_its_lock_and_a_ban_that_voided() {
    let folder = Folder::new();
    std::fs::write(folder.database(), include_bytes!("../fixtures/database-6/batalha.db")).unwrap();
    let database = rusqlite::Connection::open(folder.database()).unwrap();
    database.execute("UPDATE settings SET running_at = unixepoch()", []).unwrap();
    let server = folder.serve();
    let with_password = |name| json!({"type": "hello", "name": name, "password": "pikachu"});
    server.connect().refused(hello("Blue"), "bad_password");
    server.connect().refused(with_password("Gary"), "banned");
    server.connect().refused(with_password("Stranger"), "locked");
    let mut ana = server.connect();
    ana.send(with_password("Sant'Ana")).skip_to("welcome");
    assert_eq!(ana.ranking().as_array().unwrap().len(), 2);
    assert_eq!(ana.send(json!({"type": "ratings"})).skip_to("ratings")["rows"][0]["rating"], 1662.3);
}

#[test]
fn database_7_keeps_its_class_its_cards_every_key_and_a_merge() {
    let folder = Folder::new();
    std::fs::write(folder.database(), include_bytes!("../fixtures/database-7/batalha.db")).unwrap();
    let known: Value = serde_json::from_str(include_str!("../fixtures/database-7/known.json")).unwrap();
    let server = folder.serve();
    server.connect().refused(hello("Davi"), "not_in_class");
    for (name, key, now) in [
        ("Beatriz", &known["keys"][0], "Beatriz"),
        ("Beatriz", &known["keys"][1], "Beatriz"),
        ("xX_mestre", &known["merged_key"], "Caio"),
    ] {
        let mut peer = server.connect();
        peer.send(json!({"type": "hello", "name": name, "key": key})).expect(json!({"name": now}));
        peer.hang_up();
    }
    server.connect().send(json!({"type": "hello", "card": known["card"]})).expect(json!({"name": "Beatriz"}));
    let marks = json!({"type": "export", "sheet": "marks", "lang": "en"});
    let marks = folder.host(&server).send(marks).skip_to("export")["text"].take();
    let rows: Vec<_> =
        marks.as_str().unwrap().lines().skip(1).map(|row| row.split(',').collect::<Vec<_>>()).collect();
    let records: Vec<_> = rows.iter().map(|row| [row[0], row[1], row[4], row[5]]).collect();
    let expected = [
        ["007", "Beatriz Lima Prado", "2", "1"],
        ["008", "Caio Nunes", "2", "1"],
        ["009", "Davi Melo", "0", "0"],
    ];
    assert_eq!(records, expected);
}

#[test]
fn database_8_keeps_a_series_its_offer_of_a_rematch_and_a_head_to_head() {
    let folder = Folder::new();
    std::fs::write(folder.database(), include_bytes!("../fixtures/database-8/batalha.db")).unwrap();
    let known: Value = serde_json::from_str(include_str!("../fixtures/database-8/known.json")).unwrap();
    let server = folder.serve();
    let [_red, mut blue] = ["Red", "Blue"].map(|name| {
        let mut peer = server.connect();
        peer.send(json!({"type": "hello", "name": name, "token": known["tokens"][name]})).skip_to("ended");
        peer
    });
    blue.expect(json!({"type": "rematch_offered", "seat": 1}));
    blue.send(json!({"type": "versus", "name": "Red"})).expect(json!({"wins": 0, "losses": 1}));
    blue.send(json!({"type": "rematch"})).expect(json!({"series": {"best_of": 3, "wins": [0, 1]}}));
}

#[test]
fn database_9_keeps_the_password_that_a_host_put_in_place_of_the_environments() {
    let folder = Folder::new();
    std::fs::write(folder.database(), include_bytes!("../fixtures/database-9/batalha.db")).unwrap();
    let mut command = std::process::Command::new(PROGRAM);
    command.env("BATALHA_PASSWORD", "giz");
    let server = Program::spawn(command, &["--data", folder.path()]);
    let with_password = |password| json!({"type": "hello", "name": "Red", "password": password});
    server.connect().refused(with_password("giz"), "bad_password");
    server.connect().send(with_password("lousa")).expect(json!({"type": "welcome"}));
}

#[test]
fn a_conversation_of_protocol_1_goes_as_it_was_recorded() {
    let mut lines = CONVERSATION.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let header = lines.next().unwrap();
    let flags: Vec<_> = header["flags"].as_array().unwrap().iter().filter_map(Value::as_str).collect();
    let server = Program::start(&flags);
    let mut peers = BTreeMap::new();
    // Each recorded token or key, and the one that stands for it in this run.
    let mut secrets = BTreeMap::<String, Value>::new();
    for mut line in lines {
        let who = line["who"].as_str().unwrap().to_owned();
        let peer = peers.entry(who.clone()).or_insert_with(|| server.connect());
        if let Some(message) = line.get_mut("sends") {
            for value in message.as_object_mut().unwrap().values_mut() {
                if let Some(secret) = secrets.get(&value.to_string()) {
                    *value = secret.clone();
                }
            }
            peer.send(message.clone());
            // It has no reply to wait for, and must be handled before anyone else speaks.
            if message["type"] == "leave" {
                peer.expect_nothing();
            }
        } else if let Some(message) = line.get_mut("gets") {
            // Secrets, clocks and an error's English may differ, but must be there.
            let fields = message.as_object_mut().unwrap();
            let free = ["token", "key", "seconds", "message"].map(|name| (name, fields.remove(name)));
            let actual = peer.expect(message.take());
            for (name, recorded) in free {
                let Some(recorded) = recorded else { continue };
                assert_eq!(discriminant(&actual[name]), discriminant(&recorded), "{name} in {actual}");
                if matches!(name, "token" | "key") {
                    let secret = secrets.entry(recorded.to_string()).or_insert_with(|| actual[name].clone());
                    assert_eq!(*secret, actual[name]);
                }
            }
        } else {
            peers.remove(&who).unwrap().hang_up();
        }
    }
    peers.values_mut().for_each(Peer::expect_nothing);
}

#[test]
fn invitation_1_is_read_and_written_as_it_always_was() {
    let samples = include_str!("../fixtures/invitation-1.txt");
    let addresses = ["192.0.2.1:7151", "[2001:db8::1]:7151"].map(|address| address.parse().unwrap());
    let own = Relay::Own("https://relay.example.org".into());
    let ways = [(Relay::Public, &[][..]), (own, &[]), (Relay::Off, &addresses)];
    assert_eq!(samples.lines().count(), ways.len());
    for (word, (relay, addresses)) in samples.lines().zip(ways) {
        let read: Invitation = word.parse().unwrap();
        assert_eq!((&read.key[..2], read.secret), (&[0xd7, 0x5a][..], std::array::from_fn(|n| n as u8)));
        assert_eq!((&read.relay, &read.addresses[..], read.word().as_str()), (&relay, addresses, word));
    }
}
