//! A follower takes no event that the rules could not have made.

use batalha_protocol::EndReason::Forfeit;
use batalha_protocol::Event;
use batalha_protocol::glori::Mode::{self, Pairs, Singles};
use batalha_rules::Game;
use serde_json::{Value, json};

use crate::support::glori::{ended, placed, rolled, skipped};
use crate::support::track::{HOME, STAY, Track, new_race};

#[track_caller]
fn assert_rejected(game: &Game, event: Value) {
    let mut follower = game.clone();
    assert!(follower.follow(&serde_json::from_value(event.clone()).unwrap()).is_err(), "it took {event}");
    assert_eq!(follower.race(), game.race());
}

/// Follows a log. Before each event it tries that event altered, and afterwards it tries it again.
fn assert_only_this_log_is_taken(mode: Mode, players: u8, log: &[Event]) {
    let changes = [
        ("race_started", "/board/1", json!("pink")),
        ("race_started", "/pawns/0", json!("green")),
        ("race_started", "/order/0", json!(2)),
        ("race_started", "/order_rolls", json!([])),
        ("race_started", "/order_rolls/0/0/die", json!(1)),
        ("race_started", "/order_rolls/0/0/die", json!(7)),
        ("race_started", "/order_rolls/0/0/seat", json!(2)),
        ("rolled", "/seat", json!(9)),
        ("rolled", "/die", json!(0)),
        ("rolled", "/die", json!(7)),
        ("rolled", "/die", json!(255)),
        ("rolled", "/to", json!(35)),
        ("rolled", "/effect", json!("restart")),
        ("skipped", "/seat", json!(2)),
        ("finished", "/seat", json!(9)),
        ("finished", "/place", json!(0)),
        ("finished", "/place", json!(5)),
        ("race_stats", "/points/0", json!(9)),
        ("race_stats", "/speeds/0", json!(6.0)),
        ("race_stats", "/mean_rolls", json!(0.1)),
        ("ended", "/winners", json!([3])),
        ("ended", "/winners", json!([])),
        ("ended", "/reason", json!("knockout")),
    ];
    let mut follower = new_race(mode, players);
    for event in log {
        for (_, path, value) in changes.iter().filter(|(kind, ..)| json!(event)["type"] == *kind) {
            let mut altered = json!(event);
            *altered.pointer_mut(path).unwrap() = value.clone();
            assert_rejected(&follower, altered);
        }
        follower.follow(event).unwrap();
        assert_rejected(&follower, json!(event));
    }
    assert!(follower.is_over());
}

#[test]
fn an_altered_or_repeated_event_is_rejected_and_changes_nothing() {
    let mut singles = Track::near_the_end(Singles, 3);
    singles.rolls(&[(1, 2), (2, STAY), (3, STAY), (1, 2), (2, HOME), (3, STAY)]);
    assert_eq!(json!(singles.log.last()), skipped(1));
    singles.drop_out(&[3], Forfeit);
    assert_only_this_log_is_taken(Singles, 3, &singles.log);

    let mut pairs = Track::near_the_end(Pairs, 4);
    pairs.rolls(&[(1, HOME), (2, HOME)]);
    assert_only_this_log_is_taken(Pairs, 4, &pairs.log);
}

#[test]
fn an_event_out_of_its_time_is_rejected() {
    assert_rejected(&new_race(Singles, 2), rolled(1, 1, 2, "none"));
    for mode in [Singles, Pairs] {
        let game = Track::new(mode, 4).game;
        let battle_event = json!({"type": "turn", "number": 1, "seat": 1});
        for event in
            [rolled(2, 1, 2, "none"), skipped(1), placed(1, 1), ended(&[1], "finished"), battle_event]
        {
            assert_rejected(&game, event);
        }
    }
}

#[test]
fn no_event_can_be_left_out() {
    let mut track = Track::near_the_end(Singles, 2);
    track.rolls(&[(1, 2), (2, STAY), (1, 2), (2, STAY), (2, HOME)]);
    let mut follower = new_race(Singles, 2);
    for pair in track.log.windows(2) {
        assert_rejected(&follower, json!(pair[1]));
        follower.follow(&pair[0]).unwrap();
    }
}

#[test]
fn an_ending_must_say_truly_whether_the_race_was_run_out() {
    let mut run_out = Track::near_the_end(Singles, 2);
    let mut given_up = run_out.clone();
    run_out.roll(1, HOME);
    given_up.drop_out(&[2], Forfeit);
    for (track, false_reason) in [(run_out, "forfeit"), (given_up, "finished")] {
        let mut follower = new_race(Singles, 2);
        track.log.split_last().unwrap().1.iter().for_each(|event| follower.follow(event).unwrap());
        assert_rejected(&follower, ended(&[1], false_reason));
    }
}
