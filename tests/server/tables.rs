//! The exact messages of a table, and the wording of its refusals. The suite has who is paired with whom.

use serde_json::json;

use crate::support::battle::*;
use crate::support::{Host, TestServer};

#[test]
fn seats_go_by_order_of_arrival() {
    let server = TestServer::start();
    let (mut misty, mut ash) = (server.player("Misty"), server.player("Ash"));
    let options = json!({"roster": "classic", "first": "seat1", "max_switches": null});
    assert_eq!(
        ash.send(join()).receive(),
        json!({"type": "waiting", "game": "pokemon", "options": options, "players": ["Ash"]})
    );
    misty.send(json!({"type": "join", "game": "pokemon"}));
    for (seat, peer) in [(1, &mut ash), (2, &mut misty)] {
        assert_eq!(
            peer.receive(),
            json!({"type": "matched", "match": 1, "game": "pokemon", "seat": seat,
                   "players": ["Ash", "Misty"], "options": options})
        );
    }
}

#[test]
fn a_waiting_or_playing_player_cannot_join_again() {
    let server = TestServer::start();
    let [mut ash, _misty] = choosing(&server, join());
    let mut brock = server.waiting("Brock", join());
    for peer in [&mut ash, &mut brock] {
        peer.refused(join(), "out_of_place");
        peer.refused(json!({"type": "join", "game": "chess"}), "out_of_place");
    }
    assert!(ash.refused(json!({"type": "leave"}), "out_of_place").contains("forfeit"));
}

#[test]
fn a_code_has_1_to_64_printable_characters() {
    let server = TestServer::start();
    let mut ash = server.player("Ash");
    for code in ["", "  ", "\u{1B}[2J", "a\u{202E}b", &"é".repeat(65)] {
        assert!(ash.refused(join_room(code), "bad_option").contains("`room`"));
    }
    ash.send(join_room(&"é".repeat(64))).expect(json!({"type": "waiting"}));
}
