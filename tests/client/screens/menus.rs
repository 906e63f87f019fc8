//! The menu, and the command line around it.

use crate::support::{IN_ORDER, run};

/// Windows gives a main thread four times as much. Every command leaves that thread in the same way.
#[cfg(unix)]
#[test]
fn a_battle_needs_no_more_than_a_quarter_of_a_mebibyte_of_the_main_stack() {
    let mut command = std::process::Command::new("sh");
    command.args(["-c", r#"ulimit -s 256; exec "$0" "$@""#, crate::support::PROGRAM]);
    crate::support::Client::start_by(command, "solo --name Ash")
        .types("1 2 3 4 5 6\n")
        .finish()
        .shows(&["TURNO DE ASH"]);
}

#[test]
fn the_menu_leads_to_a_battle_and_back() {
    let script = format!("nada\n1\nComputador\n{IN_ORDER}desistir\n0\n0\n");
    run("", &script).shows(&[
        "Opção inválida",
        "Seu nome: ",
        "Computador vs Computador 2",
        "FIM DA",
        "1 - Jogar contra",
    ]);
}

#[test]
fn the_menu_offers_the_other_language_and_the_options() {
    run("", "7\n6\n1\n2\n3\n0\n2\nAna\nana\nBia\n").shows(&[
        "7 - English",
        "7 - Português",
        "Who starts: a coin decides",
        "Name of player 2: ana\nThe name ana is in use",
        "Ana vs Bia",
        "12 - Turtwig",
    ]);
}

#[test]
fn the_end_of_input_leaves_cleanly_at_any_question() {
    let script = ["2\n", "Ana\n", "Bia\n", "1\n", "2 3 4 5 6\n", IN_ORDER, "2\n", "desistir\n"];
    for lines in 0..=script.len() {
        let finished = run("", &script[..lines].concat());
        assert_eq!(finished.shows(&[]).errors, "");
    }
}

#[test]
fn bad_arguments_are_named() {
    run("local --names A,B,C", "").fails_with(&["--names", "2 lugares"]);
    run("local --names Ana,ANA", "").fails_with(&["--names repete"]);
    for (args, cause) in [
        ("solo --name=", "caractere visível"),
        ("solo --max-switches 11", "de 1 a 10"),
        ("join a:b", "nome de máquina"),
        ("solo --roster x", "full"),
    ] {
        let finished = run(args, "");
        assert!(finished.code != Some(0) && finished.errors.contains(cause), "{finished:?}");
        assert_eq!(finished.errors.lines().count(), 1, "{finished:?}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn output_that_cannot_be_written_is_a_failure() {
    let home = tempfile::TempDir::new().unwrap();
    let replay = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/fixtures/replay-1.jsonl");
    for args in [["ranking", "--json"], ["replay", replay]] {
        let mut command = std::process::Command::new(crate::support::PROGRAM);
        command.args(args).envs(crate::support::environment(home.path()));
        let finished = command.stdout(std::fs::File::create("/dev/full").unwrap()).output().unwrap();
        assert_eq!((finished.status.code(), finished.stderr.is_empty()), (Some(1), false), "{args:?}");
    }
}

#[test]
fn a_last_piped_line_of_chat_is_said_before_leaving() {
    run("solo --name Ana", "/chat oi\n").shows(&["<Ana> oi"]);
}

/// Choosing either would open a server to others.
#[cfg(unix)]
#[test]
fn whoever_hosts_from_the_menu_is_asked_for_whom() {
    let home = tempfile::TempDir::new().unwrap();
    let mut menu = crate::terminal::Terminal::start(home.path(), "");
    menu.draws("7 English").types("4").draws("1 Criar um servidor na rede local").sees("2 Convidar um amigo");
    menu.types("0").draws("7 English");
}
