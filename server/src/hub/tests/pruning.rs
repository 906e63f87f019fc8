use serde_json::json;

use super::bench::{Bench, order};
use crate::Config;
use crate::hub::PeerId;

/// Plays `count` matches, which count only if the teams are chosen first.
fn play(bench: &mut Bench, [ash, misty]: [PeerId; 2], count: usize, counts: bool) {
    for _ in 0..count {
        bench.send(ash, json!({"type": "join"})).send(misty, json!({"type": "join"}));
        if counts {
            bench.send(ash, order()).send(misty, order());
        }
        bench.send(ash, json!({"type": "forfeit"}));
    }
}

fn kept(bench: &mut Bench) -> Vec<i64> {
    (1..1000).filter(|&id| bench.hub.context.store.finished(id).is_some()).collect()
}

#[test]
fn matches_that_count_for_nobody_go_first_but_the_newest_outlasts_a_full_store() {
    let mut bench = Bench::with(Config { keep_matches: Some(100), ..Config::default() });
    let players = ["Ash", "Misty"].map(|name| bench.log_in(name));
    play(&mut bench, players, 98, true);
    play(&mut bench, players, 200, false);
    assert_eq!(kept(&mut bench), (1..=98).chain([297, 298]).collect::<Vec<_>>());
    play(&mut bench, players, 3, true);
    play(&mut bench, players, 5, false);
    assert_eq!(kept(&mut bench), (2..=98).chain([299, 300, 301, 306]).collect::<Vec<_>>());
}

#[test]
fn a_lower_limit_is_reached_in_small_steps_and_only_once_a_match_has_ended() {
    let mut bench = Bench::on_disk();
    let players = ["Ash", "Misty"].map(|name| bench.log_in(name));
    play(&mut bench, players, 60, true);
    bench.config.keep_matches = Some(5);
    let mut bench = bench.restart_at(10);
    assert_eq!(kept(bench.at(20)).len(), 60);

    let players = ["Ash", "Misty"].map(|name| bench.log_in(name));
    play(&mut bench, players, 1, true);
    let left: Vec<_> = (20..26).map(|second| kept(bench.at(second)).len()).collect();
    assert_eq!(left, [45, 29, 13, 5, 5, 5]);
}
