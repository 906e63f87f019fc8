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
    assert_eq!(bench.hub.peers.len(), 2 + EXTRA_CONNECTIONS);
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
