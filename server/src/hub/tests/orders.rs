//! The host's orders, each of which must last across a restart.

use serde_json::{Value, json};

use super::bench::{Bench, ended, has};

fn types(messages: &[Value]) -> Vec<&str> {
    messages
        .iter()
        .map(|message| message["code"].as_str().or(message["type"].as_str()).unwrap_or("closed"))
        .collect()
}

#[test]
fn a_kick_forfeits_voids_the_token_and_closes() {
    let mut bench = Bench::on_disk();
    let [ash, misty] = bench.battle();
    bench.order(json!({"type": "kick", "name": " MISTY "}));
    assert_eq!(types(&bench.read(misty)), ["verdict", "stats", "ended", "kicked", "closed"]);
    let told = bench.read(ash);
    assert!(told[0] == json!({"type": "verdict", "by": "host"}) && has(&told[2], &ended(&[1], "forfeit")));
    let host = bench.host();
    assert_eq!(bench.ask(host, json!({"type": "kick", "name": "Misty"}))["code"], "no_such_player");
    let mut bench = bench.restart_at(1);
    assert_eq!(bench.try_hello(json!({"name": "Misty", "token": bench.token("Misty")})), "bad_token");
    assert_eq!(bench.try_hello(json!({"name": "Misty"})), "welcome");
}

#[test]
fn a_ban_hides_a_name_everywhere_and_a_pardon_brings_it_all_back() {
    let mut bench = Bench::on_disk();
    bench.duel(["Rude", "Ash"], json!({"type": "join"}), 2);
    bench.duel(["Brock", "Misty"], json!({"type": "join"}), 2);
    let all = |bench: &mut Bench| {
        let questions = ["ranking", "standings", "ratings", "history"].map(|kind| json!({"type": kind}));
        let of_ash = json!({"type": "history", "name": "Ash"});
        let rows = questions
            .into_iter()
            .chain([of_ash])
            .map(|question| bench.rows(question, &["rank", "name", "players"]));
        rows.collect::<Value>().to_string()
    };
    let before = all(&mut bench);
    bench.order(json!({"type": "ban", "name": "rude"})).order(json!({"type": "ban", "name": "Rude"}));
    let mut bench = bench.restart_at(1);
    assert_eq!(bench.try_hello(json!({"name": "RUDE"})), "banned");
    assert!(before.contains("Rude") && !all(&mut bench).contains("Rude"));
    assert_eq!(
        bench.rows(json!({"type": "ranking"}), &["rank", "name"]),
        json!([[1, "Brock"], [2, "Ash"], [2, "Misty"]])
    );
    assert_eq!(all(bench.order(json!({"type": "pardon", "name": "Rude"}))), before);
    let host = bench.host();
    assert_eq!(bench.ask(host, json!({"type": "pardon", "name": "Nobody"}))["code"], "no_such_player");
}

#[test]
fn a_race_goes_on_without_a_banned_player_but_is_not_listed() {
    let mut bench = Bench::new();
    let players = ["Ana", "Bia", "Rude"].map(|name| bench.log_in(name));
    for peer in players {
        bench.send(peer, json!({"type": "join", "game": "glori", "options": {"players": 3}}));
    }
    bench.order(json!({"type": "ban", "name": "Rude"}));
    assert!(!types(&bench.read(players[0])).iter().any(|kind| ["verdict", "ended"].contains(kind)));
    assert_eq!(bench.ask(players[0], json!({"type": "list"}))["matches"], json!([]));
    bench.order(json!({"type": "void", "match": 1}));
    assert_eq!(types(&bench.read(players[0]))[0], "verdict");
    assert_eq!(bench.rows(json!({"type": "ranking", "game": "glori"}), &["name"]), json!([]));
}

#[test]
fn muting_one_player_or_everyone_refuses_their_chat() {
    let chat = json!({"type": "chat", "text": "oi"});
    let mut bench = Bench::on_disk();
    bench.battle();
    bench.order(json!({"type": "mute", "name": "Ash", "on": true}));
    let mut bench = bench.restart_at(1);
    let [ash, misty] = ["Ash", "Misty"].map(|name| bench.resume(name));
    assert_eq!(bench.ask(ash, chat.clone())["code"], "no_chat");
    assert_eq!(bench.ask(misty, chat.clone())["type"], "chat");
    bench.order(json!({"type": "mute", "name": "Ash", "on": false}));
    assert_eq!(bench.ask(ash, chat.clone())["type"], "chat");
    bench.order(json!({"type": "settings", "chat": false}));
    let mut bench = bench.restart_at(2);
    let misty = bench.resume("Misty");
    assert_eq!(bench.ask(misty, chat)["code"], "no_chat");
}

#[test]
fn a_pause_stops_every_clock_and_moves_are_still_taken() {
    let mut bench = Bench::new();
    let [ash, misty] = bench.battle();
    bench.at(100).close(misty);
    bench.at(110).order(json!({"type": "settings", "paused": true}));
    bench.expect(ash, json!({"type": "paused", "on": true}));
    assert_eq!(bench.at(5000).ask(ash, json!({"type": "attack"}))["type"], "turn");
    bench.at(6000).order(json!({"type": "settings", "paused": false}));
    bench.at(6109).expect(ash, json!({"type": "paused", "on": false}));
    bench.at(6110).expect(ash, ended(&[1], "abandoned"));
}

#[test]
fn whoever_comes_during_a_pause_is_told_even_after_a_restart() {
    let mut bench = Bench::on_disk();
    bench.battle();
    bench.order(json!({"type": "settings", "paused": true}));
    let mut bench = bench.restart_at(10);
    let ash = bench.at(9000).resume("Ash");
    let heard = bench.read(ash);
    assert!(heard.iter().any(|message| message["seconds"] == 300) && heard.last().unwrap()["on"] == true);
}

#[test]
fn a_notice_reaches_everyone_who_is_in_and_must_be_fit_to_print() {
    let mut bench = Bench::new();
    let (ash, stranger, host) = (bench.log_in("Ash"), bench.connect(), bench.host());
    assert_eq!(bench.ask(host, json!({"type": "announce", "text": "\u{1b}[2J"}))["code"], "bad_text");
    bench.order(json!({"type": "announce", "text": "Faltam 5 minutos"}));
    assert_eq!(bench.read(ash), [json!({"type": "notice", "text": "Faltam 5 minutos"})]);
    bench.expect_nothing(stranger);
}

#[test]
fn a_battle_that_is_voided_under_way_ends_with_no_winner() {
    let mut bench = Bench::new();
    let [ash, _misty] = bench.battle();
    bench.order(json!({"type": "void", "match": 1}));
    let told = bench.read(ash);
    assert!(told[0]["type"] == "verdict" && has(&told[2], &ended(&[], "abandoned")));
    assert_eq!(bench.rows(json!({"type": "history"}), &["void"]), json!([[true]]));
}

#[test]
fn voiding_forged_results_gives_back_points_and_ratings() {
    let mut bench = Bench::on_disk();
    let figures = |bench: &mut Bench| {
        bench.rows(json!({"type": "standings"}), &["name", "played", "wins", "points", "rating", "deviation"])
    };
    bench.duel(["Misty", "Ash"], json!({"type": "join"}), 2);
    let honest = figures(&mut bench);
    for _ in 0..5 {
        bench.duel(["Ash", "Fake"], json!({"type": "join"}), 2);
    }
    for id in [4, 2, 6, 3, 5] {
        bench.order(json!({"type": "void", "match": id}));
    }
    let mut bench = bench.restart_at(1);
    assert_eq!(figures(&mut bench), honest);
    let host = bench.host();
    let codes = [2, 7].map(|id| bench.ask(host, json!({"type": "void", "match": id}))["code"].clone());
    assert_eq!(codes, ["out_of_place", "no_such_match"]);
}

#[test]
fn the_desk_names_who_is_not_looking_for_as_long_as_that_connection_lasts() {
    let mut bench = Bench::new();
    let not_looking = |bench: &mut Bench| bench.reply_to_host(json!({"type": "desk"}))["not_looking"].clone();
    let [ash, misty] = bench.battle();
    bench.send(ash, json!({"type": "looking", "on": false}));
    assert_eq!(not_looking(&mut bench), json!(["Ash"]));
    bench.expect_nothing(misty);
    bench.close(ash);
    assert_eq!(not_looking(&mut bench), json!([]));
    bench.resume("Ash");
    assert_eq!(not_looking(&mut bench), json!([]));
}
