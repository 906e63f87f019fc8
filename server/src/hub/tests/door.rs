//! Passwords, host keys and codes.

use serde_json::{Value, json};

use super::bench::{Bench, has};
use crate::Config;

fn with_password() -> Bench {
    Bench::with(Config { password: Some("Maçã".into()), ..Config::default() })
}

fn orders() -> [Value; 9] {
    [
        json!({"type": "kick", "name": "Ash"}),
        json!({"type": "ban", "name": "Ash"}),
        json!({"type": "pardon", "name": "Ash"}),
        json!({"type": "mute", "name": "Ash", "on": true}),
        json!({"type": "settings", "paused": true}),
        json!({"type": "announce", "text": "oi"}),
        json!({"type": "void", "match": 1}),
        json!({"type": "reseat", "name": "Ash"}),
        json!({"type": "desk"}),
    ]
}

#[test]
fn no_order_is_taken_from_anyone_but_a_host() {
    let mut bench = Bench::new();
    let [ash, misty] = bench.battle();
    for order in orders() {
        assert_eq!(bench.ask(misty, order)["code"], "not_host");
        bench.expect_nothing(ash);
    }
    // A host's token alone does not make a host.
    let (peer, key) = (bench.connect(), bench.hub.host_key().to_owned());
    let token = bench.ask(peer, json!({"type": "hello", "name": "Oak", "host_key": key}))["token"].clone();
    let again = bench.connect();
    bench.send(again, json!({"type": "hello", "name": "Oak", "token": token}));
    assert_eq!(bench.ask(again, json!({"type": "desk"}))["code"], "not_host");
}

#[test]
fn without_the_password_no_order_or_query_gets_anything() {
    let mut bench = with_password();
    let stranger = bench.greet("Gary");
    bench.expect(stranger, json!({"code": "bad_password"}));
    let kinds = [
        "players",
        "list",
        "ranking",
        "standings",
        "ratings",
        "history",
        "analyze",
        "watch",
        "challenge",
        "accept",
        "decline",
        "join",
        "register",
    ];
    for message in
        kinds.map(|kind| json!({"type": kind, "name": "Ash", "match": 1})).into_iter().chain(orders())
    {
        assert_eq!(bench.ask(stranger, message)["code"], "hello_first");
    }
    assert_eq!(bench.ask(stranger, json!({"type": "about"}))["password"], true);
}

#[test]
fn secrets_are_checked_before_anything_that_tells_who_is_here() {
    let mut bench = with_password();
    for name in ["Ash", "Gary"] {
        assert_eq!(bench.try_hello(json!({"name": name, "password": " MAÇÃ "})), "welcome");
    }
    bench.order(json!({"type": "ban", "name": "Gary"})).order(json!({"type": "settings", "locked": true}));
    for (name, once_in) in [("Ash", "name_taken"), ("Gary", "banned"), ("Brock", "locked")] {
        assert_eq!(bench.try_hello(json!({"name": name, "password": "maca"})), "bad_password");
        assert_eq!(bench.try_hello(json!({"name": name, "token": "0"})), "bad_password");
        assert_eq!(bench.try_hello(json!({"name": name, "code": "0"})), "bad_code");
        assert_eq!(bench.try_hello(json!({"name": name, "host_key": "0"})), "bad_key");
        assert_eq!(bench.try_hello(json!({"name": name, "password": "maçã"})), once_in);
    }
}

#[test]
fn wrong_guesses_are_paced_by_address_but_no_good_token_or_generated_key_is() {
    let mut bench = with_password();
    let ash = bench.connect();
    let token = bench.ask(ash, json!({"type": "hello", "name": "Ash", "password": "maçã"}))["token"].clone();
    for _ in 0..30 {
        assert_eq!(bench.try_hello(json!({"name": "Gary"})), "bad_password", "a missing one is no guess");
        assert_eq!(bench.try_hello(json!({"name": "Gary", "password": "x"})), "bad_password");
    }
    assert_eq!(bench.try_hello(json!({"name": "Gary", "password": "maçã"})), "slow_down");
    // Each kind of secret has an allowance of its own.
    assert_eq!(bench.try_hello(json!({"name": "Gary", "code": "1"})), "bad_code");
    assert_eq!(bench.try_hello(json!({"name": "Gary", "host_key": "x"})), "bad_key");
    let guessing = bench.as_host(json!({"type": "desk"}))["guessing"].take();
    assert_eq!(guessing, json!([{"address": "127.0.0.1", "secret": "password"}]));
    let key = bench.hub.host_key().to_owned();
    assert_eq!(bench.try_hello(json!({"name": "Oak", "host_key": key})), "welcome");
    assert_eq!(bench.try_hello(json!({"name": "Ash", "token": token, "password": "x"})), "welcome");
    let elsewhere = bench.connect_from([10, 0, 0, 2].into());
    assert_eq!(
        bench.ask(elsewhere, json!({"type": "hello", "name": "Misty", "password": "maçã"}))["type"],
        "welcome"
    );
    assert_eq!(bench.at(1).try_hello(json!({"name": "Gary", "password": "x"})), "bad_password");
    assert_eq!(bench.try_hello(json!({"name": "Gary", "password": "x"})), "slow_down");
}

#[test]
fn a_host_key_that_a_person_chose_is_paced_like_a_password() {
    let mut bench = Bench::with(Config { host_key: Some("giz".into()), ..Config::default() });
    for _ in 0..30 {
        assert_eq!(bench.try_hello(json!({"name": "Gary", "host_key": "x"})), "bad_key");
    }
    assert_eq!(bench.try_hello(json!({"name": "Gary", "host_key": "giz"})), "slow_down");
}

#[test]
fn a_host_gets_a_free_name_and_is_not_listed() {
    let mut bench = Bench::new();
    bench.log_in("Oak");
    let (peer, key) = (bench.connect(), bench.hub.host_key().to_owned());
    assert_eq!(bench.ask(peer, json!({"type": "hello", "name": "oak", "host_key": key}))["name"], "oak 2");
    assert_eq!(bench.try_hello(json!({"name": "Gary", "visitor": true})), "welcome");
    assert_eq!(bench.rows(json!({"type": "players"}), &["name", "state"]), json!([["Oak", "idle"]]));
    assert_eq!(bench.ask(peer, json!({"type": "kick", "name": "Oak 2"}))["code"], "out_of_place");
}

fn code_for(bench: &mut Bench, name: &str) -> Value {
    let host = bench.host();
    bench.ask(host, json!({"type": "reseat", "name": name}))["code"].clone()
}

#[test]
fn a_code_takes_the_seat_to_another_machine_once_and_voids_the_old_token() {
    let mut bench = Bench::on_disk();
    let [old, _misty] = bench.battle();
    let hello = json!({"type": "hello", "name": "ash", "code": code_for(&mut bench, "Ash")});
    let new = bench.connect();
    let heard = bench.send(new, hello.clone()).read(new);
    assert!(has(heard.last().unwrap(), &json!({"type": "request", "kind": "action"})));
    bench.expect_closed(old, "replaced");
    let mut bench = bench.restart_at(10);
    assert_eq!(bench.try_hello(hello), "bad_code");
    assert_eq!(bench.try_hello(json!({"name": "Ash", "token": bench.token("Ash")})), "bad_token");
    let back = bench.connect();
    bench.send(back, json!({"type": "hello", "name": "Ash", "token": heard[0]["token"]}));
    assert_eq!(bench.read(back)[1]["type"], "matched");
}

#[test]
fn a_code_brings_a_result_that_came_while_its_player_was_away() {
    let mut bench = Bench::new();
    let [ash, misty] = bench.battle();
    bench.close(ash);
    let hello = json!({"type": "hello", "name": "Ash", "code": code_for(&mut bench, "Ash")});
    let new = bench.send(misty, json!({"type": "forfeit"})).connect();
    assert_eq!(bench.send(new, hello).read(new).last().unwrap()["winners"], json!([1]));
}

#[test]
fn a_code_lasts_five_minutes_even_across_a_restart() {
    for (second, outcome) in [(299, "welcome"), (300, "bad_code")] {
        let mut bench = Bench::on_disk();
        bench.battle();
        let code = code_for(&mut bench, "Ash");
        assert_eq!(bench.restart_at(second).try_hello(json!({"name": "Ash", "code": code})), outcome);
    }
}

#[test]
fn wrong_codes_cost_only_the_guesser_and_an_ipv6_network_is_one_guesser() {
    let mut bench = Bench::new();
    bench.battle();
    let code = code_for(&mut bench, "Ash");
    for number in 0..40 {
        let stranger = bench.connect_from([0x2001, 0xdb8, 0, 7, number, 0, 0, 1].into());
        let refusal = bench.ask(stranger, json!({"type": "hello", "name": "Ash", "code": "no"}));
        assert_eq!(refusal["code"], if number < 30 { "bad_code" } else { "slow_down" });
    }
    assert_eq!(bench.try_hello(json!({"name": "Ash", "code": code})), "welcome");
    assert_eq!(bench.as_host(json!({"type": "desk"}))["guessing"][0]["address"], "2001:db8:0:7::/64");
    assert_eq!(bench.at(60).as_host(json!({"type": "desk"}))["guessing"], json!([]));
}

#[test]
fn the_hosts_code_voids_the_names_key_and_gives_a_new_one() {
    let mut bench = Bench::new();
    let squatter = bench.log_in("Ana");
    let old = bench.ask(squatter, json!({"type": "register"}))["key"].take();
    let (ana, code) = (bench.connect(), code_for(&mut bench, "Ana"));
    let new = bench.ask(ana, json!({"type": "hello", "name": "Ana", "code": code}))["key"].take();
    bench.close(ana);
    assert_eq!(
        [old, new].map(|key| bench.try_hello(json!({"name": "Ana", "key": key}))),
        ["bad_key", "welcome"]
    );
}

#[test]
fn the_password_holds_until_it_is_changed_or_removed_and_only_a_slow_hash_is_stored() {
    let outcomes = |bench: &mut Bench, name: &str| {
        [None, Some("pera"), Some(" MAÇÃ")]
            .map(|password| bench.try_hello(json!({"name": name, "password": password})))
    };
    let mut bench = Bench::on_disk();
    bench.config.password = Some("Maçã".into());
    let mut bench = bench.restart_at(1);
    bench.deliver();
    bench.config.password = None;
    let mut bench = bench.restart_at(2);
    assert_eq!(outcomes(&mut bench, "Ana"), ["bad_password", "bad_password", "welcome"]);
    assert!(bench.hub.context.store.password().unwrap().unwrap().starts_with("$argon2id$"));

    bench.order(json!({"type": "set_password", "password": "pera"}));
    let mut bench = bench.restart_at(3);
    assert_eq!(outcomes(&mut bench, "Ana"), ["bad_password", "welcome", "bad_password"]);
    assert_eq!(bench.as_host(json!({"type": "set_password"}))["code"], "bad_message");
    assert_eq!(bench.as_host(json!({"type": "set_password", "password": " "}))["code"], "bad_text");
    let key = bench.hub.host_key().to_owned();
    assert_eq!(bench.try_hello(json!({"name": "Teacher", "password": key})), "welcome");

    bench.config.forget_password = true;
    assert_eq!(bench.restart_at(4).try_hello(json!({"name": "Bia"})), "welcome");
}

#[test]
fn a_key_takes_back_a_seat_only_while_its_holder_is_offline() {
    let mut bench = Bench::new();
    let [ash, _misty] = bench.battle();
    let hello =
        json!({"type": "hello", "name": "Ash", "key": bench.ask(ash, json!({"type": "register"}))["key"]});
    assert_eq!(bench.try_hello(hello.clone()), "name_taken");
    bench.close(ash);
    assert_eq!(bench.try_hello(json!({"name": "Ash", "key": "wrong"})), "name_taken");
    let back = bench.connect();
    assert_eq!(bench.ask(back, hello)["kind"], "action");
    assert_eq!(bench.try_hello(json!({"name": "Ash", "token": bench.token("Ash")})), "bad_token");
}
