//! Who gets into a class, and how.

use batalha_protocol::{Folded, Name};
use serde_json::{Value, json};

use super::bench::Bench;
use crate::class::{Card, Class, Student};

const WEEK: u64 = 7 * 24 * 60 * 60;
/// Number, full name, playing name and card. The last has left the list.
const STUDENTS: [[&str; 4]; 5] = [
    ["0041", "Ana da Silva", "Ana Silva", "AAAAAAAA"],
    ["0042", "Ana Souza", "Ana Souza", "CCCCCCCC"],
    ["0043", "João Pedro dos Santos Albuquerque Cavalcanti", "João", "DDDDDDDD"],
    ["0044", "Ana Maria Silva", "Ana Silva 2", "EEEEEEEE"],
    ["0045", "Caio Nunes", "Caio", "FFFFFFFF"],
];

fn class() -> Bench {
    let student = |[id, full_name, name, card]: [&str; 4]| Student {
        id: Some(id.into()),
        full_name: full_name.into(),
        name: Name::sanitized(name),
        card: Card::typed(card),
        is_listed: name != "Caio",
    };
    let mut bench = Bench::on_disk();
    bench.hub.context.store.save_class(&Class { name: "2A".into(), students: STUDENTS.map(student).into() });
    bench.deliver();
    bench.restart_at(0)
}

fn roll(bench: &mut Bench, field: &str) -> Vec<Value> {
    let reply = bench.reply_to_host(json!({"type": "class"}));
    reply["students"].as_array().unwrap().iter().map(|row| row[field].clone()).collect()
}

fn call_the_roll(bench: &mut Bench) -> &mut Bench {
    bench
        .order(json!({"type": "settings", "roll_call": false}))
        .order(json!({"type": "settings", "roll_call": true}))
}

#[test]
fn a_card_and_the_key_that_it_brings_stand_in_for_the_password() {
    let mut bench = class();
    bench.order(json!({"type": "set_password", "password": "pikachu"}));
    let welcome = bench.visit(json!({"card": " dddd – DdDd "}));
    assert_eq!(welcome["name"], "João");
    bench.visit(json!({"card": "DDDDDDDD"}));
    let mut bench = bench.restart_at(WEEK);
    assert_eq!(bench.try_hello(json!({"name": "João", "key": welcome["key"]})), "welcome");
}

#[test]
fn a_stranger_without_the_password_learns_nothing_of_the_list() {
    let mut bench = class();
    call_the_roll(&mut bench).order(json!({"type": "set_password", "password": "pikachu"}));
    for name in [STUDENTS[2][1], "Somebody Else with a Name That Is Just as Long", "0041", "0099", "Caio"] {
        assert_eq!(bench.try_hello(json!({"name": name})), "bad_password");
    }
}

#[test]
fn wrong_cards_are_guesses_of_their_own_kind() {
    let mut bench = class();
    (0..30).for_each(|_| assert_eq!(bench.try_hello(json!({"card": "XXXXXXXX"})), "bad_code"));
    assert_eq!(bench.try_hello(json!({"card": "AAAAAAAA"})), "slow_down");
    assert_eq!(bench.reply_to_host(json!({"type": "desk"}))["guessing"][0]["secret"], "card");
    assert_eq!(bench.at(1).try_hello(json!({"card": "AAAAAAAA"})), "welcome");
}

#[test]
fn a_new_card_shuts_out_whoever_has_the_old_one_and_keeps_the_seat() {
    let mut bench = class();
    let finder = bench.connect();
    let welcome = bench.ask(finder, json!({"type": "hello", "card": "DDDDDDDD", "session": "s"}));
    bench.send(finder, json!({"type": "join", "computer": "easy"})).read(finder);
    let card = bench.reply_to_host(json!({"type": "new_card", "name": "0043"}))["card"].take();
    bench.expect_closed(finder, "kicked");
    assert_eq!(bench.try_hello(json!({"card": "DDDDDDDD"})), "bad_code");
    assert_eq!(bench.try_hello(json!({"name": "João", "token": welcome["token"]})), "bad_token");
    assert_eq!(
        bench.try_hello(json!({"name": "João", "key": welcome["key"], "session": "s"})),
        "not_in_class"
    );
    let mut bench = bench.restart_at(1);
    let owner = bench.connect();
    assert_eq!(bench.ask(owner, json!({"type": "hello", "card": card}))["kind"], "order");
}

#[test]
fn the_roll_call_takes_whatever_fits_just_one_student() {
    let mut bench = class();
    for typed in [STUDENTS[2][1], "  joao   CAVALCANTI", "JOAO", "0043"] {
        assert_eq!(call_the_roll(&mut bench).visit(json!({"name": typed}))["name"], "João");
        assert_eq!(bench.try_hello(json!({"name": typed})), "not_in_class");
    }
    for typed in ["Ana", "Ana Silva", "43", "Caio", "Caio Nunes", "0045", ""] {
        assert_eq!(call_the_roll(&mut bench).try_hello(json!({"name": typed})), "not_in_class", "{typed}");
    }
    assert_eq!(bench.visit(json!({"name": "ana da silva"}))["name"], "Ana Silva");
}

#[test]
fn the_roll_call_voids_older_keys_and_is_off_after_a_restart() {
    let mut bench = class();
    let key = bench.visit(json!({"card": "DDDDDDDD"}))["key"].take();
    call_the_roll(&mut bench).visit(json!({"card": "AAAAAAAA"}));
    assert_eq!(roll(&mut bench, "may_answer"), [false, true, true, true]);
    assert_eq!(bench.try_hello(json!({"name": "0041"})), "not_in_class");
    bench.visit(json!({"name": "João"}));
    assert_eq!(bench.try_hello(json!({"name": "João", "key": key})), "not_in_class");
    assert_eq!(bench.restart_at(1).try_hello(json!({"name": "0042"})), "not_in_class");
}

#[test]
fn nothing_gets_in_a_student_who_has_left_or_is_banned() {
    let mut bench = class();
    call_the_roll(&mut bench).order(json!({"type": "settings", "guests": true}));
    let code = bench.reply_to_host(json!({"type": "reseat", "name": "Caio"}))["code"].take();
    for hello in [json!({"card": "FFFFFFFF"}), json!({"name": "Caio"}), json!({"name": "Caio", "code": code})]
    {
        assert_eq!(bench.try_hello(hello), "not_in_class");
    }
    bench.order(json!({"type": "ban", "name": "Ana da Silva"}));
    assert_eq!(bench.try_hello(json!({"card": "AAAAAAAA"})), "banned");
    assert_eq!(bench.try_hello(json!({"name": "0041"})), "banned");
}

#[test]
fn neither_a_guest_nor_a_host_takes_a_students_name() {
    let mut bench = class();
    bench.order(json!({"type": "settings", "guests": true}));
    for name in ["João", "joao", "Ana da Silva", "Ana Silva", "0041"] {
        assert_eq!(bench.try_hello(json!({"name": name})), "not_in_class");
    }
    let host_key = bench.hub.host_key().to_owned();
    assert_eq!(bench.visit(json!({"name": "Ana Silva", "host_key": host_key}))["name"], "Ana Silva 3");
    let key = bench.register("Robô");
    bench.order(json!({"type": "settings", "guests": false}));
    assert_eq!(bench.try_hello(json!({"name": "Robô", "key": key})), "not_in_class");
}

#[test]
fn a_student_with_no_card_can_ask_the_host() {
    let mut bench = class();
    assert_eq!(bench.try_hello(json!({"name": "Gary", "ask_host": true})), "not_in_class");
    let peer = bench.connect();
    let number =
        bench.ask(peer, json!({"type": "hello", "name": STUDENTS[2][1], "ask_host": true}))["number"].take();
    let code = bench.order(json!({"type": "let_in", "number": number})).read(peer).remove(0);
    assert!(
        bench.ask(peer, json!({"type": "hello", "name": code["name"], "code": code["code"]}))["key"]
            .is_string()
    );
}

#[test]
fn a_day_counts_once_and_a_guests_days_go_to_the_student_that_they_were() {
    let mut bench = class();
    bench.order(json!({"type": "settings", "guests": true}));
    bench.visit(json!({"name": "xX_mestre"}));
    let mut bench = bench.restart_at(WEEK);
    bench.order(json!({"type": "settings", "guests": true})).visit(json!({"name": "xX_mestre"}));
    bench.visit(json!({"card": "DDDDDDDD"}));
    bench.try_hello(json!({"card": "AAAAAAAA"}));
    bench.visit(json!({"card": "CCCCCCCC", "visitor": true}));
    assert_eq!(roll(&mut bench, "presence"), ["here", "missing", "was_here", "missing"]);

    let wrong_way = json!({"type": "merge", "name": "João", "into": "xX_mestre"});
    assert_eq!(bench.reply_to_host(wrong_way)["code"], "out_of_place");
    bench.order(json!({"type": "merge", "name": "xX_mestre", "into": "0043"}));
    assert_eq!(bench.hub.context.store.days_present(&Folded::new("João")), 2);
    assert_eq!(roll(&mut bench.restart_at(2 * WEEK), "presence"), ["missing"; 4]);
}

#[test]
fn a_renamed_student_keeps_their_card_and_a_forgotten_one_leaves_the_list() {
    let mut bench = class();
    assert_eq!(
        bench.reply_to_host(json!({"type": "rename", "name": "João", "to": "Ana Souza"}))["code"],
        "name_taken"
    );
    bench.order(json!({"type": "rename", "name": "João", "to": "João Cavalcanti"}));
    bench.order(json!({"type": "forget", "name": "0042"}));
    let mut bench = bench.restart_at(1);
    assert_eq!(bench.visit(json!({"card": "DDDDDDDD"}))["name"], "João Cavalcanti");
    assert_eq!(bench.try_hello(json!({"card": "CCCCCCCC"})), "bad_code");
    assert_eq!(roll(&mut bench, "id"), ["0041", "0043", "0044"]);
}

#[test]
fn a_student_who_has_left_is_still_known_to_the_host_by_full_name_and_number() {
    let mut bench = class();
    bench.order(json!({"type": "ban", "name": "Caio Nunes"}));
    assert_eq!(bench.reply_to_host(json!({"type": "desk"}))["banned"], json!(["Caio"]));
    bench.order(json!({"type": "forget", "name": "0045"}));
    assert_eq!(bench.try_hello(json!({"card": "FFFFFFFF"})), "bad_code");
}

#[test]
fn a_new_card_shuts_out_whoever_answered_the_roll_call() {
    let mut bench = class();
    let answer = json!({"name": "0043", "session": "s"});
    assert_eq!(call_the_roll(&mut bench).try_hello(answer.clone()), "welcome");
    bench.reply_to_host(json!({"type": "new_card", "name": "0043"}));
    assert_eq!(bench.try_hello(answer), "not_in_class");
}

#[test]
fn a_student_is_not_given_a_name_that_somebody_holds() {
    let mut bench = class();
    let _host = bench.host();
    bench.order(json!({"type": "rename", "name": "João", "to": "Óak"}));
    assert_eq!(
        bench.reply_to_host(json!({"type": "rename", "name": "Óak", "to": "Oak"}))["code"],
        "name_taken"
    );
}

#[test]
fn a_misspelt_student_is_no_guest_and_a_guest_does_not_answer_the_roll_call() {
    let mut bench = class();
    call_the_roll(&mut bench).order(json!({"type": "settings", "guests": true}));
    assert_eq!(bench.try_hello(json!({"name": "Ana de Silva", "guest": false})), "not_in_class");
    assert_eq!(bench.try_hello(json!({"name": "João", "guest": true})), "not_in_class");
    assert_eq!(bench.try_hello(json!({"name": "João", "guest": false})), "welcome");
    assert_eq!(bench.try_hello(json!({"name": "Gary", "guest": true})), "welcome");
}

#[test]
fn a_screen_takes_no_name_that_is_also_a_classmates() {
    let mut bench = class();
    call_the_roll(&mut bench).order(json!({"type": "rename", "name": "0042", "to": "Ana"}));
    for name in ["Ana", "Ana Silva"] {
        assert_eq!(bench.try_hello(json!({"name": name, "ask_host": true})), "not_in_class");
    }
    assert_eq!(bench.visit(json!({"name": "Ana Souza", "ask_host": true}))["name"], "Ana");
}

#[test]
fn guests_are_let_in_until_the_lesson_is_over() {
    let mut bench = class();
    bench.order(json!({"type": "settings", "guests": true}));
    let mut bench = bench.restart_at(60);
    assert_eq!(bench.visit(json!({"name": "Gary"}))["type"], "welcome");
    assert_eq!(bench.restart_at(WEEK).try_hello(json!({"name": "Gary"})), "not_in_class");
}
