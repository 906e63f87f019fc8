use serde_json::{Value, json};

use super::bench::Bench;
use crate::hub::PeerId;

fn to(kind: &str, name: &str) -> Value {
    json!({"type": kind, "name": name})
}

/// Ash has challenged Misty.
fn challenged() -> (Bench, [PeerId; 2]) {
    let mut bench = Bench::new();
    let [ash, misty] = ["Ash", "Misty"].map(|name| bench.log_in(name));
    bench.send(ash, json!({"type": "challenge", "name": "misty", "options": {"max_switches": 2}}));
    bench.expect(ash, json!({"type": "waiting", "players": ["Ash"]}));
    let options = json!({"roster": "classic", "first": "seat1", "max_switches": 2});
    bench.expect(misty, json!({"type": "challenged", "name": "Ash", "game": "pokemon", "options": options}));
    (bench, [ash, misty])
}

#[test]
fn an_accepted_challenge_seats_its_maker_first_and_sends_other_challengers_back() {
    let (mut bench, [_, misty]) = challenged();
    let brock = bench.log_in("Brock");
    bench.send(brock, to("challenge", "Misty"));
    let states = bench.rows(json!({"type": "players"}), &["state"]);
    assert_eq!(states, json!([["waiting"], ["waiting"], ["idle"]]));
    let heard = bench.send(misty, to("accept", "Ash")).read(misty);
    assert_eq!(
        (&heard[1]["players"], &heard[1]["options"]["max_switches"]),
        (&json!(["Ash", "Misty"]), &json!(2))
    );
    bench.expect(brock, to("declined", "Misty"));
    assert_eq!(bench.ask(brock, json!({"type": "join"}))["type"], "waiting");
}

#[test]
fn whoever_was_declined_must_wait_a_minute_even_on_a_new_connection() {
    let (mut bench, [ash, misty]) = challenged();
    bench.send(misty, to("decline", "Ash")).expect_nothing(misty);
    bench.expect(ash, to("declined", "Misty"));
    bench.close(ash);
    let ash = bench.at(59).log_in("Ash");
    assert_eq!(bench.ask(ash, to("challenge", "Misty"))["code"], "not_available");
    assert_eq!(bench.at(60).ask(ash, to("challenge", "Misty"))["type"], "waiting");
}

#[test]
fn a_challenge_lapses_after_a_minute_or_when_either_leaves() {
    let (mut bench, [ash, misty]) = challenged();
    bench.at(59).expect_nothing(ash);
    bench.at(60).expect(ash, to("declined", "Misty"));
    assert_eq!(bench.ask(misty, to("accept", "Ash"))["code"], "not_available");

    let (mut bench, [ash, misty]) = challenged();
    bench.close(misty);
    bench.expect(ash, to("declined", "Misty"));

    let (mut bench, [ash, misty]) = challenged();
    bench.send(ash, json!({"type": "leave"}));
    assert_eq!(bench.ask(misty, to("decline", "Ash"))["code"], "not_available");
    assert_eq!(bench.hub.next_deadline(), None);
}

#[test]
fn a_new_connection_hears_the_challenges_that_still_stand() {
    let (mut bench, _) = challenged();
    let misty = bench.resume("Misty");
    bench.expect(misty, to("challenged", "Ash"));
}

#[test]
fn only_somebody_who_is_free_can_be_challenged_and_not_by_the_muted() {
    let mut bench = Bench::new();
    let [_, misty] = bench.battle();
    bench.close(misty);
    let [brock, gary, _] = ["Brock", "Gary", "Erika"].map(|name| bench.log_in(name));
    bench.send(gary, json!({"type": "join"}));
    for name in ["Ash", "Misty", "Gary", "Brock", "Nobody"] {
        assert_eq!(bench.ask(brock, to("challenge", name))["code"], "not_available", "{name}");
    }
    assert_eq!(bench.ask(gary, to("challenge", "Erika"))["code"], "out_of_place");
    let for_three = json!({"type": "challenge", "name": "Erika", "game": "glori", "options": {"players": 3}});
    assert_eq!(bench.ask(brock, for_three)["code"], "bad_option");
    bench.order(json!({"type": "mute", "name": "Brock", "on": true}));
    assert_eq!(bench.ask(brock, to("challenge", "Erika"))["code"], "not_available");
}
