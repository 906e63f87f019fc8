//! The figures for invitations in `docs/performance.md`. They are printed, and never judged.

use std::time::Instant;

use super::friends::{DIRECT, Friends, RELAYED};
use super::network::{NO_UDP, RANDOM_PORTS, SAME_PORT};

const DELAY_MS: u32 = 50;

#[expect(clippy::print_stdout)]
fn report(what: &str, start: Instant) {
    println!("{:5.1} s  {what}", start.elapsed().as_secs_f32());
}

#[test]
#[ignore = "a measurement"]
fn to_the_lobby() {
    for (routers, rules) in [("same port", SAME_PORT), ("random ports", RANDOM_PORTS), ("no UDP", NO_UDP)] {
        let Some(friends) = Friends::behind(rules) else { return };
        let _delay = friends.internet.delay(DELAY_MS);
        let _ash = friends.ash_invites();
        for (name, host) in [("Misty", "is starting"), ("Brock", "was waiting"), ("Gary", "was waiting")] {
            let (join, start) = (format!("join {} --name {name}", friends.invitation()), Instant::now());
            friends.mistys_computer.start_full_screen(&join).draws("Jogar agora");
            report(&format!("to the lobby: {routers}, the host {host}"), start);
        }
    }
}

#[test]
#[ignore = "a measurement"]
fn to_the_message() {
    for relay in ["refuses", "is silent"] {
        let Some(mut friends) = Friends::behind(SAME_PORT) else { return };
        friends.relay.kill();
        if relay == "is silent" {
            friends.internet.swallow_packets_for_the_relay();
        }
        let start = Instant::now();
        let mut ash = friends.ash_invites();
        ash.sees("alcançar o relay");
        report(&format!("to the host's message: the relay {relay}"), start);
        let (mut misty, start) = (friends.misty_joins(), Instant::now());
        misty.exits().fails_with(&["alcançar o relay"]);
        report(&format!("to the friend's message: the relay {relay}"), start);
    }
}

#[test]
#[ignore = "a measurement"]
fn to_the_next_move() {
    let mishaps = [
        "the relay restarts",
        "the friend moves",
        "the host moves",
        "the friend's public address changes",
        "the host's public address changes",
        "the host restarts",
    ];
    for (rules, link) in [(SAME_PORT, DIRECT), (RANDOM_PORTS, RELAYED)] {
        for mishap in mishaps {
            let Some(mut friends) = Friends::behind(rules) else { return };
            let (_delay, mut elsewhere) =
                (friends.internet.delay(DELAY_MS), friends.internet.add_home(rules));
            let mut battle = friends.begin(link);
            let start = Instant::now();
            match mishap {
                "the relay restarts" => {
                    friends.relay.kill();
                    friends.relay = friends.internet.start_relay();
                }
                "the friend moves" => elsewhere.take_in(&friends.mistys_computer),
                "the host moves" => elsewhere.take_in(&friends.ashs_computer),
                "the friend's public address changes" => friends.mistys_home.change_public_address(),
                "the host's public address changes" => friends.ashs_home.change_public_address(),
                _ => {
                    battle.ash.kill();
                    battle.ash = friends.ash_invites();
                }
            }
            battle.play(1);
            report(&format!("to the next move: {link} {mishap}"), start);
            friends.finish(&mut battle);
        }
    }
}
