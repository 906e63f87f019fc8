//! Whose a name is: keys for several devices, asking the host, and the roll call on any server.

use serde_json::{Value, json};

use super::bench::Bench;
use crate::hub::PeerId;

fn link(bench: &mut Bench, peer: PeerId) -> Value {
    bench.ask(peer, json!({"type": "link"}))["code"].take()
}

fn come_with(bench: &mut Bench, key: &Value) -> PeerId {
    let peer = bench.connect();
    assert_eq!(bench.ask(peer, json!({"type": "hello", "name": "Ana", "key": key}))["type"], "welcome");
    peer
}

#[test]
fn the_hosts_code_voids_every_key_and_a_players_own_code_cannot_spoil_it() {
    let mut bench = Bench::new();
    let first_key = bench.register("Ana");
    let impostor = come_with(&mut bench, &first_key);
    let hosts_code = bench.reply_to_host(json!({"type": "reseat", "name": "Ana"}))["code"].take();
    let own_code = link(&mut bench, impostor);
    let second_key = bench.visit(json!({"name": "Ana", "code": own_code}))["key"].take();
    let impostor = come_with(&mut bench, &second_key);
    let spare_code = link(&mut bench, impostor);

    let new_key = bench.visit(json!({"name": "Ana", "code": hosts_code}))["key"].take();
    for key in [first_key, second_key] {
        assert_eq!(bench.try_hello(json!({"name": "Ana", "key": key})), "bad_key");
    }
    assert_eq!(bench.try_hello(json!({"name": "Ana", "code": spare_code})), "bad_code");
    come_with(&mut bench, &new_key);
}

#[test]
fn a_players_own_code_lasts_five_minutes_and_registers_nothing() {
    let mut bench = Bench::new();
    let ana = bench.log_in("Ana");
    let code = link(&mut bench, ana);
    assert_eq!(bench.at(300).try_hello(json!({"name": "Ana", "code": code})), "bad_code");
    let code = link(&mut bench, ana);
    let welcome = bench.at(599).visit(json!({"name": "Ana", "code": code}));
    assert!(welcome["type"] == "welcome" && welcome.get("key").is_none(), "{welcome}");
}

#[test]
fn a_visitors_own_code_does_not_get_them_past_a_lock() {
    let mut bench = Bench::new();
    let visitor = bench.connect();
    bench.ask(visitor, json!({"type": "hello", "name": "Gary", "visitor": true}));
    bench.order(json!({"type": "settings", "locked": true}));
    let code = link(&mut bench, visitor);
    bench.close(visitor);
    assert_eq!(bench.try_hello(json!({"name": "Gary", "code": code})), "locked");
}

#[test]
fn a_name_keeps_the_keys_of_its_twenty_newest_devices() {
    let mut bench = Bench::new();
    let mut keys = vec![bench.register("Ana")];
    for _ in 0..20 {
        let device = come_with(&mut bench, keys.last().unwrap());
        let code = link(&mut bench, device);
        keys.push(bench.visit(json!({"name": "Ana", "code": code}))["key"].take());
    }
    assert_eq!(bench.try_hello(json!({"name": "Ana", "key": keys[0]})), "bad_key");
    come_with(&mut bench, &keys[1]);
}

#[test]
fn the_name_that_is_suggested_has_no_record() {
    let mut bench = Bench::new();
    bench.register("Ana");
    bench.duel(["Ana 2", "Bia"], json!({"type": "join"}), 1);
    assert_eq!(bench.visit(json!({"name": "ana"}))["free_name"], "ana 3");
}

#[test]
fn only_somebody_with_the_password_can_ask_the_host_and_going_takes_it_back() {
    let mut bench = Bench::new();
    bench.register("Ana");
    bench.order(json!({"type": "set_password", "password": "pikachu"}));
    assert_eq!(bench.try_hello(json!({"name": "Ana", "ask_host": true})), "bad_password");
    let number =
        bench.visit(json!({"name": "Ana", "ask_host": true, "password": "pikachu"}))["number"].take();
    assert_eq!(bench.reply_to_host(json!({"type": "desk"}))["asking"], json!([]));
    assert_eq!(bench.reply_to_host(json!({"type": "let_in", "number": number}))["code"], "no_such_player");
}

#[test]
fn the_host_has_five_minutes_to_answer_and_one_address_cannot_fill_the_desk() {
    let mut bench = Bench::new();
    bench.register("Ana");
    let asking = json!({"type": "hello", "name": "Ana", "ask_host": true});
    let ana = bench.connect();
    bench.ask(ana, asking.clone());
    let replies: Vec<_> = (0..40).map(|_| bench.try_hello(asking.clone())).collect();
    assert_eq!(replies[38..], ["asked", "slow_down"]);
    bench.at(299).expect_nothing(ana);
    bench.at(300).expect_closed(ana, "hello_timeout");
}

#[test]
fn the_roll_call_lets_a_name_in_once_and_never_one_that_has_been_here() {
    let mut bench = Bench::new();
    let [key, _, _] = ["Ana", "Bia", "Caio"].map(|name| bench.register(name));
    let ana = come_with(&mut bench, &key);
    bench.order(json!({"type": "settings", "roll_call": true})).close(ana);
    assert_eq!(bench.try_hello(json!({"name": "Ana"})), "bad_key");
    assert_eq!(bench.try_hello(json!({"name": "Bia", "visitor": true})), "bad_key");
    assert!(bench.visit(json!({"name": "Bia", "session": "first"}))["key"].is_string());
    assert_eq!(bench.try_hello(json!({"name": "Bia", "session": "other"})), "bad_key");
    assert_eq!(bench.try_hello(json!({"name": "Bia"})), "bad_key");
    // That `welcome` may have been lost.
    assert!(bench.visit(json!({"name": "Bia", "session": "first"}))["key"].is_string());
    assert!(bench.visit(json!({"name": "Davi"})).get("key").is_none());
    bench.order(json!({"type": "settings", "roll_call": false}));
    assert_eq!(bench.try_hello(json!({"name": "Caio"})), "bad_key");
}

#[test]
fn the_desk_offers_the_roll_call_when_the_address_has_changed() {
    let offers = |bench: &mut Bench| bench.reply_to_host(json!({"type": "desk"}))["address_changed"] == true;
    let mut bench = Bench::on_disk();
    bench.register("Ana");
    let mut bench = bench.restart_at(1);
    assert!(!offers(&mut bench));
    bench.config.address.set_port(7152);
    let mut bench = bench.restart_at(2);
    assert!(offers(&mut bench));
    assert!(!offers(bench.order(json!({"type": "settings", "roll_call": true}))));
}

#[test]
fn a_code_from_a_names_last_holder_does_not_take_it_from_the_next() {
    let mut bench = Bench::new();
    let earlier = bench.log_in("Ana");
    let code = link(&mut bench, earlier);
    bench.close(earlier);
    let ana = bench.log_in("Ana");
    bench.ask(ana, json!({"type": "register"}));
    assert_eq!(bench.try_hello(json!({"name": "Ana", "code": code})), "bad_code");
}

#[test]
fn the_roll_call_does_not_give_away_a_name_that_became_somebodys_while_it_was_open() {
    let mut bench = Bench::new();
    bench.register("Ana");
    bench.order(json!({"type": "settings", "roll_call": true})).register("Davi");
    let ana = bench.log_in("Ana 2");
    bench.order(json!({"type": "merge", "name": "Ana 2", "into": "Ana"})).close(ana);
    assert_eq!(["Davi", "Ana"].map(|name| bench.try_hello(json!({"name": name}))), ["bad_key"; 2]);
}

#[test]
fn a_key_takes_the_name_from_another_device_only_when_told_to() {
    let mut bench = Bench::new();
    let key = bench.register("Ana");
    let phone = come_with(&mut bench, &key);
    assert_eq!(bench.try_hello(json!({"name": "Ana", "key": key})), "name_taken");
    assert_eq!(bench.try_hello(json!({"name": "Ana", "key": "wrong", "take_over": true})), "name_taken");
    assert_eq!(bench.try_hello(json!({"name": "Ana", "key": key, "take_over": true})), "welcome");
    bench.expect_closed(phone, "replaced");
}
