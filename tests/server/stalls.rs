//! What goes on around a server, and must not stop its matches.

use rusqlite::Connection;
#[cfg(unix)]
use serde_json::json;

use crate::support::battle::*;
use crate::support::{Folder, Host, Program};

/// Makes the server log far more than a pipe and its own queue hold.
fn flood_the_log(server: &Program) {
    let mut noisy = server.player("Noisy");
    for _ in 0..100 {
        noisy.send_raw("?\n".repeat(80));
        assert_eq!(noisy.unread().len(), 80);
    }
}

#[test]
fn a_log_that_nobody_reads_holds_no_match_up_and_then_says_how_much_it_dropped() {
    let mut server = Program::with_log_unread(&["--in-memory"]);
    flood_the_log(&server);
    assert_eq!(play_out(&server, "gym").last().unwrap()["reason"], "knockout");
    server.read_log();
    server.logs_until("lines of this log have been dropped");
}

#[test]
#[cfg(unix)]
fn a_signal_stops_a_server_whose_log_nobody_reads() {
    let server = Program::with_log_unread(&["--in-memory"]);
    flood_the_log(&server);
    let mut ash = server.player("Ash");
    server.signal("TERM");
    ash.expect_error("shutting_down");
    drop(ash);
    assert_eq!(server.wait().code, Some(0));
}

#[test]
#[cfg(unix)]
fn the_time_that_a_server_is_suspended_costs_no_player_their_turn() {
    let server = Program::start(&["--turn-seconds", "2"]);
    let [mut ash, _misty] = fighting(&server, join());
    server.signal("STOP");
    // A clock that was started later runs out on another server, so Ash's would have too.
    let timer = Program::start(&["--turn-seconds", "3"]);
    assert_eq!(choosing(&timer, join())[0].skip_to("ended")["reason"], "timeout");
    server.signal("CONT");
    ash.send(json!({"type": "ping"})).expect(json!({"type": "pong"}));
    ash.send(attack()).expect(json!({"type": "attacked"}));
}

fn lock(folder: &Folder) -> Connection {
    let browser = Connection::open(folder.database()).unwrap();
    browser.execute_batch("BEGIN IMMEDIATE").unwrap();
    browser
}

#[test]
fn a_database_that_another_program_has_locked_is_waited_for_and_named() {
    let folder = Folder::new();
    let mut server = folder.serve();
    let [mut ash, mut misty] = fighting(&server, join());
    let browser = lock(&folder);
    ash.send(attack());
    server.logs_until("another program has locked the database");
    drop(browser);
    misty.skip_to("request");
    server.logs_until("free again");
}

#[test]
#[cfg(unix)]
fn a_signal_stops_a_server_that_waits_for_its_database_and_nothing_unstored_is_told() {
    let folder = Folder::new();
    let mut server = folder.serve();
    let [mut ash, misty] = fighting(&server, join());
    let browser = lock(&folder);
    ash.send(attack());
    server.logs_until("another program has locked the database");
    server.signal("TERM");
    ash.expect_error("shutting_down");
    let pass = ash.pass();
    drop((ash, misty));
    assert_eq!(server.wait().code, Some(0));

    // A start does not wait for it either.
    let server = folder.serve();
    drop(browser);
    let mut ash = server.resume(&pass);
    assert_eq!(ash.skip_to("request")["id"], 2);
    ash.send(attack()).expect(json!({"type": "presence"}));
    ash.expect(json!({"type": "attacked", "seq": 3}));
}
