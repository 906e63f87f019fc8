//! History, ratings and analyses.

use serde_json::{Value, json};

use super::bench::{Bench, order};
use crate::Config;

fn join() -> Value {
    json!({"type": "join"})
}

#[test]
fn only_a_public_battle_in_which_both_took_a_turn_is_rated() {
    let mut bench = Bench::new();
    bench.duel(["A", "B"], join(), 1);
    bench.duel(["A", "B"], json!({"type": "join", "room": "ours"}), 2);
    // Nor is the rematch of a challenge.
    let pair = ["C", "D"].map(|name| bench.log_in(name));
    bench
        .send(pair[0], json!({"type": "challenge", "name": "D"}))
        .send(pair[1], json!({"type": "accept", "name": "C"}));
    bench.send(pair[0], json!({"type": "forfeit"})).all_send(pair, json!({"type": "rematch"}));
    bench.all_send(pair, order());
    bench.all_send([pair[1], pair[0]], json!({"type": "attack"}));
    bench.send(pair[0], json!({"type": "forfeit"}));
    assert_eq!(bench.rows(json!({"type": "history"}), &["turns"]), json!([[2], [0], [2], [1]]));
    let fields = ["rank", "name", "rating", "deviation", "played"];
    assert_eq!(bench.rows(json!({"type": "ratings"}), &fields), json!([]));
    bench.duel(["A", "B"], join(), 2);
    assert_eq!(
        bench.rows(json!({"type": "ratings"}), &fields),
        json!([[1, "A", 1662.3, 290.3, 1], [2, "B", 1337.7, 290.3, 1]])
    );
}

#[test]
fn equal_figures_share_a_rank_and_the_askers_is_true_beyond_the_first_hundred() {
    let mut bench = Bench::new();
    for number in 100..210 {
        bench.duel([&format!("W{number}"), &format!("L{number}")], join(), 2);
    }
    let asker = bench.log_in("L105");
    let last_ranks = |bench: &mut Bench| {
        ["ranking", "ratings"].map(|kind| {
            let reply = bench.ask(asker, json!({"type": kind}));
            assert_eq!(
                (&reply["rows"][99]["rank"], &reply["rows"][100]["name"]),
                (&json!(1), &json!("L105"))
            );
            reply["rows"][100]["rank"].clone()
        })
    };
    assert_eq!(last_ranks(&mut bench), [111, 111]);
    bench.order(json!({"type": "ban", "name": "W100"})).order(json!({"type": "void", "match": 2}));
    assert_eq!(last_ranks(&mut bench), [109, 109]);
    bench.order(json!({"type": "pardon", "name": "W100"}));
    assert_eq!(last_ranks(&mut bench), [110, 110]);
    assert_eq!(bench.rows(json!({"type": "standings", "skip": 216}), &["rank"]), json!([[110], [110]]));
    // One more winner, and a loser who is level with the asker.
    bench.duel(["W210", "L210"], join(), 2);
    assert_eq!(last_ranks(&mut bench), [111, 111]);
    bench.order(json!({"type": "void", "match": 111}));
    assert_eq!(last_ranks(&mut bench), [110, 110]);
}

#[test]
fn the_history_comes_fifty_at_a_time_and_forgets_what_is_pruned() {
    let mut bench = Bench::with(Config { keep_matches: Some(55), ..Config::default() });
    for second in 1..=60 {
        bench.at(second).duel(["Ash", if second % 10 == 0 { "Misty" } else { "Brock" }], join(), 1);
    }
    let asker = bench.log_in("Gary");
    let newest = json!({"match": 60, "game": "pokemon", "players": ["Ash", "Misty"], "winners": [1], "reason": "forfeit",
        "turns": 1, "ended_at": "2026-01-01T00:01:00Z", "void": false, "voidable": true});
    let rows = bench.ask(asker, json!({"type": "history"}))["rows"].take();
    assert_eq!((&rows[0], rows.as_array().unwrap().len()), (&newest, 50));
    assert_eq!(bench.rows(json!({"type": "history", "before": 8}), &["match"]), json!([[7], [6]]));
    assert_eq!(
        bench.rows(json!({"type": "history", "name": "MISTY", "before": 30}), &["match"]),
        json!([[20], [10]])
    );
}

#[test]
fn an_analysis_is_made_once_off_the_hub_and_holds_no_move_up() {
    let mut bench = Bench::new();
    bench.duel(["A", "B"], join(), 2);
    bench.duel(["A", "B"], join(), 0);
    let [ash, misty] = bench.battle();
    let analyze = |id| json!({"type": "analyze", "match": id});
    let codes = [2, 3, 4].map(|id| bench.ask(ash, analyze(id))["code"].clone());
    assert_eq!(codes, ["out_of_place", "out_of_place", "no_such_match"]);
    bench.send(ash, analyze(1)).send(misty, analyze(1));
    let task = bench.hub.next_analysis().unwrap();
    assert!(bench.hub.next_analysis().is_none());
    assert_eq!(bench.ask(ash, json!({"type": "attack"}))["type"], "turn");
    bench.hub.pass_on_analysis(task.run());
    bench.deliver();
    for peer in [ash, misty] {
        bench.expect(peer, json!({"type": "analysis", "match": 1, "players": ["A", "B"], "estimated": true}));
    }
    assert_eq!(bench.ask(ash, analyze(1))["turns"].as_array().unwrap().len(), 3);
    assert!(bench.hub.next_analysis().is_none());
}
