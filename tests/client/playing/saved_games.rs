//! What is offered to a person at a terminal who comes back.

use std::os::unix::fs::PermissionsExt;

use tempfile::TempDir;

use crate::support::{Client, IN_ORDER, server};
use crate::terminal::Terminal;

/// A home folder in which Ana left a game against the computer after one switch.
fn interrupted() -> TempDir {
    let home = TempDir::new().unwrap();
    Client::start_in(home.path(), "solo --name Ana --seed 1")
        .types(format!("{IN_ORDER}2\n4\n"))
        .finish()
        .shows(&["Psyduck"]);
    home
}

#[test]
fn a_saved_seat_is_offered_by_name_and_kept_private() {
    let (home, (_server, address)) = (TempDir::new().unwrap(), server(&[]));
    let mut ana = Client::start_in(home.path(), &format!("join {address} --name Ana"));
    let mut bia = Client::start_in(home.path(), &format!("join {address} --name Bia"));
    ana.sees("posição 1");
    bia.sees("posição 1");
    drop(ana);
    for file in home.path().join("batalha/seats").read_dir().unwrap() {
        assert_eq!(file.unwrap().metadata().unwrap().permissions().mode() & 0o077, 0);
    }
    let mut next = Terminal::start(home.path(), &format!("join {address} --plain"));
    assert!(!next.sees("1 - Continuar como Ana?").sees("Escolha:").screen().contains("Bia"));
    next.types("0\n").sees("Seu nome:");
    Terminal::start(home.path(), &format!("join {address} --plain"))
        .sees("Escolha:")
        .types("1\n")
        .sees("posição 1");
    bia.sees("Ana voltou");
}

#[test]
fn an_interrupted_game_survives_a_piped_one_and_is_offered_again() {
    let home = interrupted();
    let piped = Client::start_in(home.path(), "local --names A,B")
        .types(format!("{IN_ORDER}{IN_ORDER}desistir\n"))
        .finish();
    piped.shows(&["Ana vs Computador", "só na memória", "Vencedor: B!"]);
    Client::start_in(home.path(), "ranking").finish().shows(&["Ninguém"]);
    let mut ana = Terminal::start(home.path(), "solo --plain");
    ana.sees("1 - Continuar: Ana vs Computador")
        .types("1\n")
        .sees("Ana trocou Squirtle por Psyduck")
        .sees("Adversário:");
    Client::start_in(home.path(), "solo --name Bia").finish().shows(&[
        "Outra partida",
        "só na memória",
        "Bia vs",
    ]);
}

#[test]
fn giving_an_interrupted_game_up_loses_it() {
    let home = interrupted();
    let mut ana = Terminal::start(home.path(), "solo --plain --name Ana");
    ana.sees("2 - Desistir dela").types("2\n").sees("posição 1");
    Client::start_in(home.path(), "ranking --json").finish().shows(&[
        r#"[{"name":"Computador","played":1,"points":1,"rank":1,"wins":1},{"name":"Ana","played":1,"points":0,"rank":2,"wins":0}]"#,
    ]);
}

#[test]
fn a_damaged_seat_file_is_named_and_once_deleted_does_not_hold_the_name() {
    let home = interrupted();
    let file = home.path().join("batalha/seats/local.json");
    std::fs::write(&file, "{").unwrap();
    let solo = || Client::start_in(home.path(), "solo --name Ana").finish();
    solo().shows(&["local.json", "só na memória"]);
    std::fs::remove_file(file).unwrap();
    assert!(!solo().shows(&["Ana vs Computador\n"]).output.contains("memória"));
}

#[test]
fn a_line_typed_out_of_turn_is_dropped_with_a_notice() {
    let (home, (_server, address)) = (TempDir::new().unwrap(), server(&[]));
    let mut ana = Terminal::start(home.path(), &format!("join {address} --plain --name Ana"));
    ana.sees("1 - Jogar agora").types("1\n").sees("Aguardando").types(IN_ORDER).sees("a linha foi ignorada");
    let _bia = Client::start(&format!("join {address} --name Bia"));
    ana.sees("posição 1:").types("2\n").sees("posição 2:");
}

#[test]
fn a_seed_repeats_the_computers_team_however_many_games_are_stored() {
    let home = TempDir::new().unwrap();
    let [first, second, third] = [(); 3].map(|()| {
        let mut solo = crate::support::Client::start_in(home.path(), "solo --level easy --seed 5 --name Ana");
        solo.types("1 2 3 4 5 6\n1\ndesistir\n0\n").finish().shows(&["Computador"]).output.clone()
    });
    assert_eq!([&second, &third], [&first; 2]);
}
