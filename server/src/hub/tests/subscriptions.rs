//! Screens that are told of changes.

use batalha_protocol::subscription::Topic;
use batalha_protocol::{Mirror, ServerMessage};
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde::Deserialize;
use serde_json::{Value, json};

use super::bench::{Bench, has, order};
use crate::hub::{Input, PeerId};

const TOPICS: [&str; 8] =
    ["players", "matches", "tournament", "progress", "desk", "history", "standings", "glori_standings"];

/// What a screen has made of all that it was told.
#[derive(Default)]
struct Screen {
    mirror: Mirror,
    changes: usize,
}

impl Screen {
    fn read(&mut self, lines: Vec<Value>) {
        for line in lines.iter().filter(|line| line["type"] == "state" || line["type"] == "changes") {
            assert!(self.mirror.apply(&ServerMessage::deserialize(line).unwrap()).is_some(), "{line}");
            self.changes += usize::from(line["type"] == "changes");
        }
    }

    fn shows(&self) -> [Option<ServerMessage>; 8] {
        TOPICS.map(|topic| self.mirror.reply(Topic::deserialize(json!(topic)).unwrap()))
    }
}

impl Bench {
    fn subscribe(&mut self, peer: PeerId, topics: &[&str]) -> Vec<Value> {
        self.read(peer);
        self.send(peer, json!({"type": "subscribe", "topics": topics})).a_moment().deliver();
        self.read(peer)
    }

    fn viewer(&mut self, peer: PeerId) -> Value {
        self.subscribe(peer, &[]).pop().unwrap()
    }
}

fn any_message(rng: &mut StdRng, name: &str) -> Value {
    let (format, id) = (["swiss", "knockout", "round_robin"].choose(rng), rng.random_range(1..30));
    let choices = [
        json!({"type": "join"}),
        json!({"type": "join", "game": "glori"}),
        json!({"type": "enter"}),
        json!({"type": "enter"}),
        json!({"type": "withdraw"}),
        json!({"type": "leave"}),
        json!({"type": "forfeit"}),
        json!({"type": "roll"}),
        json!({"type": "attack"}),
        json!({"type": "attack"}),
        order(),
        order(),
        json!({"type": "watch", "match": id}),
        json!({"type": "challenge", "name": name}),
        json!({"type": "accept", "name": name}),
    ];
    let orders = [
        json!({"type": "open_tournament", "name": "Cup", "format": format, "break_seconds": 2, "round_seconds": 30}),
        json!({"type": "next_round"}),
        json!({"type": "next_round"}),
        json!({"type": "void", "match": id}),
        json!({"type": "ban", "name": name}),
        json!({"type": "pardon", "name": name}),
        json!({"type": "mute", "name": name, "on": rng.random::<bool>()}),
    ];
    json!([choices.choose(rng), orders.choose(rng)])
}

#[test]
fn the_changes_applied_in_order_give_what_a_fresh_subscriber_gets() {
    for seed in 0..4 {
        let (mut bench, mut rng, mut screen) = (Bench::new(), StdRng::seed_from_u64(seed), Screen::default());
        let (teacher, looking) = (bench.host(), bench.host());
        screen.read(bench.subscribe(looking, &TOPICS));
        let mut arrivals = (0..).map(|number| format!("p{number}"));
        let mut arrive = |bench: &mut Bench| arrivals.next().map(|name| (bench.greet(&name), name)).unwrap();
        let mut room: Vec<_> = (0..12).map(|_| arrive(&mut bench)).collect();
        for step in 0..150 {
            for _ in 0..rng.random_range(1..12) {
                let (who, whom) = (rng.random_range(0..12), rng.random_range(0..12));
                let messages = any_message(&mut rng, &room[whom].1);
                match rng.random_range(0..30) {
                    0 => {
                        bench.close(room[who].0);
                        room[who] = arrive(&mut bench);
                    }
                    1..4 => _ = bench.send(teacher, messages[1].clone()),
                    _ => _ = bench.send(room[who].0, messages[0].clone()),
                }
            }
            // Now and then its link is too slow for a while.
            bench.hub.handle(looking, Input::Lagging(step % 10 < 3), bench.hub.context.now);
            screen.read(bench.a_moment().read(looking));
            if step % 10 >= 3 {
                let (newcomer, mut fresh) = (bench.host(), Screen::default());
                fresh.read(bench.subscribe(newcomer, &TOPICS));
                screen.read(bench.read(looking));
                fresh.read(bench.read(newcomer));
                assert_eq!(screen.shows(), fresh.shows(), "seed {seed}, step {step}");
                assert_eq!(json!(screen.shows()[0]), bench.ask(newcomer, json!({"type": "players"})));
                bench.close(newcomer);
            }
        }
        assert!(screen.changes > 100, "seed {seed} tries too little: {} changes", screen.changes);
        assert_eq!(screen.shows().map(|reply| reply.is_some()), [true; 8], "seed {seed}");
    }
}

#[test]
fn an_arrival_is_one_short_line_and_nothing_is_sent_while_nothing_changes() {
    let mut bench = Bench::new();
    let room: Vec<_> = (0..300).map(|number| bench.log_in(&format!("p{number}"))).collect();
    assert_eq!(bench.subscribe(room[0], &["players", "matches"]).len(), 3);
    bench.send(room[1], json!({"type": "ping"})).at(60).expect_nothing(room[0]);
    bench.log_in("p1a");
    let row = json!({"name": "p1a", "state": "idle", "available": true});
    let patch = json!([{"op": "add", "path": "/rows/112", "value": row}]);
    assert_eq!(
        bench.a_moment().read(room[0]),
        [json!({"type": "changes", "topic": "players", "patch": patch})]
    );
}

#[test]
fn a_screen_that_lags_is_told_nothing_and_then_all_of_what_it_missed() {
    let mut bench = Bench::new();
    let ana = bench.log_in("Ana");
    bench.subscribe(ana, &["players", "matches"]);
    bench.hub.handle(ana, Input::Lagging(true), bench.hub.context.now);
    bench.log_in("Bia");
    bench.a_moment().expect_nothing(ana);
    bench.hub.handle(ana, Input::Lagging(false), bench.hub.context.now);
    let told = bench.a_moment().read(ana);
    assert!(told.len() == 1 && has(&told[0], &json!({"type": "state", "topic": "players"})), "{told:?}");
}

#[test]
fn only_a_host_may_follow_the_desk() {
    let mut bench = Bench::new();
    let ana = bench.log_in("Ana");
    assert_eq!(bench.subscribe(ana, &["players", "desk"])[0]["code"], "not_host");
    assert_eq!(bench.subscribe(ana, &["gossip"])[0]["code"], "bad_message");
}

#[test]
fn a_viewer_is_told_who_has_challenged_them_and_how_a_rematch_stands() {
    let mut bench = Bench::new();
    let [ash, misty] = ["Ash", "Misty"].map(|name| bench.log_in(name));
    bench.send(ash, json!({"type": "challenge", "name": "Misty"}));
    assert_eq!(bench.viewer(misty)["challenges"][0]["name"], "Ash");
    bench.send(misty, json!({"type": "accept", "name": "Ash"}));
    bench.a_moment().expect(misty, json!({"type": "viewer", "challenges": [], "rematch": null}));
    assert_eq!(bench.give_up(ash).viewer(misty)["rematch"], "possible");
    bench.send(ash, json!({"type": "rematch"}));
    assert_eq!([ash, misty].map(|peer| bench.viewer(peer)["rematch"].take()), ["asked", "offered"]);
    bench.send(ash, json!({"type": "leave"}));
    assert_eq!(bench.viewer(misty)["rematch"], "off");
}

#[test]
fn a_viewer_is_told_their_part_in_the_tournament() {
    let mut bench = Bench::new();
    let room @ [ana, bia, _] = bench.start(json!({"format": "knockout"}));
    let outsider = bench.log_in("Davi");
    let statuses = |bench: &mut Bench| room.map(|peer| bench.viewer(peer)["tournament"]["status"].take());
    assert_eq!(statuses(&mut bench), ["bye", "playing", "playing"]);
    assert!(has(
        &bench.viewer(outsider)["tournament"],
        &json!({"status": "not_entered", "may_enter": false})
    ));
    assert_eq!(statuses(bench.give_up(bia)), ["meets_next", "knocked_out", "meets_next"]);
    assert!(has(
        &bench.viewer(ana)["tournament"],
        &json!({"opponent": "Caio", "is_busy": true, "in_break": true})
    ));
    assert_eq!(statuses(bench.at(30).give_up(ana)), ["finished", "finished", "won"]);
}

#[test]
fn an_entrants_results_add_up_to_their_tie_breaks() {
    let mut bench = Bench::new();
    let [ana, bia, _] = bench.start(json!({}));
    bench.give_up(bia).at(20).give_up(ana);
    let fields = ["opponent", "outcome", "buchholz", "sonneborn_berger"];
    let rows = bench.rows(json!({"type": "results", "name": "caio"}), &fields);
    assert_eq!(rows, json!([[null, "bye", 2.0, 2.0], ["Ana", "won", 1.0, 1.0]]));
    assert!(has(
        &bench.report()["standings"][0],
        &json!({"name": "Caio", "buchholz": 3.0, "sonneborn_berger": 3.0})
    ));
}

#[test]
fn questions_and_refused_lines_have_no_topic_worked_out_again() {
    let mut bench = Bench::new();
    let (ana, stranger) = (bench.log_in("Ana"), bench.connect());
    bench.subscribe(ana, &["players"]);
    let deadline = bench.hub.next_deadline();
    for kind in ["about", "players", "attack", "nonsense"] {
        bench.send(ana, json!({"type": kind})).send(stranger, json!({"type": kind}));
    }
    assert_eq!(bench.hub.next_deadline(), deadline);
    assert_ne!(bench.send(ana, json!({"type": "join"})).hub.next_deadline(), deadline);
}
