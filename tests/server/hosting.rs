//! The host key and the password, as the real program takes them.

use std::fs;
use std::process::Command;

use serde_json::json;

use crate::support::battle::*;
use crate::support::{Folder, Host, PROGRAM, Peer, Program};

fn as_host(server: &impl Host, key: &str) -> Peer {
    let mut host = server.connect();
    host.send(json!({"type": "hello", "name": "Oak", "host_key": key})).expect(json!({"type": "welcome"}));
    host
}

#[test]
fn the_host_key_is_made_once_kept_private_and_never_logged() {
    let folder = Folder::new();
    folder.serve().kill();
    let file = folder.database().with_file_name("host.key");
    let key = fs::read_to_string(&file).unwrap().trim().to_owned();
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&file.metadata().unwrap()) & 0o777, 0o600);
    let mut server = folder.serve();
    server.connect().refused(json!({"type": "hello", "name": "", "host_key": key}), "bad_name");
    as_host(&server, &key).send(json!({"type": "announce", "text": "oi"})).skip_to("done");
    assert!(
        !server.logs_until("made an announcement").contains(&key[..8]) && !server.first_line.contains(&key)
    );
}

#[test]
fn both_secrets_may_come_from_the_environment_and_stay_out_of_the_log() {
    let mut command = Command::new(PROGRAM);
    command.env("BATALHA_PASSWORD", "pitanga").env("BATALHA_HOST_KEY", "giz");
    let mut server = Program::spawn(command, &["--in-memory"]);
    server.connect().refused(json!({"type": "hello", "name": "", "password": "pitanga"}), "bad_name");
    server.connect().refused(json!({"type": "hello", "name": "Ash"}), "bad_password");
    server
        .connect()
        .send(json!({"type": "hello", "name": "Ash", "password": "Pitanga"}))
        .expect(json!({"type": "welcome"}));
    as_host(&server, "giz");
    assert!(!server.logs_until("bad_password").contains("pitanga"));
}

#[test]
fn the_same_password_in_the_environment_does_not_bring_back_one_that_a_host_replaced() {
    let folder = Folder::new();
    let start = |in_environment: &str, flags: &[&str]| {
        let mut command = Command::new(PROGRAM);
        command.env("BATALHA_PASSWORD", in_environment);
        Program::spawn(command, &[&["--data", folder.path()], flags].concat())
    };
    let order = |server: Program, password: Option<&str>| {
        folder.host(&server).send(json!({"type": "set_password", "password": password})).skip_to("done");
    };
    let takes_only = |server: Program, right: &str| {
        for password in ["giz", "lousa", "apagador"] {
            // The token is refused only once the password has passed, and so the name stays free.
            let code = if password == right { "bad_token" } else { "bad_password" };
            let hello = json!({"type": "hello", "name": "Ana", "token": "none", "password": password});
            server.connect().refused(hello, code);
        }
    };
    order(start("giz", &["--password", "giz"]), Some("lousa"));
    takes_only(start("giz", &[]), "lousa");
    takes_only(start("giz", &["--password", "apagador"]), "apagador");
    takes_only(start("giz", &[]), "apagador");
    order(start("giz", &["--no-password"]), Some("lousa"));
    takes_only(start("giz", &[]), "lousa");
    takes_only(start("apagador", &[]), "apagador");
    order(start("apagador", &[]), None);
    takes_only(start("apagador", &[]), "apagador");
}

#[test]
fn an_analysis_is_answered_in_its_place_even_if_the_asker_has_stopped_sending() {
    let server = Program::start(&[]);
    let [mut ash, mut misty] = fighting(&server, join());
    ash.send(attack()).skip_to("attacked");
    misty.send(forfeit()).skip_to("ended");
    misty.send(json!({"type": "analyze", "match": 1})).send(json!({"type": "ping"})).stop_sending();
    misty.expect(json!({"type": "analysis", "match": 1}));
    misty.expect(json!({"type": "pong"}));
}
