//! Whose each submission is.

use std::fs;

use super::{BOT, Home};

#[test]
fn a_name_that_fits_one_student_becomes_theirs() {
    let list = "Matrícula,Nome\n2024001,Ana Maria da Silva\n2024002,João Lima Júnior\n2024003,Inês Reis\n\
        2024004,Caio Paz\n2024005,Rui Alves Melo\n2024006,Rui Costa Melo\n2024007,Eva Luz\n";
    let Some(home) = Home::with(&[("list.csv", list.as_bytes())]) else { return };
    for name in
        ["2024004", "Eva Luz Prado_1_assignsubmission_file_bot", "Joao Lima_2_assignsubmission_file_bot"]
    {
        home.write(&format!("class/{name}.py"), BOT);
    }
    for name in ["caio paz v2", "rui-melo", "silvaana_3_4_bot", "tarefa-1-inesreis/bot"] {
        home.write(&format!("class/{name}.py"), BOT);
    }
    let finished = home.run("contest class easy --check --class list.csv --move-ms 15000");
    finished.shows(&[
        "Caio (Caio Paz)\n  Eva Luz Prado\n  João (João Lima Júnior)\n  Caio 2 (Caio Paz)\n  rui-melo\n",
        "Ana (Ana Maria da Silva)\n  Inês (Inês Reis)\n  easy\n",
        "Handed in nothing: 3\n  Rui Alves Melo\n  Rui Costa Melo\n  Eva Luz\n",
    ]);
    let notes = [
        "Eva Luz Prado fits nobody",
        "Caio Paz has another",
        "several students: Rui Alves Melo, Rui Costa Melo",
    ];
    assert!(
        notes.iter().all(|note| finished.errors.contains(note)) && !finished.errors.contains("easy"),
        "{finished:?}"
    );
}

#[test]
fn long_names_are_told_apart_and_a_late_namesake_takes_nobodys_name() {
    let Some(home) = Home::with(&[
        ("class/Ana Silva_20_assignsubmission_file/bot.py", BOT),
        ("class/tarefa-batalha-pokemon-biareis/bot.py", BOT),
        ("class/tarefa-batalha-pokemon-biarios/bot.py", BOT),
    ]) else {
        return;
    };
    let long = ["tarefa-bata…emon-biareis", "tarefa-bata…emon-biarios"];
    home.checks("class --out out", &["Ana Silva", long[0], long[1]], &[]);
    home.write("class/Ana Silva_10_assignsubmission_file/bot.py", BOT);
    home.checks("class --out out", &["Ana Silva 2", "Ana Silva", long[0], long[1]], &[]);
}

#[test]
fn a_late_submission_never_moves_a_page_to_another_student() {
    let Some(home) = Home::with(&[("class/Inês.py", BOT)]) else { return };
    let page = home.0.path().join("out/students/Ines.html");
    home.contest("class easy --games 2 --out out");
    assert!(page.exists());
    home.write("class/Ines.py", BOT);
    home.contest("class easy --games 2 --out out");
    assert!(!page.exists());
    assert_eq!(fs::read_dir(page.parent().unwrap()).unwrap().count(), 3);
}
