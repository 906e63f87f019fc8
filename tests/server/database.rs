//! Where the data goes, and the folders and files that a server will not use.

use std::fs;

use rusqlite::Connection;
use serde_json::json;

use crate::support::battle::*;
use crate::support::{Folder, Host, Program};

/// A folder whose one file holds a battle in progress, after `sql` has been run on it.
fn edited(sql: &str) -> Folder {
    let folder = Folder::new();
    let server = folder.serve();
    let _players = fighting(&server, join());
    server.kill();
    // Closing this connection folds the write-ahead log into the file.
    Connection::open(folder.database()).unwrap().execute_batch(sql).unwrap();
    folder
}

#[track_caller]
fn assert_reported_and_untouched(folder: &Folder, cause: &str) {
    let before = fs::read(folder.database()).unwrap();
    let exit = folder.run(&[]);
    for part in [folder.database().to_str().unwrap(), cause, "untouched", "--data"] {
        assert!(exit.complaint().contains(part), "{}", exit.stderr);
    }
    assert!(fs::read(folder.database()).unwrap() == before, "the file changed");
}

#[test]
#[cfg(unix)]
fn the_data_goes_in_the_users_folder_unless_it_is_in_memory() {
    let server = Program::at_home();
    server.player("Ash").register();
    assert!(server.home.path().join(".local/share/batalha/server/batalha.db").exists());

    let server = Program::start(&[]);
    server.player("Ash").register();
    assert_eq!(fs::read_dir(server.home.path()).unwrap().count(), 0);
}

#[test]
fn a_second_server_is_refused_and_told_of_the_flags() {
    let folder = Folder::new();
    let first = folder.serve();
    let [mut ash, _misty] = fighting(&first, join());
    let second = folder.run(&[]);
    for part in ["another server", folder.path(), "--data", "--in-memory"] {
        assert!(second.complaint().contains(part), "{}", second.stderr);
    }
    ash.send(attack()).expect(json!({"type": "attacked", "seq": 3}));
}

#[test]
fn a_file_in_the_folders_place_is_reported() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let path = file.path().to_str().unwrap();
    assert!(Program::run(&["--data", path]).complaint().contains(path));
}

#[test]
fn a_file_that_is_no_database_is_left_untouched() {
    let folder = Folder::new();
    fs::write(folder.database(), "Dear diary,\n".repeat(100)).unwrap();
    assert_reported_and_untouched(&folder, "damaged");
}

#[test]
fn a_database_cut_short_or_overwritten_is_left_untouched() {
    let folder = edited("PRAGMA wal_checkpoint");
    let whole = fs::read(folder.database()).unwrap();
    let half = &whole[..whole.len() / 2];
    for damaged in [half.to_vec(), [half, &vec![0xFF; half.len()]].concat()] {
        fs::write(folder.database(), damaged).unwrap();
        assert_reported_and_untouched(&folder, "damaged");
    }
}

#[test]
fn a_stored_match_that_makes_no_sense_is_left_untouched() {
    let wrong_number = r#"UPDATE steps SET lines = replace(lines, '"seq":2', '"seq":9')"#;
    assert_reported_and_untouched(&edited(wrong_number), "match 1 breaks the rules");
    assert_reported_and_untouched(&edited("UPDATE live SET setup = '{'"), "damaged");
}

#[test]
fn another_programs_database_is_left_untouched() {
    let folder = Folder::new();
    Connection::open(folder.database()).unwrap().execute_batch("CREATE TABLE recipes (name)").unwrap();
    assert_reported_and_untouched(&folder, "not a Batalha database");
}

#[test]
fn a_later_versions_database_is_left_untouched() {
    assert_reported_and_untouched(&edited("PRAGMA user_version = 1000"), "later version");
}

#[test]
fn a_refused_databases_write_ahead_log_is_left_untouched_too() {
    let folder = Folder::new();
    folder.serve().kill();
    let later = Connection::open(folder.database()).unwrap();
    later.set_db_config(rusqlite::config::DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true).unwrap();
    later.execute_batch("PRAGMA user_version = 1000").unwrap();
    drop(later);
    let log = folder.database().with_extension("db-wal");
    let before = fs::read(&log).unwrap();
    assert_reported_and_untouched(&folder, "later version");
    assert!(fs::read(&log).unwrap() == before, "the log changed");
}
