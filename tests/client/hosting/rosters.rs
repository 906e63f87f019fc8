//! A roster file on the command line, and completions for that command line.

use crate::support::{Finished, IN_ORDER, run, run_with_file, server};

const EXAMPLE: &str = include_str!("../../../examples/roster.csv");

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
        let finished = with_roster(&EXAMPLE.replace("Oddish,grass", "Oddish,gress"), command, "");
        finished.fails_with(&["class.csv", "linha 4, coluna B", "\"gress\"", "água, fogo nem grama"]);
    }
}

#[test]
fn a_missing_file_is_a_mistake_in_the_command_line() {
    let finished = run("solo --roster nowhere.csv", "");
    assert_eq!(finished.code, Some(2));
    assert!(finished.errors.contains("nowhere.csv") && finished.errors.contains("não existe"));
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

const DOWNLOADED: &str = "#,Name,Type 1,Type 2,HP,Attack,Defense,Sp. Atk
1,Broto,Grass,Poison,50,48,52,60
2,Tição,Fire,,41,55,44,58
3,Raio,Electric,,,54,38,52
4,Onda,Water,,47,46,66,51
4,ONDA,Water,,99,99,99,99
5,OndaMega Onda Gigante do Norte,Water,,79,83,77,101
6,Seixo,Rock,Water,41,79,99,31
7,Riacho,Water,Ground,94,84,86,60
8,Cipó,Grass,,62,61,57,55
9,Chuvisco,Water,Ice,88,69,81,72
";

#[test]
fn a_downloaded_table_loads_with_a_notice_of_what_is_left_out() {
    let shown = run_with_file("p.csv", DOWNLOADED, "roster p.csv", "");
    shown.shows(&["1 - Broto", "[Grama]", "3 - Onda", "HP 47", "6 espécies"]);
    for notice in ["2 linhas ficaram de fora", "no nome: \"OndaMega Onda", "repete um nome: \"ONDA\""] {
        assert!(shown.errors.contains(notice), "{}", shown.errors);
    }
    let json = run_with_file("p.csv", DOWNLOADED, "roster p.csv --json", "").output;
    let species: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert_eq!(
        species[1],
        serde_json::json!({"name": "Tição", "element": "fire", "hp": 41, "attack": 55, "defense": 44})
    );
    with_roster(DOWNLOADED, "solo --name Ash", "").shows(&["2 linhas ficaram de fora", "Chuvisco"]);
}

#[test]
fn every_fault_is_listed_up_to_twenty() {
    let faulty = DOWNLOADED.replace("Fire", "fgoo").replace("94,84", ",1200");
    let errors = run_with_file("p.csv", faulty, "roster p.csv", "").errors;
    let places: Vec<_> = errors.lines().skip(1).map(|line| line.split(':').next().unwrap().trim()).collect();
    assert_eq!(
        places,
        ["linha 3, coluna C (tipo)", "linha 9, coluna E (vida)", "linha 9, coluna F (ataque)"]
    );

    let errors =
        run_with_file("p.csv", DOWNLOADED.to_owned() + &"0,X,Fire,,0,1,1,1\n".repeat(25), "roster p.csv", "")
            .errors;
    assert_eq!((errors.lines().count(), errors.lines().last()), (22, Some("  e mais 5")));
}

#[test]
#[cfg(target_os = "linux")]
fn memory_follows_the_size_of_the_file() {
    use crate::support::{Client, PROGRAM};
    let (header, rows) = EXAMPLE.split_once('\n').unwrap();
    let wide = format!("{header}{}\n{rows}{}", ",".repeat(500_000), "Zap,ice,1,1,1\n".repeat(900));
    let home = tempfile::TempDir::new().unwrap();
    std::fs::write(home.path().join("wide.csv"), wide).unwrap();
    let mut limited = std::process::Command::new("sh");
    limited.args(["-c", r#"ulimit -d 100000; exec "$0" "$@""#, PROGRAM]);
    Client::spawn_in(home.path(), limited, "roster wide.csv").finish().shows(&["18 espécies"]);
}

#[test]
fn what_is_said_of_a_huge_file_stays_short() {
    let long_names: String = (0..2000).map(|number| format!("{number:030},fire,1,1,1\n")).collect();
    for (rows, end) in [(long_names, "….\n"), ("x\n".repeat(50_000), "e muitos outros\n")] {
        let errors = run_with_file("p.csv", EXAMPLE.to_owned() + &rows, "roster p.csv", "").errors;
        assert!(errors.len() < 5000 && errors.ends_with(end), "{errors}");
    }
}
