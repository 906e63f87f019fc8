//! Two friends in two homes, on an internet of the test's own.
//!
//! Nothing here may run outside its namespaces: it would call on the real network.

mod battle;
mod friends;
mod network;
mod relay;
mod timings;

use battle::Battle;
use friends::{DIRECT, Friends, RELAYED};
use network::{NO_UDP, RANDOM_PORTS, SAME_PORT};

#[test]
fn a_punched_link_is_direct_and_outlasts_the_relay() {
    let Some(mut friends) = Friends::behind(SAME_PORT) else { return };
    let mut battle = friends.begin(DIRECT);
    friends.relay.kill();
    battle.play(2);
    // By now iroh has given the relay up.
    battle.ash.sees("Não foi possível alcançar o relay");
    friends.finish(&mut battle);
}

#[test]
fn between_random_ports_the_link_is_relayed_and_comes_back_with_the_relay() {
    let Some(mut friends) = Friends::behind(RANDOM_PORTS) else { return };
    let mut battle = friends.begin(RELAYED);
    friends.relay.kill();
    battle.type_next();
    battle.misty.sees("Tentando reconectar");
    friends.relay = friends.internet.start_relay();
    friends.finish(&mut battle);
    assert!(!battle.misty.kill().output.contains(DIRECT));
}

#[test]
fn with_udp_blocked_the_link_is_relayed() {
    let Some(friends) = Friends::behind(NO_UDP) else { return };
    let mut battle = friends.begin(RELAYED);
    friends.finish(&mut battle);
    assert!(!battle.misty.kill().output.contains(DIRECT));
}

#[test]
fn a_match_goes_on_when_the_friend_and_then_the_host_move_to_other_networks() {
    let Some(mut friends) = Friends::behind(SAME_PORT) else { return };
    let mut hotspots = [SAME_PORT, RANDOM_PORTS].map(|rules| friends.internet.add_home(rules));
    let mut battle = friends.begin(DIRECT);
    hotspots[0].take_in(&friends.mistys_computer);
    battle.play(2);
    hotspots[1].take_in(&friends.ashs_computer);
    friends.finish(&mut battle);
}

#[test]
fn a_match_goes_on_when_the_friends_public_address_changes() {
    let Some(friends) = Friends::behind(SAME_PORT) else { return };
    let mut battle = friends.begin(DIRECT);
    friends.mistys_home.change_public_address();
    friends.finish(&mut battle);
}

#[test]
fn a_match_goes_on_when_the_hosts_public_address_changes() {
    let Some(friends) = Friends::behind(SAME_PORT) else { return };
    let mut battle = friends.begin(DIRECT);
    friends.ashs_home.change_public_address();
    friends.finish(&mut battle);
}

#[test]
fn a_match_and_the_invitation_outlast_a_killed_host() {
    let Some(friends) = Friends::behind(SAME_PORT) else { return };
    let mut battle = friends.begin(DIRECT);
    let invitation = friends.invitation();
    battle.ash.kill();
    battle.type_next();
    battle.ash = friends.ash_invites();
    assert_eq!(friends.invitation(), invitation);
    friends.finish(&mut battle);
}

#[test]
fn both_are_told_what_to_try_when_the_relay_refuses_or_is_silent() {
    let [Some(mut refused), Some(silent)] = [SAME_PORT; 2].map(Friends::behind) else { return };
    refused.relay.kill();
    silent.internet.swallow_packets_for_the_relay();
    let pairs = [&refused, &silent].map(|friends| (friends.ash_invites(), friends.misty_joins()));
    for (mut ash, mut misty) in pairs {
        ash.sees("Não foi possível alcançar o relay")
            .sees("firewall")
            .sees("--relay URL")
            .sees("--relay off");
        misty.exits().fails_with(&["Não foi possível alcançar o relay", "firewall", "outra rede", "--relay"]);
    }
}

#[test]
fn with_no_invitation_given_nothing_leaves_the_home_even_if_one_is_saved() {
    let Some(mut friends) = Friends::behind(SAME_PORT) else { return };
    let mut ash = friends.ash_invites();
    friends.mistys_computer.start(&format!("ranking {}", friends.invitation())).finish().shows(&[]);
    ash.kill();
    friends.mistys_computer.start("ranking sala.test").finish().fails_with(&["sala.test"]);
    // So both counters work.
    assert!(friends.mistys_home.count("out") > 0 && friends.mistys_home.count("dns") > 0);

    let mut home = friends.internet.add_home(SAME_PORT);
    home.take_in(&friends.ashs_computer);
    home.take_in(&friends.mistys_computer);
    let mut menu = friends.mistys_computer.start_full_screen("join");
    menu.draws("por convite");
    // Another server, or the list would have it only once, by its invitation.
    let ash = friends.ash_hosts("--data other");
    menu.draws("Pallet (192.168.3.2:7151)");
    let misty = friends.mistys_computer.start("join 192.168.3.2 --name Misty");
    friends.finish(&mut Battle::begin(ash, misty));
    assert_eq!([home.count("out"), home.count("dns")], [0, 0]);
}

#[test]
fn an_invitation_with_no_relay_works_in_one_home_and_nothing_leaves_it() {
    let Some(mut friends) = Friends::behind(SAME_PORT) else { return };
    friends.ashs_home.take_in(&friends.mistys_computer);
    let ash = friends.ash_hosts("--invite --relay off");
    let mut misty = friends.misty_joins();
    misty.sees(DIRECT);
    friends.finish(&mut Battle::begin(ash, misty));
    assert_eq!([friends.ashs_home.count("out"), friends.ashs_home.count("dns")], [0, 0]);
}
