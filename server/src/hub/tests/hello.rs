use serde_json::json;

use super::bench::Bench;

#[test]
fn each_connection_has_60_seconds_to_say_hello() {
    let mut bench = Bench::new();
    let (early, late) = (bench.connect(), bench.at(10).connect());
    bench.at(59).expect_nothing(early);
    bench.at(60).expect_closed(early, "hello_timeout");
    bench.at(69).expect_nothing(late);
    bench.at(70).expect_closed(late, "hello_timeout");
    bench.at(71).send(late, json!({"type": "hello", "name": "Ash"})).expect_nothing(late);
}

#[test]
fn neither_a_ping_nor_a_refused_hello_buys_time() {
    let mut bench = Bench::new();
    let peer = bench.connect();
    bench.at(58).send(peer, json!({"type": "ping"})).expect(peer, json!({"type": "pong"}));
    bench.at(59).send(peer, json!({"type": "hello", "name": ""})).expect(peer, json!({"code": "bad_name"}));
    bench.at(60).expect_closed(peer, "hello_timeout");
}

#[test]
fn a_welcome_or_a_close_ends_the_deadline() {
    let mut bench = Bench::new();
    let (ash, scanner) = (bench.connect(), bench.connect());
    bench.at(1).close(scanner);
    bench.at(59).send(ash, json!({"type": "hello", "name": "Ash"})).expect(ash, json!({"type": "welcome"}));
    assert_eq!(bench.hub.next_deadline(), None);
}
