//! The command line speaks the user's language.

use std::process::Command;

use crate::support::{Client, PROGRAM, run};

/// The help of `command`, and of every command under it.
fn all_help(command: &str, lang: &str) -> Vec<String> {
    let help = run(&format!("{command} --lang {lang} --help"), "").shows(&[]).output.clone();
    let groups =
        help.split("\n\n").filter(|part| part.starts_with("Commands") || part.starts_with("Comandos"));
    let listed = groups.flat_map(|group| group.lines().skip(1));
    let names = listed.filter_map(|line| line.split_whitespace().next()).filter(|&name| name != "help");
    let mut all: Vec<_> = names.flat_map(|name| all_help(&format!("{command} {name}"), lang)).collect();
    all.push(help);
    all
}

#[test]
fn no_line_of_any_help_is_left_in_english() {
    let (portuguese, english) = (all_help("", "pt"), all_help("", "en"));
    assert!(portuguese.len() > 50);
    for (portuguese, english) in portuguese.iter().zip(&english) {
        assert!(!portuguese.contains(" pt: ") && !english.contains(" pt: "), "{english}");
        let english_texts: Vec<_> = english.lines().filter_map(|line| line.rsplit("  ").next()).collect();
        for text in portuguese.lines().filter_map(|line| line.rsplit("  ").next()) {
            let is_a_sentence = text.contains(' ') && !text.starts_with('-');
            assert!(!is_a_sentence || !english_texts.contains(&text), "{text:?} in:\n{portuguese}");
        }
    }
}

#[test]
fn the_help_groups_the_commands_by_who_uses_them() {
    run("--help --lang en", "").shows(&[
        "players:\n  solo ",
        "teachers:\n  host ",
        "programmers:\n  starter ",
    ]);
    run("help", "").shows(&["jogadores:\n  solo ", "professores:\n  host ", "programadores:\n  starter "]);
}

#[test]
fn each_kind_of_bad_argument_is_explained_in_portuguese() {
    for (args, cause) in [
        ("sol", "o comando 'sol' não existe: você quis dizer solo?"),
        ("solo --nme Ana", "argumento inesperado '--nme': você quis dizer --name?"),
        ("replay", "falta informar <ARQUIVO>"),
        ("solo --name", "falta o valor de '--name <NOME>'"),
        ("solo --level x", "valor inválido 'x' para '--level <NÍVEL>': escolha entre easy, normal, hard"),
        ("solo --seed x", "dê um número inteiro de 0 a"),
        ("solo --seed 1 --seed 2", "só pode vir uma vez"),
        ("host --bind x", "dê um IP"),
        ("host --in-memory --data x", "não pode ser usado com '--data <PASTA>'"),
    ] {
        let finished = run(args, "");
        assert!(finished.code == Some(2) && finished.errors.contains(cause), "{finished:?}");
    }
    assert!(run("--lang=en sol", "").errors.contains("there is no command 'sol'"));
}

#[test]
fn a_servers_error_is_in_portuguese_too() {
    run("host --backup copia.db --data turma", "").fails_with(&["não há banco de dados em turma"]);
    run("roster .", "").fails_with(&["não é possível usar a lista de Pokémon .:"]);
}

#[test]
fn the_flag_comes_before_the_variable_and_that_before_the_locale() {
    let is_english = |args: &[&str], variable: &str, locale: &str| {
        let mut command = Command::new(PROGRAM);
        command.args(args).arg("--help").envs([("BATALHA_LANG", variable), ("LANGUAGE", locale)]);
        Client::spawn(command).finish().shows(&[]).output.contains("Usage:")
    };
    assert!(is_english(&["--lang", "en"], "pt", "pt_BR"));
    assert!(is_english(&[], "en", "pt_BR") && !is_english(&[], "pt", "en_US"));
    // Only there does the locale come from variables.
    if cfg!(target_os = "linux") {
        assert!(is_english(&[], "", "en_US") && !is_english(&[], "", "pt_BR"));
    }
}
