//! Bringing an older database up to date. `formats.rs` shows that what it held is all there afterwards.

use std::fs;
use std::path::Path;

use rusqlite::Connection;
use serde_json::{Value, json};

use crate::support::{Folder, Host};

const FORMAT_1: &[u8] = include_bytes!("../fixtures/database-1/batalha.db");
const COPY: &str = "batalha-format-1.db";

fn old_folder() -> Folder {
    let folder = Folder::new();
    fs::write(folder.database(), FORMAT_1).unwrap();
    folder
}

fn number(database: &Path, query: &str) -> i64 {
    Connection::open(database).unwrap().query_row(query, [], |row| row.get(0)).unwrap()
}

fn copies(folder: &Folder) -> Vec<String> {
    let names =
        fs::read_dir(folder.path()).unwrap().map(|file| file.unwrap().file_name().into_string().unwrap());
    let mut copies: Vec<_> = names.filter(|name| name.contains("format")).collect();
    copies.sort();
    copies
}

#[test]
fn a_copy_is_set_aside_once_and_every_token_is_carried_over() {
    let folder = old_folder();
    let tokens = number(&folder.database(), "SELECT count(*) FROM tickets");
    for _ in 0..2 {
        folder.serve().player("Oak");
    }
    assert_eq!(copies(&folder), [COPY]);
    let copy = folder.database().with_file_name(COPY);
    assert_eq!(number(&copy, "PRAGMA user_version"), 1);
    assert_eq!(number(&copy, "SELECT count(*) FROM tickets"), tokens);
    assert_eq!(
        number(&folder.database(), "SELECT count(*) FROM identities JOIN seats USING (token)"),
        tokens
    );
}

#[test]
fn the_copy_can_be_put_back_and_an_earlier_copy_is_not_overwritten() {
    let folder = old_folder();
    folder.serve().kill();
    let restored = Folder::new();
    fs::copy(folder.database().with_file_name(COPY), restored.database()).unwrap();
    fs::write(restored.database().with_file_name(COPY), "earlier").unwrap();
    assert_eq!(restored.serve().player("Oak").ranking()[0][0], "Red");
    assert_eq!(copies(&restored), ["batalha-format-1-2.db", COPY]);
    assert_eq!(fs::read(restored.database().with_file_name(COPY)).unwrap(), b"earlier");
}

#[test]
fn a_new_database_needs_no_copy() {
    let folder = Folder::new();
    folder.serve().player("Oak");
    assert_eq!(copies(&folder), [""; 0]);
}

#[test]
fn a_migration_that_fails_halfway_changes_nothing() {
    let folder = old_folder();
    Connection::open(folder.database()).unwrap().execute_batch("CREATE TABLE seats (x)").unwrap();
    assert!(folder.run(&[]).complaint().contains("table seats already exists"));
    assert_eq!(number(&folder.database(), "PRAGMA user_version"), 1);
    assert_eq!(number(&folder.database(), "SELECT count(*) FROM sqlite_schema WHERE name = 'identities'"), 0);
    assert_eq!(copies(&folder), [""; 0]);
}

#[test]
fn only_a_server_that_holds_the_folder_migrates_it() {
    let folder = old_folder();
    let lock = fs::File::create(folder.database().with_file_name("batalha.lock")).unwrap();
    lock.lock().unwrap();
    assert!(folder.run(&[]).complaint().contains("another server"));
    assert_eq!(folder.run(&["--release", "Red"]).code, Some(0));
    assert_eq!(number(&folder.database(), "PRAGMA user_version"), 1);
}

#[test]
fn a_start_that_is_refused_for_its_port_does_not_migrate() {
    let (folder, taken) = (old_folder(), std::net::TcpListener::bind("127.0.0.1:0").unwrap());
    let port = taken.local_addr().unwrap().port().to_string();
    assert!(folder.run(&["--port", &port]).complaint().contains("cannot listen"));
    assert_eq!(number(&folder.database(), "PRAGMA user_version"), 1);
}

#[test]
fn an_upgrade_that_fails_at_its_last_step_leaves_the_first_format() {
    let folder = old_folder();
    Connection::open(folder.database()).unwrap().execute_batch("CREATE TABLE former_names (x)").unwrap();
    assert!(folder.run(&[]).complaint().contains("former_names already exists"));
    assert_eq!(number(&folder.database(), "PRAGMA user_version"), 1);
    assert_eq!(copies(&folder), [""; 0]);
}

#[test]
fn two_records_that_differ_in_an_apostrophe_both_survive_with_their_keys_and_matches() {
    let known: Value = serde_json::from_str(include_str!("../fixtures/database-1/known.json")).unwrap();
    let folder = old_folder();
    let database = Connection::open(folder.database()).unwrap();
    let names = [
        ("Red", "Sant’Ana"),
        ("Blue", "Sant'Ana"),
        ("Misty", "D’Ávila"),
        ("Ash", "D'Ávila"),
        ("Gil", "O’Hara"),
    ];
    for (old, new) in names {
        for table in ["keys", "tickets", "standings"] {
            let folded = [new.to_lowercase(), old.to_lowercase()];
            database.execute(&format!("UPDATE {table} SET name = ? WHERE name = ?"), folded).unwrap();
        }
        for (table, column) in [("standings", "shown"), ("finished", "seating"), ("live", "setup")] {
            database
                .execute(&format!("UPDATE {table} SET {column} = replace({column}, ?, ?)"), [old, new])
                .unwrap();
        }
    }
    drop(database);

    let server = folder.serve();
    let mut red = server.connect();
    red.send(json!({"type": "hello", "name": "Sant’Ana", "key": known["key"]}))
        .expect(json!({"name": "Sant’Ana 2"}));
    assert_eq!(red.ranking(), json!([["Sant’Ana 2", 1, 1, 1], ["Sant'Ana", 1, 0, 0]]));
    for (name, players) in [("sant'ana 2", ["Sant’Ana 2", "Sant'Ana"]), ("O'Hara", ["Eva", "O’Hara"])] {
        let history = red.send(json!({"type": "history", "name": name})).receive();
        assert_eq!(history["rows"][0]["players"], json!(players));
    }
    let mut misty = server.connect();
    misty.send(json!({"type": "hello", "name": "D’Ávila", "token": known["Misty"]["token"]}));
    assert_eq!(misty.skip_to("matched")["players"], json!(["D'Ávila", "D’Ávila 2"]));
}
