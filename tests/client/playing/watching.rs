//! Watching a match, saving it, and chat.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;

use tempfile::TempDir;

use crate::support::{Client, IN_ORDER, PATIENCE, ash_and_misty, run, server, server_with};

/// Ash and Misty after Ash's first attack, with Misty to move.
fn one_turn_in(address: &str) -> (Client, Client) {
    let (mut ash, mut misty) = ash_and_misty(address, "");
    misty.types(IN_ORDER);
    ash.types(IN_ORDER).sees("Escolha: ").types("1\n").sees("Aguardando a jogada de Misty");
    misty.sees("Escolha: ");
    (ash, misty)
}

fn watcher(address: &str, name: &str) -> Client {
    let mut watcher = Client::start(&format!("watch {address} --name {name}"));
    watcher.sees("TURNO DE");
    watcher
}

/// What the server sends a watcher of match 1, from `watching` to `ended`.
fn as_sent(address: &str) -> String {
    let mut socket = TcpStream::connect(address).unwrap();
    socket.set_read_timeout(Some(PATIENCE)).unwrap();
    writeln!(socket, r#"{{"type":"hello","protocol":1,"name":"Oak"}}"#).unwrap();
    writeln!(socket, r#"{{"type":"watch","match":1}}"#).unwrap();
    let mut text = String::new();
    let mut after_welcome = BufReader::new(socket).lines().skip(1);
    while !text.contains(r#""type":"ended""#) {
        text += &(after_welcome.next().unwrap().unwrap() + "\n");
    }
    text
}

#[test]
fn a_late_watcher_catches_up_follows_and_exits_at_the_end() {
    let (_server, address) = server(&[50]);
    let (mut ash, mut misty) = one_turn_in(&address);
    let mut brock = Client::start(&format!("watch {address}"));
    brock.sees("Ash vs Misty").sees("Squirtle atacou Squirtle!");
    misty.types("2\n3\n");
    brock.sees("Misty trocou Squirtle por Charmander.");
    ash.types("desistir\n");
    brock.exits().shows(&["Ash desistiu.", "Vencedor: Misty!"]);

    run(&format!("watch {address} 1"), "").shows(&["atacou", "trocou", "Vencedor: Misty!"]);
}

#[test]
fn save_writes_the_watching_line_and_the_events_as_sent_and_nothing_else() {
    let (_server, address) = server(&[50]);
    let (ash, mut misty) = one_turn_in(&address);
    let home = TempDir::new().unwrap();
    let mut brock = Client::start_in(home.path(), &format!("watch {address} 1 --save final.jsonl"));
    brock.ends_input().sees("atacou");
    let mut gary = watcher(&address, "Gary");
    gary.types("/chat que jogo\n");
    brock.sees("<Gary> que jogo");
    drop(ash);
    misty.sees("Ash perdeu a conexão").types("desistir\n");
    brock.exits().shows(&["Misty desistiu."]);

    assert_eq!(fs::read_to_string(home.path().join("final.jsonl")).unwrap(), as_sent(&address));
    Client::start_in(home.path(), "replay final.jsonl").finish().shows(&["atacou", "Misty desistiu."]);
}

#[test]
fn a_match_that_is_not_there_is_explained_and_no_file_is_touched() {
    let (_server, address) = server(&[]);
    run(&format!("watch {address}"), "").fails_with(&["Não há partida em andamento"]);

    let home = TempDir::new().unwrap();
    fs::write(home.path().join("old.jsonl"), "precious").unwrap();
    for file in ["old.jsonl", "new.jsonl"] {
        let mut watcher = Client::start_in(home.path(), &format!("watch {address} 7 --save {file} --force"));
        watcher.exits().fails_with(&["não tem partida com esse número"]);
    }
    assert_eq!(fs::read_to_string(home.path().join("old.jsonl")).unwrap(), "precious");
    assert!(!home.path().join("new.jsonl").exists());
}

#[test]
fn a_bad_save_path_is_refused_before_the_match_is_watched() {
    let (_server, address) = server(&[]);
    let _playing = ash_and_misty(&address, "");
    for path in ["nowhere/final.jsonl", "."] {
        let finished = Client::start(&format!("watch {address} --save {path}")).exits();
        finished.fails_with(&[&format!("batalha: {path}: ")]);
        assert!(!finished.output.contains("Ash vs Misty"));
    }
}

#[test]
fn players_chat_in_and_out_of_turn_at_no_cost() {
    let (_server, address) = server(&[50]);
    let (mut ash, mut misty) = one_turn_in(&address);
    ash.types("/chat sua vez\n");
    misty.sees("<Ash> sua vez").types("/chat já vou\n");
    ash.sees("<Misty> já vou");
    misty.types("/chat\n").sees("Mensagem não enviada").types("1\n");
    ash.sees("atacou").sees("Escolha: ").types("1\n");
    misty.sees("Aguardando a jogada de Ash").sees("Escolha: ").types("desistir\n");
    ash.sees("Total de turnos: 3\n");
}

#[test]
fn watchers_chat_among_themselves_and_cannot_prompt_a_player() {
    let (_server, address) = server(&[50]);
    let (mut ash, mut misty) = one_turn_in(&address);
    let (mut brock, mut gary) = (watcher(&address, "Brock"), watcher(&address, "Gary"));
    brock.types("/chat troque agora\n");
    gary.sees("<Brock> troque agora").types("/chat concordo\n");
    brock.sees("<Gary> concordo");
    misty.types("desistir\n");
    for player in [&mut ash, &mut misty] {
        let output = player.sees("Vencedor: Ash!").finish().output;
        assert!(!output.contains("Brock") && !output.contains("Gary"), "{output}");
    }
}

#[test]
fn chat_that_is_turned_off_is_explained_and_the_battle_goes_on() {
    let (_server, address) = server_with(|config| config.chat = false);
    let (mut ash, mut misty) = one_turn_in(&address);
    watcher(&address, "Brock").types("/chat oi\n").sees("A conversa está desligada");
    misty.types("/chat oi\n").sees("A conversa está desligada").types("2\n3\n");
    assert!(!ash.sees("Misty trocou").finish().output.contains("<Misty>"));
}

#[test]
fn saving_from_the_end_menu_never_overwrites() {
    let home = TempDir::new().unwrap();
    fs::write(home.path().join("batalha-1.jsonl"), "precious").unwrap();
    let mut players = Client::start_in(home.path(), "local --names Ash,Misty");
    players.types(format!("{IN_ORDER}{IN_ORDER}1\ndesistir\n3\n3\n")).finish().shows(&[
        "3 - Salvar o replay",
        "batalha replay batalha-1-2.jsonl",
        "batalha replay batalha-1-3.jsonl",
    ]);
    assert_eq!(fs::read_to_string(home.path().join("batalha-1.jsonl")).unwrap(), "precious");
    Client::start_in(home.path(), "replay batalha-1-3.jsonl").finish().shows(&["Misty desistiu."]);
}
