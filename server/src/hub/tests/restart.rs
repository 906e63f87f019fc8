use serde_json::json;

use super::bench::{Bench, away, ended, has, line, order};

#[test]
fn the_turn_clock_starts_afresh() {
    let mut bench = Bench::on_disk();
    bench.battle();
    bench.at(299);
    let mut bench = bench.restart_at(10_000);
    bench.resume("Misty");
    let ash = bench.at(10_020).resume("Ash");
    bench.expect(ash, json!({"type": "request", "id": 2, "seconds": 300}));
    bench.at(10_319).expect_nothing(ash);
    bench.at(10_320).expect(ash, ended(&[2], "timeout"));
}

#[test]
fn the_grace_clock_starts_afresh() {
    let mut bench = Bench::on_disk();
    let [_, misty] = bench.battle();
    bench.close(misty);
    bench.at(119);
    let mut bench = bench.restart_at(10_000);
    let ash = bench.resume("Ash");
    bench.at(10_119).expect(ash, away(2, 120));
    bench.at(10_120).expect(ash, ended(&[1], "abandoned"));
    assert!(has(&bench.ranking()[0], &json!({"name": "Ash", "played": 1, "wins": 1})));
}

#[test]
fn a_commit_of_many_rows_keeps_every_step() {
    let mut bench = Bench::on_disk();
    let names: Vec<_> = (0..200).map(|number| format!("P{number}")).collect();
    let peers: Vec<_> = names.iter().map(|name| bench.log_in(name)).collect();
    // Each start is a step of a kilobyte.
    for message in [json!({"type": "join"}), order()] {
        peers.iter().for_each(|&peer| bench.hub.handle(peer, line(&message), bench.time(0)));
    }
    bench.deliver();
    let mut bench = bench.restart_at(1);
    for name in &names {
        let peer = bench.resume(name);
        assert!(bench.read(peer).iter().any(|message| message["type"] == "started"), "{name}");
    }
}
