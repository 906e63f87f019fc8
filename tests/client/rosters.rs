//! A roster file on the command line, and completions for that command line.

use crate::support::{Finished, IN_ORDER, run, run_with_file, server};

const EXAMPLE: &str = include_str!("../../examples/roster.csv");

fn with_roster(roster: &str, args: &str, input: &str) -> Finished {
    run_with_file("class.csv", roster, &format!("{args} --roster class.csv"), input)
}

#[test]
fn solo_and_local_play_with_the_pokemon_of_a_file() {
    with_roster(EXAMPLE, "solo --name Ash", "18 1 2 3 4 5\n1\n").shows(&["Poliwag", "Flabébé atacou"]);
    with_roster(EXAMPLE, "local --names Ash,Misty", &format!("{IN_ORDER}Magmar 1 2 3 4 5\n1\n"))
        .shows(&["Poliwag atacou Magmar!"]);
}

#[test]
fn a_long_roster_is_searched_by_typing_part_of_a_name() {
    let filler: String = (1..=100).map(|number| format!("Unown {number},fire,90,50,50\n")).collect();
    let roster = format!("{EXAMPLE}{filler}Poké Final,water,90,50,50\n");
    let finished = with_roster(&roster, "local --names Ash,Misty", "POKE\nzzz\n119\n1 2 3 4 5\n");
    finished.shows(&[
        "Mostrando 40 de 119.",
        "posição 1: POKE",
        "119 - Poké Final",
        "Mostrando 1 de 119.",
        "posição 1: zzz",
        "Esse Pokémon não existe.",
        "ORDEM DO TIME",
        "1 - Poké Final\n2 - Poliwag",
    ]);
    assert!(!finished.output.contains("Unown 100"));
}

#[test]
fn a_bad_file_is_refused_with_its_row_column_and_value() {
    for command in ["solo", "local"] {
        let finished = with_roster(&EXAMPLE.replace("Oddish,grass", "Oddish,ice"), command, "");
        finished.fails_with(&["class.csv", "row 4, column B", "\"ice\"", "water, fire or grass"]);
    }
}

#[test]
fn a_missing_file_is_a_mistake_in_the_command_line() {
    let finished = run("solo --roster nowhere.csv", "");
    assert_eq!(finished.code, Some(2));
    assert!(finished.errors.contains("nowhere.csv") && finished.errors.contains("no such file"));
}

#[test]
fn a_file_cannot_be_taken_to_the_server_of_somebody_else() {
    let (_server, address) = server(&[]);
    for command in ["join", "bot"] {
        with_roster(EXAMPLE, &format!("{command} {address} --name Ash"), "")
            .fails_with(&["Só quem cria o servidor", "classic, full ou host"]);
    }
}

#[test]
fn completions_know_the_commands_and_their_flags() {
    let finished = run("completions bash", "");
    for word in ["replay", "--roster", "--no-play", "--save", "complete -F _batalha"] {
        finished.shows(&[word]);
    }
}
