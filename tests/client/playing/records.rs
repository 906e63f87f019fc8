//! Rankings and registered names.

use tempfile::TempDir;

use crate::support::{Client, IN_ORDER, ash_and_misty, run, server};

#[test]
fn a_servers_ranking_is_a_table() {
    let (_server, address) = server(&[]);
    let (mut ash, mut misty) = ash_and_misty(&address, "");
    misty.types(IN_ORDER);
    ash.types(IN_ORDER).sees("Escolha: ").types("desistir\n").sees("Vencedor");
    run(&format!("ranking {address} --lang en --name Ash"), "").shows(&[
        "  #  Name   Points     Wins   Played\n  1  Misty       1        1        1\n  2  Ash         0        0        1\n",
    ]);
}

#[test]
fn a_key_is_saved_and_can_be_carried_to_another_machine() {
    let (here, there, (_server, address)) = (TempDir::new().unwrap(), TempDir::new().unwrap(), server(&[]));
    let batalha = |home: &TempDir, command: &str, flags: &str| {
        Client::start_in(home.path(), &format!("{command} {address} --name Ana {flags}")).finish()
    };
    let registered = batalha(&here, "register", "");
    let key =
        registered.shows(&["agora é seu"]).output.split_once("--key ").unwrap().1.lines().next().unwrap();
    batalha(&here, "register", "").fails_with(&["já está registrado"]);
    batalha(&there, "join", "").fails_with(&["--key"]);
    batalha(&there, "join", "--key wrong").fails_with(&["--key"]);
    batalha(&there, "ranking", &format!("--key {key}")).shows(&["Ninguém"]);
    batalha(&there, "ranking", "").shows(&["Ninguém"]);
}
