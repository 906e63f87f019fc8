//! `watch`: following a match, live or finished.

use serde_json::{Value, json};

use crate::support::battle::*;
use crate::support::{Folder, Host, Peer, TestServer};

/// The next messages, which must be exactly these events.
#[track_caller]
fn expect_exactly(watcher: &mut Peer, events: &[Value]) {
    for event in events {
        assert_eq!(&watcher.receive(), event);
    }
    watcher.expect_nothing();
}

#[test]
fn a_watcher_gets_the_players_events_and_no_request_or_token() {
    let server = TestServer::start();
    let players = server.matched(["Ash", "Misty"], join());
    let mut brock = server.player("Brock");
    let options = json!({"roster": "classic", "first": "seat1", "max_switches": null});
    assert_eq!(
        brock.send(watch(1)).receive(),
        json!({
            "type": "watching", "match": 1, "game": "pokemon", "options": options,
            "players": ["Ash", "Misty"], "protocol": 1,
        })
    );
    let tokens = players.each_ref().map(|peer| peer.pass()["token"].as_str().unwrap().to_owned());
    let events = fight(players);
    expect_exactly(&mut brock, &events);
    assert!(tokens.iter().all(|token| !json!(events).to_string().contains(token)));
}

#[test]
fn a_finished_match_is_sent_whole_even_after_a_restart() {
    let folder = Folder::new();
    let server = folder.serve();
    let events = play_out(&server, "gym");
    expect_exactly(&mut server.watcher("Brock", 1), &events);
    server.kill();
    expect_exactly(&mut folder.serve().watcher("Brock", 1), &events);
}

#[test]
fn another_watch_a_leave_or_a_join_ends_the_watching() {
    let server = TestServer::start();
    let [mut ash, _misty] = choosing(&server, join());
    let [mut jessie, _james] = server.matched(["Jessie", "James"], join());
    let mut watchers = ["Brock", "Gary", "May"].map(|name| server.watcher(name, 1));
    watchers[0].send(watch(2)).expect(json!({"type": "watching", "match": 2}));
    watchers[1].send(json!({"type": "leave"})).expect_nothing();
    watchers[2].send(join()).expect(json!({"type": "waiting"}));
    ash.send(forfeit()).skip_to("ended");
    watchers.iter_mut().for_each(Peer::expect_nothing);
    let ended = jessie.send(forfeit()).skip_to("ended");
    expect_exactly(&mut watchers[0], &[ended]);
}

#[test]
fn the_last_one_at_a_finished_match_may_watch_it_again() {
    let server = TestServer::start();
    let [mut ash, misty] = finished(&server, join());
    misty.hang_up();
    for _ in 0..2 {
        ash.send(watch(1)).expect(json!({"type": "watching"}));
        ash.expect(json!({"type": "ended", "seq": 1}));
    }
    ash.expect_nothing();
}

#[test]
fn a_refused_watch_gets_the_first_error_that_fits_and_changes_nothing() {
    let server = TestServer::start();
    let [mut ash, _misty] = choosing(&server, join());
    let mut stranger = server.connect();
    assert!(stranger.refused(json!({"type": "watch"}), "bad_message").contains("`match`"));
    stranger.refused(json!({"type": "watch", "match": "1"}), "bad_message");
    stranger.refused(watch(99), "hello_first");
    let mut gary = server.waiting("Gary", join());
    for id in [1, 99] {
        ash.refused(watch(id), "out_of_place");
        gary.refused(watch(id), "out_of_place");
    }
    let mut brock = server.watcher("Brock", 1);
    for id in [2, 0, -1, i64::MAX] {
        brock.refused(watch(id), "no_such_match");
    }
    ash.send(forfeit());
    brock.expect(json!({"type": "ended"}));
}

#[test]
fn a_match_that_is_no_longer_kept_cannot_be_watched() {
    let server = TestServer::with(|config| config.keep_matches = Some(1));
    for _ in 0..2 {
        for peer in finished(&server, join()) {
            peer.hang_up();
        }
    }
    server.watcher("Brock", 2).expect(json!({"type": "ended"}));
    server.player("Gary").refused(watch(1), "no_such_match");
}

#[test]
fn a_player_who_watches_has_declined_the_rematch() {
    let server = TestServer::start();
    let [mut ash, mut misty] = finished(&server, join());
    ash.send(json!({"type": "rematch"}));
    misty.expect(json!({"type": "rematch_offered"}));
    misty.refused(watch(99), "no_such_match");
    ash.expect_nothing();
    misty.send(watch(1)).expect(json!({"type": "watching"}));
    ash.expect_error("opponent_left");
    ash.refused(json!({"type": "rematch"}), "opponent_left");
}

#[test]
fn watchers_neither_prevent_a_rematch_nor_follow_it() {
    let server = TestServer::start();
    let mut players = finished(&server, join());
    server.watcher("Gary", 1).hang_up();
    let mut brock = server.watcher("Brock", 1);
    brock.skip_to("ended");
    for peer in &mut players {
        peer.send(json!({"type": "rematch"}));
    }
    assert_eq!(players[0].skip_to("matched")["match"], 2);
    players[0].send(forfeit()).skip_to("ended");
    brock.expect_nothing();
}

#[test]
fn watchers_who_never_read_are_dropped_while_the_players_go_on() {
    let server = TestServer::rolling(&[MISS]);
    let mut players = fighting(&server, join());
    let mut names = vec!["Snorlax", "Slowpoke", "Slaking"];
    let _asleep: Vec<_> = names.iter().map(|name| server.watcher(name, 1)).collect();
    for turn in 0..998 {
        players[turn % 2].send(attack());
        players[(turn + 1) % 2].skip_to("request");
    }
    // Even so long a battle is too small to fill their backlogs, so chat does the rest.
    let chatter = format!("{}\n", chat(&"🔥".repeat(280))).repeat(39);
    for _ in 0..10_000 {
        let mut passer_by = server.watcher("Meowth", 1);
        passer_by.send_raw(&chatter);
        passer_by.hang_up();
        players[0].send_raw(&chatter).unread();
        players[1].unread();
        // A watcher's name is free once it has been dropped.
        names.retain(|name| server.connect().send(hello(name)).receive()["type"] != "welcome");
        if names.is_empty() {
            break;
        }
    }
    assert!(names.is_empty(), "still connected: {names:?}");
    players[0].send(attack());
    players[1].expect(json!({"type": "attacked", "seq": 1999}));
}
