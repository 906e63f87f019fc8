//! GLORI, from the command line and the menu.

use tempfile::TempDir;

use crate::support::{Client, run, server};
#[cfg(unix)]
use crate::terminal::Terminal;

fn rolls() -> String {
    "\n".repeat(600)
}

#[test]
fn a_race_is_told_in_words_with_a_board_that_needs_no_colour() {
    let finished =
        run("local --game glori --names Ana,Bia,Caio,Davi --seed 2 --lang en", &format!("x\n{}", rolls()));
    finished.shows(&[
        "Ana vs Bia vs Caio vs Davi",
        "Order of play: ",
        "|FINISH      |35          |34          |33 ↓        |32          |31          |\n",
        "|START   ABCD| 2          | 3 (a)      | 4          | 5 ↑        | 6          |\n",
        "(a) red  (b) blue",
        "Invalid choice",
        "reached the FINISH in 1st place!",
        "takes 4th place.",
        "END OF THE RACE",
        ": 3 pt, ",
        "Average rolls per player: ",
    ]);
    for effect in [
        "purple square: back",
        "brown square: on",
        "roll again!",
        "miss a turn",
        "misses this turn",
        "Too high",
    ] {
        assert!(finished.output.contains(effect), "{effect}");
    }
    assert!(finished.output.lines().all(|line| line.chars().count() <= 80 && !line.contains('\x1b')));
}

#[test]
fn pairs_against_the_computer_are_ranked_and_replayed() {
    let home = TempDir::new().unwrap();
    let batalha = |args: &str, input: &str| Client::start_in(home.path(), args).types(input).finish();
    batalha("solo --mode pairs --name Ana --seed 1", &format!("{}3\n", rolls())).shows(&[
        "Ana + Computador vs Computador 2 + Computador 3",
        "Vencedores: ",
        "Salvo",
    ]);
    let ranking = batalha("ranking --game glori --json", "").output;
    assert_eq!((ranking.matches(r#""points":2"#).count(), ranking.matches(r#""played":1"#).count()), (2, 4));
    batalha("ranking --game pokemon", "").shows(&["Ninguém"]);
    batalha("ranking", "").shows(&["GLORI", "Ana"]);
    batalha("replay batalha-1.jsonl", "").shows(&["Ordem de jogo", "Vencedores: "]);

    let path = home.path().join("batalha-1.jsonl");
    std::fs::write(&path, std::fs::read_to_string(&path).unwrap().replacen(r#""to":"#, r#""to":1"#, 1))
        .unwrap();
    batalha("replay batalha-1.jsonl", "").fails_with(&["linha 3"]);
}

#[test]
fn a_wrong_table_is_refused_before_anything_is_asked() {
    for flags in ["--players 5", "--players 1", "--mode pairs --players 3", "--game glori --names A,B,C,D,E"]
    {
        run(&format!("local {flags}"), "").fails_with(&["de 2 a 4"]);
    }
    run("solo --game glori --first random", "").fails_with(&["--first"]);
    run("solo --game pokemon --mode pairs", "").fails_with(&["--game glori"]);
}

#[test]
fn a_room_code_finds_its_game_and_the_others_race_on_after_a_forfeit() {
    let (_server, address) = server(&[]);
    let mut ana = Client::start(&format!("join {address} --name Ana --players 3 --room sala"));
    ana.sees("Aguardando mais 2 jogadores");
    let mut bia = Client::start(&format!("join {address} --name Bia --room sala"));
    bia.sees("Aguardando um").types(rolls());
    let mut bot = Client::start(&format!("bot {address} --room sala --json"));
    ana.sees("TURNO DE ANA")
        .types("desistir\n")
        .sees("Ana saiu da corrida e fica em 3º")
        .sees("Sua corrida acabou");
    bia.sees("FIM DA CORRIDA").sees("3º Ana: 0 pt");
    bot.finish().shows(&[r#""game":"glori""#, r#""reason":"finished""#]);
}

#[cfg(unix)]
#[test]
fn the_menu_gives_any_seat_to_the_computer_and_offers_known_names() {
    let home = TempDir::new().unwrap();
    Client::start_in(home.path(), "solo --game glori --name Ana")
        .types(rolls())
        .finish()
        .shows(&["FIM DA CORRIDA"]);
    let mut terminal = Terminal::start(home.path(), "");
    terminal.sees("GLORI").types("5").sees("Duplas").types("4").sees("Quem joga").types("1335");
    terminal.sees("› Ana").types("\r").sees("Computador + Computador 2 vs Ana + Computador 3");
    terminal.sees("Rolar o dado").sees("36 FIM").sees("INÍCIO").sees("(d) verde");
}
