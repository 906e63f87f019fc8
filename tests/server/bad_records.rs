//! One record that makes no sense costs only itself.

use rusqlite::Connection;
use serde_json::{Value, json};

use crate::support::battle::*;
use crate::support::{Folder, Host};

/// A folder with a finished match 1 of Red's, who is registered, and two in progress. Gives the passes of the first
/// seats of those two.
fn two_battles() -> (Folder, [Value; 2]) {
    let folder = Folder::new();
    let server = folder.serve();
    let [mut red, _blue] = beat(&server, "Red", "Blue");
    red.register();
    let [ash, _misty] = fighting(&server, join());
    let [mut brock, _erika] = server.matched(["Brock", "Erika"], join());
    brock.send(order(SQUIRTLE_FIRST)).unread();
    server.kill();
    (folder, [ash.pass(), brock.pass()])
}

fn edit(folder: &Folder, sql: &str) {
    Connection::open(folder.database()).unwrap().execute_batch(sql).unwrap();
}

#[test]
fn a_match_that_no_longer_replays_is_set_aside_and_named_and_the_others_go_on() {
    for damage in [
        r#"UPDATE steps SET lines = replace(lines, '"seq":2', '"seq":9')"#,
        "UPDATE steps SET lines = substr(lines, 1, length(lines) - 9) WHERE lines LIKE '%started%'",
        "UPDATE steps SET lines = CAST(lines AS BLOB) || x'ff0a', id = id; \
         UPDATE steps SET lines = replace(lines, 'Squirtle', 'Mew')",
        "UPDATE live SET setup = '{' WHERE id = 2",
        "UPDATE live SET setup = replace(setup, ',\"Misty\"', '') WHERE id = 2",
        "UPDATE live SET roster = 77 WHERE id = 2",
    ] {
        let (folder, [ash, brock]) = two_battles();
        edit(&folder, damage);
        let mut server = folder.serve();
        server.logs_until("match 2 is set aside");
        server.connect().refused(ash, "bad_token");
        assert_eq!(server.resume(&brock).send(forfeit()).skip_to("ended")["winners"], json!([2]), "{damage}");
        assert_eq!(fight(server.matched(["Ash", "Misty"], join())).last().unwrap()["reason"], "knockout");
    }
}

#[test]
fn a_match_that_was_set_aside_goes_on_once_it_is_mended() {
    let (folder, [ash, _]) = two_battles();
    edit(&folder, r#"UPDATE steps SET lines = replace(lines, '"seq":2', '"seq":9')"#);
    play_out(&folder.serve(), "meanwhile");
    edit(&folder, r#"UPDATE steps SET lines = replace(lines, '"seq":9', '"seq":2')"#);
    assert_eq!(folder.serve().resume(&ash).skip_to("request")["id"], 2);
}

#[test]
fn a_bad_standing_key_seat_or_finished_match_stops_nothing_and_opens_no_name() {
    let (folder, [ash, _]) = two_battles();
    edit(
        &folder,
        "UPDATE standings SET wins = 'many' WHERE name = 'blue'; UPDATE keys SET key = 7; \
         UPDATE finished SET seating = 7; UPDATE seats SET seat = 'x' WHERE match = 3; \
         INSERT INTO steps VALUES (500, 'nonsense')",
    );
    let server = folder.serve();
    let mut blue = server.player("Blue");
    assert_eq!(blue.ranking(), json!([["Red", 1, 1, 1]]));
    blue.refused(watch(1), "no_such_match");
    server.connect().refused(hello("Red"), "bad_key");
    server.resume(&ash).send(attack()).skip_to("attacked");
}
