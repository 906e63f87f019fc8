//! `--backup`.

use std::fs;
use std::thread;

use serde_json::json;

use crate::support::battle::*;
use crate::support::{Folder, Host};

#[test]
fn a_backup_of_a_busy_server_is_the_same_server_with_its_matches_and_ranking() {
    let (folder, restored) = (Folder::new(), Folder::new());
    let server = folder.serve();
    let _finished = beat(&server, "Red", "Blue");
    let [mut ash, _misty] = fighting(&server, join());
    let id = ash.send(json!({"type": "about"})).receive()["id"].take();
    let (file, from) = (restored.database(), folder.path().to_owned());
    let backup = thread::spawn(move || {
        crate::support::Program::run(&["--data", &from, "--backup", file.to_str().unwrap()])
    });
    for room in 0.. {
        play_out(&server, &room.to_string());
        if backup.is_finished() {
            break;
        }
    }
    assert_eq!(backup.join().unwrap().code, Some(0));
    assert_eq!(fs::read_dir(restored.path()).unwrap().count(), 1);

    let again = restored.serve();
    let mut ash = again.resume(&ash.pass());
    assert_eq!(ash.skip_to("request")["id"], 2);
    assert_eq!(ash.send(json!({"type": "about"})).skip_to("about")["id"], id);
    assert!(ash.ranking().as_array().unwrap().contains(&json!(["Red", 1, 1, 1])));
}

#[test]
fn a_backup_that_cannot_be_made_says_why_and_overwrites_nothing() {
    let folder = Folder::new();
    let in_folder = |name| format!("{}/{name}", folder.path());
    assert!(folder.run(&["--backup", &in_folder("copy.db")]).complaint().contains("no database"));
    folder.serve().kill();
    let before = fs::read(folder.database()).unwrap();
    assert!(folder.run(&["--backup", &in_folder("batalha.db")]).complaint().contains("exists already"));
    assert!(fs::read(folder.database()).unwrap() == before);
    assert!(folder.run(&["--backup", &in_folder("nowhere/copy.db")]).complaint().contains("nowhere/copy.db"));
}

#[test]
fn a_backup_touches_no_file_beside_it() {
    let (folder, elsewhere) = (Folder::new(), Folder::new());
    folder.serve().kill();
    let [copy, other] = ["copy.db", "copy.db.partial"].map(|name| format!("{}/{name}", elsewhere.path()));
    fs::write(&other, "precious").unwrap();
    assert_eq!(folder.run(&["--backup", &copy]).code, Some(0));
    assert_eq!(fs::read_to_string(other).unwrap(), "precious");
}
