use serde_json::{Value, json};

use super::bench::{Bench, order};
use crate::Config;
use crate::hub::PeerId;

fn kind(kind: &str) -> Value {
    json!({"type": kind})
}

fn opponent_left() -> Value {
    json!({"type": "error", "code": "opponent_left"})
}

impl Bench {
    /// Ash and Misty in a best of three, whose first battle Ash has won.
    fn one_up(&mut self) -> [PeerId; 2] {
        let players = ["Ash", "Misty"].map(|name| self.log_in(name));
        self.all_send(players, json!({"type": "join", "room": "gym", "best_of": 3}));
        self.send(players[1], kind("forfeit"));
        players.iter().for_each(|&peer| drop(self.read(peer)));
        players
    }

    /// The players and the series of the last match that `peer` was told of.
    fn last_matched(&mut self, peer: PeerId) -> Value {
        let matched = self.read(peer).into_iter().rfind(|message| message["type"] == "matched").unwrap();
        json!([matched["players"], matched["series"]])
    }

    fn after_the_end(&mut self, peer: PeerId) -> Value {
        self.send(peer, json!({"type": "subscribe", "topics": []})).a_moment();
        let viewer = self.read(peer).pop().unwrap();
        json!([viewer["rematch"], viewer["score"]])
    }

    fn versus(&mut self, asker: &str, other: &str) -> Value {
        let peer = self.log_in(asker);
        let reply = self.ask(peer, json!({"type": "versus", "name": other}));
        self.close(peer);
        json!([reply["wins"], reply["losses"], reply["draws"]])
    }
}

fn second_battle() -> Value {
    json!([["Misty", "Ash"], {"best_of": 3, "wins": [0, 1]}])
}

#[test]
fn the_score_follows_the_seats_and_a_decided_series_begins_another() {
    let mut bench = Bench::new();
    let [ash, misty] = bench.one_up();
    assert_eq!(
        bench.after_the_end(ash),
        json!(["possible", {"match": 1, "best_of": 3, "wins": [1, 0], "winner": null, "void": false}])
    );
    bench.send(ash, kind("rematch")).send(misty, kind("rematch"));
    assert_eq!(bench.last_matched(misty), second_battle());
    bench.send(misty, kind("forfeit"));
    assert_eq!(
        bench.after_the_end(ash)[1],
        json!({"match": 2, "best_of": 3, "wins": [0, 2], "winner": 2, "void": false})
    );
    bench.send(ash, kind("rematch")).send(misty, kind("rematch"));
    assert_eq!(bench.last_matched(ash), json!([["Ash", "Misty"], {"best_of": 3, "wins": [0, 0]}]));
}

#[test]
fn a_voided_battle_counts_for_nobody_in_a_series() {
    let mut bench = Bench::new();
    let [ash, _] = bench.one_up();
    bench.order(json!({"type": "void", "match": 1}));
    assert_eq!(bench.after_the_end(ash)[1]["wins"], json!([0, 0]));
}

#[test]
fn a_rematch_waits_for_an_asker_who_has_dropped() {
    let mut bench = Bench::new();
    let [ash, misty] = bench.one_up();
    bench.send(ash, kind("rematch")).close(ash);
    bench.at(100).send(misty, kind("rematch"));
    assert_eq!(bench.after_the_end(misty)[0], "away");
    let ash = bench.at(119).resume("Ash");
    assert_eq!([ash, misty].map(|peer| bench.last_matched(peer)), [second_battle(), second_battle()]);
}

#[test]
fn a_rematch_is_off_once_the_grace_time_has_passed() {
    let mut bench = Bench::new();
    let [ash, misty] = bench.one_up();
    bench.send(ash, kind("rematch")).close(misty);
    bench.at(119).expect_nothing(ash);
    bench.at(120).expect(ash, opponent_left());
    bench.close(ash);
    let [_, misty] = ["Ash", "Misty"].map(|name| bench.resume(name));
    bench.send(misty, kind("rematch")).expect(misty, opponent_left());
}

#[test]
fn the_offer_and_the_score_outlast_a_restart() {
    let mut bench = Bench::on_disk();
    let [ash, _] = bench.one_up();
    bench.send(ash, kind("rematch"));
    let mut bench = bench.restart_at(100_000);
    let [ash, misty] = ["Ash", "Misty"].map(|name| bench.resume(name));
    bench.expect(misty, json!({"type": "rematch_offered", "seat": 1}));
    bench.send(misty, kind("rematch"));
    assert_eq!(bench.last_matched(ash), second_battle());

    let mut bench = bench.restart_at(200_000);
    let ash = bench.resume("Ash");
    assert_eq!(bench.last_matched(ash), second_battle());
}

#[test]
fn a_rematch_that_was_turned_down_stays_off_after_a_restart() {
    let mut bench = Bench::on_disk();
    let [_, misty] = bench.one_up();
    bench.send(misty, kind("leave"));
    let mut bench = bench.restart_at(10);
    let ash = bench.resume("Ash");
    bench.send(ash, kind("rematch")).expect(ash, opponent_left());
}

#[test]
fn coming_back_only_to_leave_or_being_kicked_calls_a_rematch_off_at_once() {
    for is_kicked in [false, true] {
        let mut bench = Bench::new();
        let [ash, misty] = bench.one_up();
        bench.send(ash, kind("rematch"));
        if is_kicked {
            bench.order(json!({"type": "kick", "name": "Misty"}));
        } else {
            bench.close(misty);
            bench.try_hello(json!({"name": "Misty", "token": bench.token("Misty"), "leave": true}));
        }
        bench.expect(ash, opponent_left());
    }
}

#[test]
fn nobody_waits_for_a_player_who_dropped_and_was_then_sent_away() {
    for order in ["ban", "forget"] {
        let mut bench = Bench::new();
        // A battle that counts makes the server know her.
        bench.duel(["Ash", "Misty"], kind("join"), 2);
        let [ash, misty] = bench.one_up();
        bench.send(ash, kind("rematch")).close(misty);
        bench.order(json!({"type": order, "name": "Misty"}));
        assert_eq!(bench.after_the_end(ash)[0], "off", "{order}");
    }
}

#[test]
fn no_rematch_begins_for_somebody_who_has_since_entered_the_tournament() {
    let mut bench = Bench::new();
    let [ash, misty] = bench.one_up();
    bench.reply_to_host(json!({"type": "open_tournament", "name": "Cup", "format": "swiss"}));
    bench.send(ash, kind("rematch")).send(ash, kind("enter"));
    bench.send(misty, kind("rematch")).expect(misty, opponent_left());
}

#[test]
fn a_winner_who_was_away_at_the_end_can_still_have_the_rematch() {
    let mut bench = Bench::new();
    let [ash, misty] = bench.battle();
    bench.close(ash);
    bench.send(misty, kind("forfeit")).send(misty, kind("rematch"));
    let ash = bench.resume("Ash");
    bench.send(ash, kind("rematch"));
    assert_eq!(bench.last_matched(misty), json!([["Misty", "Ash"], {"best_of": null, "wins": [0, 1]}]));
}

#[test]
fn the_computer_is_still_there_for_a_rematch_after_a_restart() {
    let mut bench = Bench::on_disk();
    let ash = bench.log_in("Ash");
    bench.send(ash, json!({"type": "join", "computer": "easy"})).send(ash, kind("forfeit"));
    let mut bench = bench.restart_at(10);
    let ash = bench.resume("Ash");
    bench.send(ash, kind("rematch")).send(ash, order()).let_computer_play();
    assert!(bench.read(ash).iter().any(|message| message["type"] == "started"));
}

#[test]
fn a_head_to_head_outlasts_its_battles_and_follows_a_void() {
    let mut bench = Bench::with(Config { keep_matches: Some(1), ..Config::default() });
    for names in [["Ash", "Misty"], ["Ash", "Misty"], ["Ash", "Brock"], ["Misty", "Ash"]] {
        bench.duel(names, kind("join"), 2);
    }
    assert_eq!(
        [bench.versus("Ash", "MISTY"), bench.versus("Misty", "Ash")],
        [json!([2, 1, 0]), json!([1, 2, 0])]
    );
    bench.order(json!({"type": "void", "match": 4}));
    assert_eq!(bench.versus("Ash", "Misty"), json!([2, 0, 0]));
    assert_eq!(bench.versus("Misty", "Brock"), json!([0, 0, 0]));
}

#[test]
fn a_head_to_head_follows_a_merge_and_goes_with_a_forgotten_name() {
    let mut bench = Bench::new();
    for names in [["Ash", "Misty"], ["Misty", "Red"], ["Red", "Misty"], ["Red", "Ash"]] {
        bench.duel(names, kind("join"), 2);
    }
    bench.order(json!({"type": "merge", "name": "Red", "into": "Ash"}));
    assert_eq!(bench.versus("Ash", "Misty"), json!([2, 1, 0]));
    assert_eq!(
        [bench.versus("Misty", "Red"), bench.versus("Ash", "Ash")],
        [json!([0, 0, 0]), json!([0, 0, 0])]
    );
    bench.order(json!({"type": "forget", "name": "Misty"}));
    assert_eq!(bench.versus("Ash", "Misty"), json!([0, 0, 0]));
}
