//! Who is ranked, in what order, and for which matches.

use serde_json::json;

use crate::support::battle::*;
use crate::support::{Folder, Host, Peer, TestServer};

fn record_win(server: &impl Host, winner: &str, loser: &str) {
    for peer in beat(server, winner, loser) {
        peer.hang_up();
    }
}

#[test]
fn the_order_is_by_points_then_fewer_played_then_name() {
    let server = TestServer::start();
    for (winner, loser) in
        [("Zoe", "Ash"), ("Zoe", "Gary"), ("Ash", "Gary"), ("Misty", "Gary"), ("brock", "Tracey")]
    {
        record_win(&server, winner, loser);
    }
    assert_eq!(
        server.player("Oak").ranking(),
        json!([
            ["Zoe", 2, 2, 2],
            ["brock", 1, 1, 1],
            ["Misty", 1, 1, 1],
            ["Ash", 2, 1, 1],
            ["Tracey", 1, 0, 0],
            ["Gary", 3, 0, 0]
        ])
    );
}

#[test]
fn names_that_differ_in_case_share_a_record() {
    let server = TestServer::start();
    record_win(&server, "Ash", "Misty");
    record_win(&server, "ASH", "Misty");
    assert_eq!(server.player("Oak").ranking(), json!([["ASH", 2, 2, 2], ["Misty", 2, 0, 0]]));
}

#[test]
fn it_has_the_best_hundred_and_then_the_asker() {
    let server = TestServer::start();
    for number in 1..=51 {
        record_win(&server, &format!("Winner {number:02}"), &format!("Loser {number:02}"));
    }
    let ranking_for = |name| server.player(name).ranking().as_array().unwrap().clone();
    let best = ranking_for("Oak");
    assert_eq!(
        (best.len(), &best[0], &best[99]),
        (100, &json!(["Winner 01", 1, 1, 1]), &json!(["Loser 49", 1, 0, 0]))
    );
    assert_eq!(ranking_for("Loser 49"), best);
    assert_eq!(ranking_for("LOSER 51"), [best, vec![json!(["Loser 51", 1, 0, 0])]].concat());
}

#[test]
fn a_match_that_both_abandon_counts_for_nobody() {
    let folder = Folder::new();
    let server = folder.serve();
    let [mut ash, _misty] = fighting(&server, join());
    ash.send(attack()).skip_to("attacked");
    server.kill();
    let server = folder.serve_with(&["--grace-seconds", "0"]);
    let mut ash = server.resume(&ash.pass());
    let ended = ash.skip_to("ended");
    assert_eq!((&ended["winners"], &ended["reason"]), (&json!([]), &json!("abandoned")));
    assert_eq!(ash.ranking(), json!([]));
}

#[test]
fn a_draw_is_played_and_gives_no_point() {
    let server = TestServer::rolling(&[MISS]);
    play_out(&server, "gym");
    assert_eq!(server.player("Oak").ranking(), json!([["Ash gym", 1, 0, 0], ["Misty gym", 1, 0, 0]]));
}

#[test]
fn a_result_counts_once_however_often_it_is_sent_or_the_server_dies() {
    let folder = Folder::new();
    let passes = beat(&folder.serve(), "Ash", "Misty").each_ref().map(Peer::pass);
    for _ in 0..2 {
        let server = folder.serve();
        for pass in &passes {
            let mut peer = server.resume(pass);
            peer.skip_to("ended");
            peer.refused(forfeit(), "out_of_place");
            assert_eq!(peer.ranking(), json!([["Ash", 1, 1, 1], ["Misty", 1, 0, 0]]));
        }
    }
}
