use serde_json::json;

use super::bench::{Bench, ended, order};
use crate::hub::{ComputerMove, PeerId};

fn against_computer(bench: &mut Bench, name: &str) -> PeerId {
    let peer = bench.log_in(name);
    bench.send(peer, json!({"type": "join", "computer": "hard"})).send(peer, order()).read(peer);
    peer
}

#[test]
fn others_play_on_while_the_computer_thinks_and_it_never_runs_out_of_time() {
    let mut bench = Bench::new();
    let brock = against_computer(&mut bench, "Brock");
    let thinking = bench.hub.next_computer_turn().unwrap();
    let [ash, _] = bench.battle();
    bench.send(ash, json!({"type": "switch", "slot": 2})).expect(ash, json!({"type": "turn", "seat": 2}));
    assert!(bench.hub.next_computer_turn().is_none(), "a turn was given twice");

    bench.at(10_000).expect_nothing(brock);
    bench.hub.play_computer_move(thinking.decide(), bench.time(10_000));
    bench.deliver();
    bench.expect(brock, json!({"type": "request", "kind": "action", "seconds": 300}));
}

#[test]
fn a_move_that_comes_after_the_end_is_dropped() {
    let mut bench = Bench::new();
    let brock = against_computer(&mut bench, "Brock");
    let thinking = bench.hub.next_computer_turn().unwrap();
    bench.send(brock, json!({"type": "forfeit"})).expect(brock, ended(&[2], "forfeit"));
    bench.hub.play_computer_move(thinking.decide(), bench.time(0));
    bench.deliver();
    bench.expect_nothing(brock);
}

#[test]
fn a_match_that_has_ended_leaves_no_turn_in_the_queue() {
    let mut bench = Bench::new();
    let brock = against_computer(&mut bench, "Brock");
    bench.send(brock, json!({"type": "forfeit"}));
    assert!(bench.hub.next_computer_turn().is_none());
}

#[test]
fn a_quick_opponent_cannot_keep_the_computer_from_the_others() {
    let mut bench = Bench::new();
    let brock = against_computer(&mut bench, "Brock");
    against_computer(&mut bench, "Erika");
    let first = bench.hub.next_computer_turn().unwrap();
    bench.hub.play_computer_move(first.decide(), bench.time(0));
    bench.send(brock, json!({"type": "switch", "slot": 2}));
    let served = [(); 2].map(|()| bench.hub.next_computer_turn().unwrap().info.id);
    assert_eq!(served, [2, 1]);
}

#[test]
fn a_computer_with_no_legal_move_forfeits_rather_than_stall() {
    let mut bench = Bench::new();
    let brock = against_computer(&mut bench, "Brock");
    let decided = bench.hub.next_computer_turn().unwrap().decide();
    bench.hub.play_computer_move(ComputerMove { play: None, ..decided }, bench.time(0));
    bench.deliver();
    bench.expect(brock, ended(&[1], "forfeit"));
}

#[test]
fn after_a_kill_it_is_asked_again_and_is_never_away() {
    let mut bench = Bench::on_disk();
    against_computer(&mut bench, "Brock");
    assert!(bench.hub.next_computer_turn().is_some());
    let mut bench = bench.restart_at(1000);
    let brock = bench.let_computer_play().resume("Brock");
    bench.expect(brock, json!({"type": "request", "id": 2, "kind": "action"}));
    bench.at(1299).expect_nothing(brock);
}

#[test]
fn it_races_on_only_while_somebody_looks() {
    let mut bench = Bench::new();
    let ana = bench.log_in("Ana");
    for _ in 0..3 {
        bench.send(
            ana,
            json!({"type": "join", "game": "glori", "options": {"players": 4}, "computer": "easy"}),
        );
        bench.send(ana, json!({"type": "forfeit"}));
        assert_eq!(bench.hub.matches.being_played().count(), 1);
    }
    bench.close(ana);
    assert!(bench.hub.matches.is_empty());
}

#[test]
fn its_thinking_is_shared_out_between_addresses() {
    let mut bench = Bench::new();
    for number in 0..300 {
        against_computer(&mut bench, &format!("script {number}"));
    }
    let thinking: Vec<_> = std::iter::from_fn(|| bench.hub.next_computer_turn()).collect();
    assert_eq!(thinking.len(), 4);
    let student = bench.connect_from([10, 0, 0, 2].into());
    bench.send(student, json!({"type": "hello", "name": "Ana"}));
    bench.send(student, json!({"type": "join", "computer": "easy"}));
    assert_eq!(bench.hub.next_computer_turn().unwrap().info.id, 301);
}
