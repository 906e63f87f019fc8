use serde_json::{Value, json};

use super::bench::{Bench, ended, has, order};
use crate::Config;
use crate::hub::PeerId;

pub const NAMES: [&str; 5] = ["Ana", "Bia", "Caio", "Davi", "Eva"];

impl Bench {
    /// Opens a Swiss tournament, unless `fields` say otherwise, and has the first few of `NAMES` enter it.
    pub fn open<const N: usize>(&mut self, fields: Value) -> [PeerId; N] {
        assert_eq!(self.try_to_open(fields)["state"], "open");
        std::array::from_fn(|seed| {
            let peer = self.log_in(NAMES[seed]);
            assert_eq!(self.answer(peer, "enter"), "done");
            peer
        })
    }

    /// The same, with its first round begun. With four, Ana meets Caio and Bia meets Davi.
    pub fn start<const N: usize>(&mut self, fields: Value) -> [PeerId; N] {
        let peers = self.open(fields);
        self.order(json!({"type": "next_round"}));
        peers
    }

    pub fn try_to_open(&mut self, fields: Value) -> Value {
        let mut message = json!({"type": "open_tournament", "name": "Cup", "format": "swiss"});
        message.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
        self.as_host(message)
    }

    pub fn as_host(&mut self, message: Value) -> Value {
        let host = self.host();
        let reply = self.ask(host, message);
        self.close(host);
        reply
    }

    pub fn report(&mut self) -> Value {
        self.as_host(json!({"type": "tournament"}))
    }

    /// One field of each row of one of the report's lists.
    pub fn column(&mut self, list: &str, field: &str) -> Value {
        self.report()[list].as_array().unwrap().iter().map(|row| row[field].clone()).collect()
    }

    /// The first reply to a message that has only a type.
    pub fn answer(&mut self, peer: PeerId, kind: &str) -> String {
        self.read(peer);
        self.send(peer, json!({"type": kind})).kinds(peer).remove(0)
    }

    /// The type or the error code of all that `peer` has been sent.
    pub fn kinds(&mut self, peer: PeerId) -> Vec<String> {
        let kind =
            |line: &Value| line["code"].as_str().or(line["type"].as_str()).unwrap_or("closed").to_owned();
        self.read(peer).iter().map(kind).collect()
    }

    pub fn give_up(&mut self, peer: PeerId) -> &mut Bench {
        self.send(peer, json!({"type": "forfeit"}))
    }
}

#[test]
fn a_swiss_runs_itself_and_counts_its_last_battle() {
    let mut bench = Bench::new();
    let [ana, bia, caio] = bench.start(json!({}));
    let told = bench.read(ana);
    assert_eq!(told[0], json!({"type": "paired", "round": 1, "opponent": "Bia"}));
    assert!(has(&told[1], &json!({"type": "matched", "seat": 1})) && told[1]["options"]["max_switches"] == 2);
    assert_eq!(bench.read(caio), [json!({"type": "paired", "round": 1, "opponent": null})]);

    bench.at(5).give_up(bia).at(6);
    assert_eq!(bench.column("upcoming", "players"), json!([["Caio", "Ana"], ["Bia"]]));
    assert_eq!(bench.as_host(json!({"type": "progress"}))["seconds"], 19);
    assert_eq!(bench.at(24).report()["round"], 1);
    bench.at(25).give_up(ana).expect(caio, json!({"type": "placed", "rank": 1}));
    let report = bench.report();
    assert!(has(&report, &json!({"state": "finished", "round": 2, "rounds": 2})));
    let first = json!({"rank": 1, "name": "Caio", "points": 2.0, "wins": 1, "draws": 0, "losses": 0, "byes": 1,
        "buchholz": 3.0, "sonneborn_berger": 3.0, "withdrawn": false});
    assert_eq!(report["standings"][0], first);
    assert_eq!(
        report["pairings"][1],
        json!({"round": 1, "players": ["Caio"], "match": null, "points": [1.0]})
    );
    assert_eq!(bench.answer(ana, "join"), "waiting");
}

#[test]
fn each_fault_in_an_opening_is_named() {
    let mut bench = Bench::new();
    let faults = [
        (json!({"format": "ladder"}), "bad_option", "`format`"),
        (json!({"format": null}), "bad_message", "`format`"),
        (json!({"name": " "}), "bad_text", "`name`"),
        (json!({"name": "x".repeat(61)}), "bad_text", "`name`"),
        (json!({"rounds": 0}), "bad_option", "`rounds`"),
        (json!({"format": "knockout", "rounds": 2}), "bad_option", "`rounds`"),
        (json!({"round_seconds": -1}), "bad_option", "`round_seconds`"),
        (json!({"break_seconds": i64::MAX}), "bad_option", "`break_seconds`"),
        (json!({"options": {"roster": "host"}}), "bad_option", "`roster`"),
    ];
    for (fields, code, field) in faults {
        let reply = bench.try_to_open(fields);
        assert!(reply["code"] == code && reply["message"].as_str().unwrap().contains(field), "{reply}");
    }
    let ash = bench.log_in("Ash");
    for kind in ["enter", "withdraw", "tournament", "progress"] {
        assert_eq!(bench.answer(ash, kind), "no_tournament");
    }
    assert_eq!(
        bench.try_to_open(json!({"options": {"max_switches": null}}))["options"]["max_switches"],
        json!(null)
    );
    assert_eq!(bench.try_to_open(json!({}))["code"], "out_of_place");
    assert_eq!(
        ["enter", "enter", "withdraw", "withdraw"].map(|kind| bench.answer(ash, kind)),
        ["done", "out_of_place"].repeat(2)[..]
    );
    assert_eq!(bench.as_host(json!({"type": "next_round"}))["code"], "out_of_place");
    assert_eq!(["next_round", "close_tournament"].map(|kind| bench.answer(ash, kind)), ["not_host"; 2]);
    assert_eq!(
        bench.ask(ash, json!({"type": "open_tournament", "name": "Mine", "format": "swiss"}))["code"],
        "not_host"
    );
}

#[test]
fn each_side_has_half_the_round_and_a_pause_stops_every_clock() {
    let mut bench = Bench::new();
    let [ana, bia] = bench.start(json!({"round_seconds": 100}));
    bench.expect(ana, json!({"type": "request", "seconds": 50}));
    bench.at(10).send(ana, order()).at(30).send(bia, order());
    bench.expect(ana, json!({"type": "request", "seconds": 40}));
    bench.at(35).send(ana, json!({"type": "switch", "slot": 2}));
    bench.expect(bia, json!({"type": "request", "seconds": 20}));
    bench
        .order(json!({"type": "settings", "paused": true}))
        .at(1000)
        .order(json!({"type": "settings", "paused": false}));
    let progress = bench.at(1019).as_host(json!({"type": "progress"}));
    assert!(
        has(&progress, &json!({"seconds": 46, "battles": [{"match": 1, "hp": [100, 100]}]})),
        "{progress}"
    );
    assert!(bench.at(1020).read(bia).iter().any(|line| has(line, &ended(&[1], "timeout"))));
    assert_eq!(bench.column("standings", "withdrawn"), json!([false, false]));
}

#[test]
fn the_room_waits_once_for_a_no_show_who_may_then_come_back() {
    let mut bench = Bench::new();
    let [ana, bia, caio, davi] = bench.open(json!({"rounds": 3}));
    bench.close(caio);
    assert_eq!(bench.try_hello(json!({"name": "Caio"})), "name_taken");
    bench.order(json!({"type": "next_round"})).give_up(davi);
    bench.at(120).expect(ana, ended(&[1], "abandoned"));
    bench.at(140).give_up(bia);
    assert_eq!(
        bench.column("pairings", "players"),
        json!([["Ana", "Caio"], ["Bia", "Davi"], ["Ana", "Bia"], ["Davi"]])
    );
    let caio = bench.resume("Caio");
    assert_eq!(bench.answer(caio, "enter"), "done");
    assert_eq!(bench.at(160).kinds(caio), ["paired", "matched", "request"]);
}

#[test]
fn with_no_grace_time_whoever_drops_is_withdrawn() {
    let mut bench = Bench::with(Config { grace_time: Some(std::time::Duration::ZERO), ..Config::default() });
    let [ana, ..] = bench.start::<4>(json!({}));
    bench.close(ana);
    assert!(
        bench.report()["standings"]
            .as_array()
            .unwrap()
            .iter()
            .all(|row| row["withdrawn"] == (row["name"] == "Ana"))
    );
}

#[test]
fn being_paired_ends_all_else_and_an_entrant_then_only_watches() {
    let mut bench = Bench::new();
    let [ana, bia, caio, davi, eva] = bench.open(json!({}));
    let [ash, misty] = ["Ash", "Misty"].map(|name| bench.log_in(name));
    bench.all_send([ana, ash], json!({"type": "join"}));
    bench.send(bia, json!({"type": "join"})).send(caio, json!({"type": "watch", "match": 1}));
    bench.send(misty, json!({"type": "challenge", "name": "Eva"})).read(eva);
    bench.order(json!({"type": "next_round"}));
    assert_eq!(bench.read(ash)[0], json!({"type": "verdict", "by": "tournament"}));
    assert_eq!(bench.kinds(ana), ["verdict", "ended", "paired", "matched", "request"]);
    bench.expect(misty, json!({"type": "declined"}));
    assert_eq!(bench.rows(json!({"type": "history"}), &["void"]), json!([[true]]));
    assert_eq!(bench.answer(ash, "join"), "waiting");

    bench.give_up(davi);
    assert_eq!(["join", "rematch"].map(|kind| bench.answer(bia, kind)), ["out_of_place"; 2]);
    assert_eq!(bench.ask(eva, json!({"type": "challenge", "name": "Misty"}))["code"], "out_of_place");
    assert_eq!(bench.ask(misty, json!({"type": "challenge", "name": "Eva"}))["code"], "not_available");
    assert_eq!(bench.ask(eva, json!({"type": "watch", "match": 2}))["type"], "watching");
    assert_eq!(bench.ask(eva, json!({"type": "chat", "text": "go"}))["type"], "chat");
    assert_eq!(["withdraw", "join"].map(|kind| bench.answer(bia, kind)), ["done", "matched"]);
}

#[test]
fn a_void_plays_a_battle_of_this_round_again_and_no_other() {
    let mut bench = Bench::new();
    let [ana, bia, caio, davi] = bench.start(json!({}));
    let void = |id: u32| json!({"type": "void", "match": id});
    bench.read(ana);
    assert_eq!(bench.order(void(1)).kinds(ana), ["verdict", "ended", "paired", "matched", "request"]);
    bench.give_up(caio).close(davi);
    bench.at(120).at(130).order(void(2)).at(200);
    assert_eq!(bench.column("pairings", "match"), json!([3, 4]));
    let davi = bench.resume("Davi");
    assert_eq!(bench.kinds(davi), ["welcome", "paired", "matched", "request"]);
    bench.give_up(bia).at(220);
    assert_eq!(bench.as_host(void(3))["code"], "out_of_place");
    bench.give_up(ana).give_up(bia);
    bench.try_to_open(json!({}));
    assert_eq!(bench.as_host(void(6))["code"], "out_of_place");
}

#[test]
fn closing_voids_the_battles_under_way_and_places_everyone_even_later() {
    let mut bench = Bench::on_disk();
    let [ana, bia, caio, _] = bench.start(json!({"break_seconds": null}));
    bench.give_up(caio).close(ana);
    bench.read(bia);
    assert_eq!(bench.order(json!({"type": "close_tournament"})).kinds(bia), ["verdict", "ended", "placed"]);
    let mut bench = bench.restart_at(5);
    assert_eq!(bench.column("pairings", "points"), json!([[1.0, 0.0], [0.0, 0.0]]));
    let ana = bench.resume("Ana");
    bench.expect(ana, json!({"type": "placed", "rank": 1}));
    bench.close(ana);
    let stranger = bench.log_in("Bia");
    bench.expect_nothing(stranger);

    let closed = bench.report();
    assert_eq!(bench.try_to_open(json!({}))["id"], 2);
    assert_eq!(bench.as_host(json!({"type": "tournament", "id": 1})), closed);
    assert_eq!(bench.as_host(json!({"type": "tournament", "id": 3}))["code"], "no_tournament");
    let ana = bench.resume("Ana");
    assert!(!bench.kinds(ana).contains(&"placed".into()));
}

#[test]
fn with_no_break_time_only_the_host_starts_a_round() {
    let mut bench = Bench::new();
    let [ana, bia, ..] = bench.start::<4>(json!({"format": "knockout", "break_seconds": null}));
    assert_eq!(bench.as_host(json!({"type": "next_round"}))["code"], "out_of_place");
    assert_eq!(bench.answer(ana, "withdraw"), "done");
    assert_eq!(bench.give_up(bia).at(9999).report()["round"], 1);
    assert_eq!([bench.answer(ana, "enter"), bench.answer(bia, "join")], ["out_of_place", "waiting"]);
    bench.order(json!({"type": "next_round"}));
    assert_eq!(bench.report()["pairings"][2]["players"], json!(["Caio", "Davi"]));
}

#[test]
fn a_kick_withdraws_a_ban_hides_and_a_code_moves_the_place() {
    let mut bench = Bench::on_disk();
    let [ana, ..] = bench.start::<4>(json!({}));
    bench
        .order(json!({"type": "kick", "name": "Caio"}))
        .order(json!({"type": "ban", "name": "Davi"}))
        .close(ana);
    assert!(!bench.report().to_string().contains("Davi"));
    assert_eq!(bench.column("standings", "withdrawn"), json!([false, false, true]));
    let code = bench.as_host(json!({"type": "reseat", "name": "Ana"}))["code"].take();
    let peer = bench.connect();
    let token =
        bench.send(peer, json!({"type": "hello", "name": "Ana", "code": code})).read(peer)[0]["token"].take();
    let mut bench = bench.restart_at(100);
    for name in ["Ana", "Caio"] {
        assert_eq!(bench.try_hello(json!({"name": name, "token": bench.token(name)})), "bad_token");
    }
    let peer = bench.connect();
    bench.send(peer, json!({"type": "hello", "name": "Ana", "token": token})).read(peer);
    assert_eq!(bench.at(120).read(peer)[0], json!({"type": "paired", "round": 2, "opponent": "Bia"}));
}

#[test]
fn an_entrants_token_outlives_their_matches() {
    let mut bench = Bench::on_disk();
    bench.config.keep_matches = Some(0);
    let mut bench = bench.restart_at(0);
    let [ana, bia] = bench.start(json!({}));
    bench.close(ana);
    bench.give_up(bia);
    let mut bench = bench.restart_at(1);
    let ana = bench.resume("Ana");
    assert_eq!(bench.kinds(ana), ["welcome", "placed"]);
}

#[test]
fn seeds_go_by_rating_and_battles_are_rated() {
    let mut bench = Bench::new();
    bench.duel(["Bia", "Ash"], json!({"type": "join"}), 2);
    let [ana, bia] = bench.start(json!({"format": "round_robin"}));
    assert_eq!(bench.column("pairings", "players"), json!([["Bia", "Ana"]]));
    bench.all_send([ana, bia], order());
    bench.all_send([bia, ana], json!({"type": "attack"}));
    bench.give_up(ana);
    assert_eq!(bench.rows(json!({"type": "ratings"}), &["name", "played"])[0], json!(["Bia", 2]));
}

#[test]
fn a_battle_that_cannot_be_carried_on_is_played_again_and_a_damaged_tournament_stops_nothing() {
    let damage = |bench: &Bench, change: &str| {
        let file = bench.config.data.as_ref().unwrap().join("batalha.db");
        rusqlite::Connection::open(file).unwrap().execute(change, []).unwrap();
    };
    let mut bench = Bench::on_disk();
    bench.start::<4>(json!({}));
    damage(&bench, "UPDATE live SET setup = '?' WHERE id = 1");
    let mut bench = bench.restart_at(1);
    bench.resume("Ana");
    bench.resume("Bia");
    assert_eq!(bench.column("pairings", "match"), json!([3, 2]));
    damage(&bench, r#"UPDATE rounds SET meetings = '[{"first": 9}]'"#);
    let mut bench = bench.restart_at(2);
    assert_eq!(bench.report()["code"], "no_tournament");
    let ana = bench.resume("Ana");
    assert_eq!(bench.answer(ana, "forfeit"), "ended");
    assert_eq!(bench.try_to_open(json!({}))["id"], 2);
}
