//! Who is paired with whom: public tables, room codes and `leave`.

use serde_json::{Value, json};

use crate::support::battle::*;
use crate::support::{Host, TestServer};

fn join_with(options: Value) -> Value {
    json!({"type": "join", "options": options})
}

fn join_room(code: &str) -> Value {
    json!({"type": "join", "room": code})
}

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
fn a_guest_with_no_options_takes_the_table_that_has_waited_longest() {
    let server = TestServer::start();
    let _ash = server.waiting("Ash", join_with(json!({"roster": "full"})));
    let _brock = server.waiting("Brock", join_with(json!({"max_switches": 2})));
    let with_ash = json!({"match": 1, "players": ["Ash", "Misty"], "options": {"roster": "full"}});
    server.player("Misty").send(join()).expect(with_ash);
    let with_brock = json!({"match": 2, "players": ["Brock", "Gary"], "options": {"max_switches": 2}});
    server.player("Gary").send(join_with(json!({}))).expect(with_brock);
}

#[test]
fn a_guest_with_options_takes_only_a_table_with_the_same() {
    let server = TestServer::start();
    let mut ash = server.waiting("Ash", join_with(json!({"roster": "full"})));
    let _brock = server.waiting("Brock", join_with(json!({"first": "seat1"})));
    // Spelt differently from Brock's, but the same once the defaults are filled in.
    let same_options = join_with(json!({"roster": "classic"}));
    server
        .player("Misty")
        .send(same_options)
        .expect(json!({"type": "matched", "players": ["Brock", "Misty"]}));
    ash.expect_nothing();
}

#[test]
fn nobody_is_paired_with_a_player_who_has_gone() {
    let server = TestServer::start();
    for table in [join(), join_room("gym")] {
        server.waiting("Ghost", table.clone()).hang_up();
        let mut ash = server.player("Ash");
        ash.send(table).expect(json!({"type": "waiting", "players": ["Ash"]}));
        ash.hang_up();
    }
}

#[test]
fn leave_stops_the_wait_and_has_no_reply() {
    let server = TestServer::start();
    let mut ash = server.waiting("Ash", join());
    ash.send(json!({"type": "leave"})).expect_nothing();
    ash.send(json!({"type": "leave"})).expect_nothing();
    let _misty = server.waiting("Misty", join());
    ash.send(join()).expect(json!({"type": "matched", "seat": 2, "players": ["Misty", "Ash"]}));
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
fn a_room_admits_only_those_who_give_its_code() {
    let server = TestServer::start();
    let _ash = server.waiting("Ash", join_room("Gin\u{E1}sio"));
    let _others = [server.waiting("Brock", join()), server.waiting("Gary", join_room("ginasio"))];
    let same_code = join_room(" GINA\u{301}SIO ");
    server.player("Misty").send(same_code).expect(json!({"type": "matched", "players": ["Ash", "Misty"]}));
}

#[test]
fn a_room_plays_under_its_openers_options() {
    let server = TestServer::start();
    let _ash = server.waiting("Ash", json!({"type": "join", "room": "gym", "options": {"max_switches": 3}}));
    server
        .player("Misty")
        .send(json!({"type": "join", "room": "gym", "options": {"roster": "full"}}))
        .expect(json!({"type": "matched", "options": {"roster": "classic", "max_switches": 3}}));
}

#[test]
fn a_code_is_taken_until_its_match_ends() {
    let server = TestServer::start();
    let [mut ash, _misty] = choosing(&server, join_room("gym"));
    let mut brock = server.player("Brock");
    brock.refused(join_room("gym"), "room_full");
    brock.refused(json!({"type": "join", "room": "gym", "options": {"roster": "huge"}}), "bad_option");
    ash.send(json!({"type": "forfeit"})).expect(json!({"type": "ended"}));
    brock.send(join_room("gym")).expect(json!({"type": "waiting", "players": ["Brock"]}));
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

#[test]
fn any_game_joins_a_room_whatever_was_opened_there() {
    let server = TestServer::start();
    let any_game = |room| json!({"type": "join", "room": room, "any_game": true});
    let _ana = server.waiting("Ana", json!({"type": "join", "game": "glori", "room": "board"}));
    server.player("Bia").send(any_game("board")).expect(json!({"type": "matched", "game": "glori"}));
    server.player("Caio").refused(any_game("board"), "room_full");
    server.player("Davi").send(any_game("new")).expect(json!({"type": "waiting", "game": "pokemon"}));
}
