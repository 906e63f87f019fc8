use serde_json::json;

use super::bench::{Bench, EXTRA_CONNECTIONS, has};
use crate::Config;

fn with_room_for(people: usize) -> Bench {
    Bench::with(Config { max_connections: people, turn_time: None, ..Config::default() })
}

#[test]
fn a_seat_keeps_its_room_and_its_holder_gets_in_past_any_number_of_silent_connections() {
    let mut bench = with_room_for(2);
    let [_, misty] = bench.battle();
    bench.close(misty);
    let stranger = bench.greet("Brock");
    bench.expect_closed(stranger, "server_full");

    let silent: Vec<_> = (0..100).map(|_| bench.connect()).collect();
    assert_eq!(bench.hub.context.connections.all().len(), 2 + EXTRA_CONNECTIONS);
    for name in ["Misty", "Ash"] {
        let back = bench.resume(name);
        assert!(has(&bench.read(back)[1], &json!({"type": "matched"})));
    }
    bench.at(2);
    silent.into_iter().for_each(|peer| bench.expect_closed(peer, "server_full"));
}

#[test]
fn whoever_has_been_idle_and_silent_longest_makes_way_after_five_minutes() {
    let mut bench = with_room_for(6);
    let [ash, misty] = bench.battle();
    let waiting = bench.log_in("Brock");
    bench.send(waiting, json!({"type": "join"})).read(waiting);
    let pinging = bench.log_in("Erika");
    let (first, second) = (bench.at(1).log_in("Gary"), bench.at(2).log_in("Red"));
    let too_soon = bench.at(300).greet("Blue");
    bench.expect_closed(too_soon, "server_full");

    bench.at(400).send(pinging, json!({"type": "ping"})).read(pinging);
    for (name, makes_way) in [("A", first), ("B", second), ("C", waiting)] {
        bench.log_in(name);
        bench.expect_closed(makes_way, "server_full");
    }
    let too_many = bench.greet("D");
    bench.expect_closed(too_many, "server_full");
    [ash, misty, pinging].into_iter().for_each(|peer| bench.expect_nothing(peer));
}

#[test]
fn a_host_always_gets_in_and_seats_kept_against_the_computer_make_way_even_after_a_restart() {
    let mut bench = Bench::on_disk();
    bench.config.max_connections = 4;
    let mut bench = bench.restart_at(0);
    bench.battle();
    for name in ["script 1", "script 2"] {
        let script = bench.log_in(name);
        bench.send(script, json!({"type": "join", "computer": "easy"})).close(script);
    }
    let mut bench = bench.restart_at(1);
    let outcomes = ["Ana", "Bia", "Caio"].map(|name| bench.try_hello(json!({"name": name})));
    assert_eq!(outcomes, ["welcome", "welcome", "server_full"]);
    assert_eq!(bench.as_host(json!({"type": "list"}))["matches"][0]["players"], json!(["Ash", "Misty"]));
}

#[test]
fn an_address_that_has_filled_the_server_makes_way_for_others() {
    let mut bench = with_room_for(600);
    (0..600).for_each(|number| _ = bench.log_in(&format!("script {number}")));
    assert_eq!(bench.try_hello(json!({"name": "one more"})), "server_full");
    let student = bench.connect_from([10, 0, 0, 2].into());
    assert_eq!(bench.ask(student, json!({"type": "hello", "name": "Zeca"}))["type"], "welcome");
}

#[test]
fn matches_between_ghosts_make_way_and_hide_nobody_from_the_desk() {
    let mut bench = with_room_for(600);
    for number in 0..300 {
        let pair = ["a", "b"].map(|letter| bench.log_in(&format!("{letter}{number}")));
        bench.all_send(pair, json!({"type": "join"})).into_iter().for_each(|peer| bench.close(peer));
    }
    bench.log_in("Zeca");
    assert_eq!(bench.rows(json!({"type": "players"}), &["name"])[499], json!(["Zeca"]));
}
