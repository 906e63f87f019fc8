//! Servers that die in the middle of matches.

use std::sync::mpsc;
use std::thread;

use batalha_protocol::glori::Mode;
use serde_json::{Value, json};

use crate::support::glori::{pairs, singles};
use crate::support::track::{NAMES, new_race};
use crate::support::{Folder, Host, Program, TestServer, Veteran};

const BATTLES: usize = 12;

/// The events of two veterans' battle when nothing goes wrong.
fn undisturbed() -> Vec<Value> {
    let server = TestServer::start();
    let mut pair = Veteran::pair(&server, "gym");
    Veteran::play_both(&mut pair, &server);
    let [Veteran { events, .. }, _] = pair;
    assert_eq!(events.last().unwrap()["reason"], "knockout");
    events
}

/// Lets everyone play, and kills the server just after that many moves have been sent.
fn kill_after(moves: usize, server: Program, players: &mut [Veteran]) {
    // With no buffer, the battles cannot run far ahead of the count.
    let (moved, sent) = mpsc::sync_channel(0);
    thread::scope(|scope| {
        for player in players.iter_mut().filter(|player| !player.has_finished()) {
            let (peer, moved) = (server.connect().expecting_a_kill(), moved.clone());
            scope.spawn(move || player.play(peer, || moved.send(()).unwrap_or_default()));
        }
        drop(moved);
        sent.into_iter().take(moves).for_each(drop);
        server.kill();
    });
}

#[test]
fn kill_after_kill_loses_no_event_and_repeats_no_move_or_result() {
    let folder = Folder::new();
    let server = folder.serve();
    let mut players: Vec<_> =
        (0..BATTLES).flat_map(|room| Veteran::pair(&server, &format!("{room:02}"))).collect();
    server.kill();

    let mut kills = 0;
    while !players.iter().all(Veteran::has_finished) {
        // More moves than players, so each server gets somewhere; and a different number each time.
        kill_after(2 * BATTLES + 1 + kills * 7 % 20, folder.serve(), &mut players);
        kills += 1;
        assert!(kills < 1000, "the battles do not end");
    }
    assert!(kills >= 10, "only {kills} kills");

    let expected = undisturbed();
    let server = folder.serve();
    for player in &mut players {
        // The last kill must not have cost anyone the ending, either.
        assert_eq!(player.play(server.connect(), || ()).as_ref(), expected.last());
        assert_eq!(player.events, expected);
    }
    let ash_wins = expected.last().unwrap()["winners"] == json!([1]);
    let [winner, loser] = if ash_wins { ["Ash", "Misty"] } else { ["Misty", "Ash"] };
    let rows = |name, wins| (0..BATTLES).map(move |room| json!([format!("{name} {room:02}"), 1, wins, wins]));
    assert_eq!(server.player("Oak").ranking(), rows(winner, 1).chain(rows(loser, 0)).collect::<Value>());
}

#[test]
#[cfg(unix)]
fn a_failed_write_announces_nothing_stops_the_server_and_loses_nothing() {
    let folder = Folder::new();
    // 288 KiB a file: enough to start a battle, and not to finish it.
    let server = Program::under_ulimit("-f 576", &["--data", folder.path(), "--rolls", "50"]);
    let mut pair = Veteran::pair(&server, "gym");
    for last in Veteran::play_both(&mut pair, &server) {
        let last = last.unwrap();
        assert_eq!(last["code"], "shutting_down");
        assert!(last["message"].as_str().unwrap().contains("database failed"), "{last}");
    }
    let exit = server.wait();
    let reason = exit.stderr.lines().last().unwrap();
    assert_eq!(exit.code, Some(1), "{}", exit.stderr);
    assert!(reason.contains("the database failed: the disk refused a write"), "{reason}");
    assert!(pair[0].events.len() > 2, "the battle had not started");

    let server = folder.serve();
    Veteran::play_both(&mut pair, &server);
    let expected = undisturbed();
    assert_eq!([&pair[0].events, &pair[1].events], [&expected; 2]);
}

#[test]
fn four_players_finish_singles_and_pairs_through_kill_after_kill() {
    for (mode, join) in [(Mode::Singles, singles(4)), (Mode::Pairs, pairs())] {
        let folder = Folder::new();
        let mut players = folder.serve().matched(NAMES, join).map(Veteran::from);
        let mut kills = 0;
        while !players.iter().all(Veteran::has_finished) {
            kill_after(3 + kills % 4, folder.serve(), &mut players);
            kills += 1;
            assert!(kills < 1000, "the race does not end");
        }
        assert!(kills >= 2, "only {kills} kills");

        let server = folder.serve();
        let events = server.watcher("Oak", 1).unread();
        assert!(players.iter().all(|player| player.events == events));
        let mut follower = new_race(mode, 4);
        for event in &events {
            follower.follow(&serde_json::from_value(event.clone()).unwrap()).unwrap();
        }
        let [stats, ended] = events.last_chunk().unwrap();
        assert_eq!(ended["reason"], "finished");
        let ranking = server.player("Elm").ranking_of("glori");
        for (index, name) in NAMES.into_iter().enumerate() {
            let wins = u8::from(ended["winners"].as_array().unwrap().contains(&json!(index + 1)));
            assert!(
                ranking.as_array().unwrap().contains(&json!([name, 1, wins, stats["points"][index]])),
                "{ranking}"
            );
        }
    }
}
