//! One client's attempts to come in, which a bad network delivers late or leaves unanswered.

use serde_json::{Value, json};

use super::bench::Bench;

fn attempt(number: u32) -> Value {
    json!({"type": "hello", "name": "Ash", "session": "0f3a", "attempt": number})
}

#[test]
fn a_stale_attempt_unseats_nobody_but_another_tab_does() {
    let mut bench = Bench::new();
    bench.battle();
    let [mut first, mut second] = [attempt(1), attempt(2)];
    (first["token"], second["token"]) = (bench.token("Ash"), bench.token("Ash"));
    let (delayed, current) = (bench.connect(), bench.connect());
    bench.send(current, second).read(current);
    bench.send(delayed, first.clone()).expect_closed(delayed, "replaced");
    bench.expect_nothing(current);

    first["session"] = "another tab".into();
    assert_eq!(bench.try_hello(first), "welcome");
    bench.expect_closed(current, "replaced");
}

#[test]
fn an_attempt_whose_welcome_was_lost_does_not_keep_the_next_from_its_name() {
    let mut bench = Bench::new();
    assert_eq!([1, 2].map(|number| bench.try_hello(attempt(number))), ["welcome"; 2]);
    assert_eq!(bench.try_hello(json!({"name": "Ash", "session": "other", "attempt": 3})), "name_taken");
    assert_eq!(bench.try_hello(json!({"name": "Ash"})), "name_taken");
}

#[test]
fn nor_from_the_seat_that_its_code_took() {
    let mut bench = Bench::new();
    bench.battle();
    let code = bench.as_host(json!({"type": "reseat", "name": "Ash"}))["code"].take();
    for number in [1, 2] {
        let (peer, mut hello) = (bench.connect(), attempt(number));
        hello["code"] = code.clone();
        assert_eq!(bench.ask(peer, hello)["kind"], "action");
    }
}
