//! Servers of later versions, which know games, events and fields that this client does not.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::thread;

use tempfile::TempDir;

use crate::support::{Client, run, run_with_file};

const REPLAY: &str = include_str!("../../fixtures/replay-1.jsonl");
const CHESS: &str = r#"{"type":"watching","match":2,"game":"chess","options":{},"players":["A","B"]}"#;

/// Lists a game of chess and the fixture's battle, and answers `watch` with `lines`.
fn server_that_shows(lines: String) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("{}#plain", listener.local_addr().unwrap());
    thread::spawn(move || {
        for mut socket in listener.incoming().flatten() {
            for line in BufReader::new(socket.try_clone().unwrap()).lines().map_while(Result::ok) {
                let reply = match line.split('"').nth(3).unwrap() {
                    "about" => {
                        r#"{"type":"about","id":"1","name":"Sala","version":"9","password":false,"fingerprint":""}"#
                    }
                    "ping" => r#"{"type":"pong"}"#,
                    "subscribe" => r#"{"type":"viewer","challenges":[],"rematch":null,"tournament":null}"#,
                    "hello" => r#"{"type":"welcome","protocol":1,"name":"V","token":"t"}"#,
                    "list" => concat!(
                        r#"{"type":"matches","open":[{"game":"chess","options":{},"players":["C"]}],"matches":["#,
                        r#"{"match":2,"game":"chess","players":["A","B"]},{"match":1,"game":"pokemon","players":["A","B"]}]}"#
                    ),
                    _ => lines.trim_end(),
                };
                let _ = writeln!(socket, "{reply}");
            }
        }
    });
    address
}

#[test]
fn a_replay_keeps_the_servers_lines_as_they_came_and_plays() {
    let mut lines: Vec<String> =
        REPLAY.lines().take(3).map(|line| line.replacen('{', r#"{"mood":"tense","#, 1)).collect();
    lines.push(r#"{"type":"weather","seq":3,"sky":"rain"}"#.into());
    lines.push(r#"{"type":"stats","seq":4,"turns":0,"criticals":0,"misses":0,"top_damage":[]}"#.into());
    lines.push(r#"{"type":"ended","seq":5,"winners":[2],"reason":"forfeit"}"#.into());
    let (sent, home) = (lines.join("\n") + "\n", TempDir::new().unwrap());
    let address = server_that_shows(sent.clone());
    Client::start_in(home.path(), &format!("watch {address} --save m.jsonl"))
        .exits()
        .shows(&["Vencedor: Misty"]);
    assert_eq!(std::fs::read_to_string(home.path().join("m.jsonl")).unwrap(), sent);
    Client::start_in(home.path(), "replay m.jsonl").exits().shows(&["Vencedor: Misty"]);
}

#[test]
fn an_unknown_game_is_named() {
    run(&format!("watch {} 2", server_that_shows(CHESS.into())), "")
        .fails_with(&["não conhece o jogo chess"]);
    run_with_file("m.jsonl", CHESS, "replay m.jsonl", "").fails_with(&["linha 1", "o jogo chess"]);
}
