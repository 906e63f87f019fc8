//! What the full screen does for somebody who comes back.

use tempfile::TempDir;

use crate::screens::full_screen::{ESC, pick};
use crate::support::Client;
use crate::terminal::Terminal;

fn gives_up(terminal: &mut Terminal) -> &mut Terminal {
    terminal.draws("ATK").types("123456\r").draws("Atacar").types(ESC).draws("Desistir");
    pick(terminal, "Desistir").draws("E agora?")
}

#[test]
fn the_name_and_the_level_are_offered_again_and_rematches_keep_the_score() {
    let home = TempDir::new().unwrap();
    let mut first = Terminal::start(home.path(), "solo");
    first.draws("▸ 2 Normal").types("1").draws("Seu nome").types("Ana\r");
    assert!(!gives_up(&mut first).screen().contains("Placar"));
    pick(&mut first, "Jogar novamente").draws("Placar: Ana 0 × 1 Computador");
    assert!(gives_up(first.types("\x7f")).screen().contains("Placar: Ana 0 × 2 Computador"));
    first.types("0").exits();

    let mut again = Terminal::start(home.path(), "solo");
    again.draws("▸ 1 Fácil").types("\r").draws("› Ana").types("Bia\r").draws("Bia vs Computador");
}

#[test]
fn saved_habits_of_format_2_are_offered() {
    let home = TempDir::new().unwrap();
    std::fs::create_dir(home.path().join("batalha")).unwrap();
    let saved = include_str!("../../fixtures/saved-2/habits.json");
    std::fs::write(home.path().join("batalha/habits.json"), saved).unwrap();
    Terminal::start(home.path(), "solo").draws("▸ 3 Difícil").types("\r").draws("› João");
}

#[test]
fn replays_are_listed_and_a_pasted_path_is_taken() {
    let (home, replay) = (TempDir::new().unwrap(), include_str!("../../fixtures/replay-1.jsonl"));
    std::fs::create_dir(home.path().join("aula 1")).unwrap();
    for name in ["final.jsonl", "aula 1/semi final.jsonl"] {
        std::fs::write(home.path().join(name), replay).unwrap();
    }
    let mut terminal = Terminal::start(home.path(), "");
    pick(terminal.draws("Mais"), "Mais").draws("Rever");
    pick(&mut terminal, "Rever").draws("1 final.jsonl: Ash vs Misty").types("1").draws("Passo 0").types(ESC);
    let address = format!("file://{}/aula%201/semi%20final.jsonl", home.path().display());
    for path in
        ["'aula 1/semi final.jsonl' ", "\"aula 1/semi final.jsonl\"", r"aula\ 1/semi\ final.jsonl", &address]
    {
        terminal.draws("Outro arquivo").types("2").draws("caminho").types(format!("{path}\r"));
        terminal.draws("Passo 0").types(ESC);
    }
}

#[test]
fn a_labs_values_are_picked_from_menus_that_say_how_much_is_out_of_sight() {
    let home = TempDir::new().unwrap();
    for number in 1..=30 {
        Client::start_in(home.path(), &format!("lab cogumelos agent Agente{number:02} 1,5"))
            .finish()
            .shows(&[]);
    }
    let mut terminal = Terminal::start(home.path(), "lab mushrooms --lang en");
    terminal.draws("Mushrooms").types("\x1b[F\x1b[A\r").draws("Agente01");
    assert!(terminal.screen().contains("↓ +14"), "{}", terminal.screen());
    terminal.types("30").draws("undone").types("1").draws("Agente30");
}
