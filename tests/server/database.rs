//! Where the data goes, and the folders and files that a server will not use.

use std::fs;

use batalha_server::host::records::Archive;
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
fn the_data_goes_in_the_users_folder_unless_it_is_in_memory() {
    let server = Program::at_home();
    server.player("Ash").register();
    let data = server.home.path().join(if cfg!(windows) { "" } else { ".local/share" });
    assert!(data.join("batalha/server/batalha.db").exists());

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

#[test]
fn a_log_with_no_database_beside_it_is_refused_and_left_untouched() {
    let folder = Folder::new();
    let server = folder.serve();
    let _players = fighting(&server, join());
    server.kill();
    let log = folder.database().with_extension("db-wal");
    let before = fs::read(&log).unwrap();
    fs::write(folder.database(), "").unwrap();
    for database_exists in [true, false] {
        for flags in [&[][..], &["--release", "Ash"], &["--backup", "copy.db"]] {
            assert!(folder.run(flags).complaint().contains("its log"));
        }
        assert!(fs::read(&log).unwrap() == before, "the log changed");
        assert_eq!(folder.database().exists(), database_exists);
        let _ = fs::remove_file(folder.database());
    }
}

#[test]
#[cfg(unix)]
fn a_database_or_log_that_is_read_only_is_refused_at_the_start() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::os::unix::process::CommandExt;
    for read_only in ["batalha.db", "batalha.db-wal"] {
        let folder = Folder::new();
        folder.serve().kill();
        // Root may write anything, so then the program is copied to where another user can run it.
        let program = folder.database().with_file_name("program");
        assert!(
            std::process::Command::new("cp")
                .arg(crate::support::PROGRAM)
                .arg(&program)
                .status()
                .unwrap()
                .success()
        );
        let mut command = std::process::Command::new(&program);
        if program.metadata().unwrap().uid() == 0 {
            command.uid(65534);
        }
        fs::set_permissions(folder.path(), PermissionsExt::from_mode(0o777)).unwrap();
        for file in fs::read_dir(folder.path()).unwrap().map(Result::unwrap) {
            let mode = if file.file_name() == read_only { 0o444 } else { 0o777 };
            fs::set_permissions(file.path(), PermissionsExt::from_mode(mode)).unwrap();
        }
        let started = Program::spawn(command, &["--data", folder.path()]);
        assert_eq!(started.first_line, "", "it listens with a read-only {read_only}");
        assert!(started.wait().complaint().contains(&format!("{read_only} is read-only")));
    }
}

#[test]
fn reading_a_ranking_from_outside_changes_neither_the_database_nor_its_log() {
    let folder = Folder::new();
    let server = folder.serve();
    let _players = beat(&server, "Ash", "Misty");
    server.kill();
    let files = || {
        [folder.database(), folder.database().with_extension("db-wal")].map(|file| fs::read(file).unwrap())
    };
    let before = files();
    let rows = Archive::open_existing(folder.path().as_ref()).unwrap().ranking(Default::default(), None);
    assert_eq!(rows[0].name.as_str(), "Ash");
    assert!(files() == before);

    let empty = Folder::new();
    fs::write(empty.database(), "").unwrap();
    assert!(Archive::open(empty.path().as_ref()).unwrap().is_none());
    assert_eq!(fs::read(empty.database()).unwrap(), b"");
}
