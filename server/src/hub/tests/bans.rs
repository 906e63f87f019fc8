//! Keeping somebody out, and undoing what they did.

use serde_json::json;

use super::bench::Bench;

#[test]
fn a_lock_lets_in_only_those_who_were_on_the_desk() {
    let mut bench = Bench::on_disk();
    let (spare, hidden) = (bench.log_in("Spare"), bench.connect());
    bench.close(spare);
    bench.send(hidden, json!({"type": "hello", "name": "Hidden", "visitor": true}));
    bench.log_in("Ana");
    bench.order(json!({"type": "settings", "locked": true}));
    assert_eq!(["join", "enter"].map(|kind| bench.answer(hidden, kind)), ["locked"; 2]);

    let mut bench = bench.restart_at(10);
    let outcomes = ["Spare", "Hidden", "Ana"].map(|name| bench.try_hello(json!({"name": name})));
    assert_eq!(outcomes, ["locked", "locked", "welcome"]);
    bench.order(json!({"type": "settings", "locked": false})).log_in("Spare");
}

#[test]
fn a_code_lets_somebody_play_who_was_offline_when_the_lock_was_set() {
    let mut bench = Bench::new();
    let ana = bench.log_in("Ana");
    bench.close(ana);
    let code = bench
        .order(json!({"type": "settings", "locked": true}))
        .as_host(json!({"type": "reseat", "name": "Ana"}));
    let ana = bench.connect();
    bench.send(ana, json!({"type": "hello", "name": "Ana", "code": code["code"]}));
    assert_eq!(bench.answer(ana, "join"), "waiting");
}

#[test]
fn a_name_can_be_banned_before_it_has_come() {
    let mut bench = Bench::new();
    assert_eq!(
        bench.order(json!({"type": "ban", "name": "Gary"})).try_hello(json!({"name": "GARY"})),
        "banned"
    );
}

#[test]
fn a_ban_can_void_every_match_of_a_name_won_lost_or_under_way() {
    let mut bench = Bench::new();
    bench.duel(["Ash", "Erika"], json!({"type": "join"}), 2);
    let records =
        |bench: &mut Bench| bench.rows(json!({"type": "standings"}), &["name", "played", "wins", "rating"]);
    let mut clean = Bench::new();
    clean.duel(["Ash", "Erika"], json!({"type": "join"}), 2);
    clean.duel(["Erika", "Ash"], json!({"type": "join"}), 2);
    for names in [["Misty", "Ash"], ["Erika", "Misty"], ["Misty", "Throwaway"]] {
        bench.duel(names, json!({"type": "join"}), 2);
    }
    bench.duel(["Erika", "Ash"], json!({"type": "join"}), 2);
    bench.battle();
    bench.order(json!({"type": "ban", "name": "Misty", "void": true}));
    assert_eq!(records(bench.order(json!({"type": "pardon", "name": "Misty"}))), records(&mut clean));
}

#[test]
fn the_opponent_is_told_to_hide_a_banned_name_and_is_never_sent_it_again() {
    let mut bench = Bench::new();
    let [ash, _] = bench.battle();
    assert_eq!(
        bench.order(json!({"type": "ban", "name": "misty"})).read(ash)[0],
        json!({"type": "hidden", "name": "Misty"})
    );
    let ash = bench.resume("Ash");
    assert_eq!(bench.read(ash)[1]["players"], json!(["Ash", "***"]));
    assert_eq!(
        bench.send(ash, json!({"type": "watch", "match": 1})).read(ash)[0]["players"],
        json!(["Ash", "***"])
    );
}

#[test]
fn a_made_up_code_gets_nobody_past_a_lock() {
    let mut bench = Bench::new();
    let mut hello = json!({"type": "hello", "name": "Hidden", "visitor": true, "session": "0f3a"});
    bench.try_hello(hello.clone());
    let again = bench.order(json!({"type": "settings", "locked": true})).connect();
    hello["code"] = "000000".into();
    assert_eq!(bench.send(again, hello).answer(again, "join"), "locked");
}

#[test]
fn a_ban_that_voids_gives_the_names_battles_to_their_opponents() {
    let mut bench = Bench::on_disk();
    let [_, bia, caio, davi] = bench.start(json!({"rounds": 3}));
    bench
        .give_up(caio)
        .give_up(davi)
        .at(20)
        .give_up(bia)
        .order(json!({"type": "ban", "name": "Ana", "void": true}));
    let report = bench.restart_at(21).report();
    let of_ana =
        [0, 2].map(|index| [&report["pairings"][index]["players"][0], &report["pairings"][index]["points"]]);
    assert_eq!(json!(of_ana), json!([["***", [0.0, 1.0]], ["***", [0.0, 1.0]]]));
}

#[test]
fn a_banned_opponent_is_not_named_to_somebody_who_comes_back() {
    let mut bench = Bench::new();
    let [ana, ..] = bench.start::<4>(json!({}));
    bench.order(json!({"type": "ban", "name": "Caio"})).close(ana);
    let ana = bench.resume("Ana");
    let told = json!(bench.read(ana)).to_string();
    assert!(told.contains(r#""opponent":"***""#) && !told.contains("Caio"), "{told}");
}
