//! A server that is switched on again for next week's class.

use serde_json::json;

use super::bench::{Bench, has};

#[test]
fn a_lock_and_a_pause_end_after_an_hour_switched_off_but_not_after_an_hour_running() {
    for (restart, still_hold) in [(7200 + 3599, true), (7200 + 3600, false)] {
        let mut bench = Bench::on_disk();
        bench
            .order(json!({"type": "settings", "locked": true, "paused": true, "chat": false}))
            .at(7200)
            .deliver();
        let desk = bench.restart_at(restart).as_host(json!({"type": "desk"}));
        assert!(has(&desk, &json!({"locked": still_hold, "paused": still_hold, "chat": false})), "{desk}");
    }
}

#[test]
fn a_laptop_that_slept_for_an_hour_was_switched_off() {
    let mut bench = Bench::new();
    bench.order(json!({"type": "settings", "locked": true}));
    bench.hub.set_date(bench.hub.context.date + 3600);
    assert_eq!(bench.try_hello(json!({"name": "Ana"})), "welcome");
}

#[test]
fn an_unfinished_tournament_waits_for_the_host_even_across_another_restart() {
    let mut bench = Bench::on_disk();
    let [_, _, caio, davi] = bench.start(json!({}));
    bench.give_up(caio).give_up(davi);
    let mut bench = bench.restart_at(4000);
    bench.deliver();
    let mut bench = bench.restart_at(4010);
    ["Ana", "Bia", "Caio", "Davi"].into_iter().for_each(|name| _ = bench.resume(name));
    assert_eq!(bench.at(5000).as_host(json!({"type": "progress"}))["dormant"], true);
    assert_eq!(bench.report()["round"], 1);
    assert_eq!(bench.order(json!({"type": "resume_tournament"})).at(5020).report()["round"], 2);
}

#[test]
fn closing_it_frees_its_names_and_leaves_the_projector_alone() {
    let mut bench = Bench::on_disk();
    bench.start::<4>(json!({}));
    let mut bench = bench.restart_at(4000);
    assert_eq!(bench.order(json!({"type": "close_tournament"})).try_hello(json!({"name": "Ana"})), "welcome");
    assert_eq!(bench.as_host(json!({"type": "progress"}))["dormant"], true);
}
