//! A key does only what it was meant for.

use tempfile::TempDir;

use crate::screens::full_screen::{ESC, pick};
use crate::support::{Client, IN_ORDER, server_with};
use crate::terminal::Terminal;

/// Ana at a terminal on her first turn, and Bia in a pipe.
struct Duel {
    ana: Terminal,
    bia: Client,
    _server: batalha_server::Server,
    _home: TempDir,
}

fn duel(flags: &str) -> Duel {
    let (server, address) = server_with(|config| config.turn_time = Some(std::time::Duration::from_secs(90)));
    let home = TempDir::new().unwrap();
    let mut ana = Terminal::start(home.path(), &format!("join {address} --name Ana {flags}"));
    ana.sees("Jogar agora").types(if flags.is_empty() { "1" } else { "1\n" }).sees("adversário");
    let mut bia = Client::start(&format!("join {address} --name Bia"));
    bia.sees("1: ").types(IN_ORDER);
    ana.sees("ATK").types(if flags == "--plain" { IN_ORDER } else { "123456\r" }).sees("Atacar");
    bia.sees("Aguardando a jogada");
    Duel { ana, bia, _server: server, _home: home }
}

#[test]
fn a_paste_into_chat_is_one_line_of_chat() {
    for (flags, paste) in [
        ("", "/\x1b[200~boa sorte\r1\rq3\r\x1b[201~\r"),
        ("", "/boa sorte\r1\rq3\r"),
        ("--plain", "/chat boa sorte\n1\nq3\n"),
        ("--plain", "/chat boa sorte\n1\nq3"),
    ] {
        let mut duel = duel(flags);
        duel.ana.types(paste);
        assert!(!duel.bia.sees("<Ana> boa sorte 1 q3\n").kill().output.contains("atacou"));
    }
}

#[test]
fn a_paste_outside_a_field_chooses_nothing() {
    let mut duel = duel("");
    duel.ana.types("\x1b[200~1\r\x1b[201~/ainda aqui\r");
    assert!(!duel.bia.sees("<Ana> ainda aqui").kill().output.contains("atacou"));
}

#[test]
fn keys_on_their_way_when_the_opponent_gives_up_ask_for_nothing() {
    let mut duel = duel("");
    duel.bia.types("desistir\n");
    // The end comes first, and its choices a moment later.
    duel.ana.draws("Vitória de Ana!").types(format!("2{ESC}"));
    assert!(!duel.ana.screen().contains("E agora?"));
    duel.ana.draws("E agora?").types("/fim\r");
    duel.bia.sees("<Ana> fim");
    assert!(!duel.bia.kill().output.contains("quer jogar novamente"));
}

#[test]
fn escape_at_the_end_offers_to_save_the_match() {
    let mut duel = duel("");
    duel.bia.types("desistir\n");
    duel.ana.draws("E agora?").types(ESC).draws("Sair sem salvar");
    pick(&mut duel.ana, "Salvar o replay").draws("batalha-1.jsonl").types(ESC).draws("Saguão");
}

#[test]
fn escape_while_waiting_goes_back_to_the_lobby_and_frees_the_seat() {
    let ((_server, address), home) = (server_with(|_| {}), TempDir::new().unwrap());
    let mut ana = Terminal::start(home.path(), &format!("join {address} --name Ana"));
    ana.draws("Saguão").types("1").draws("adversário").types(ESC).draws("Saguão").types("7");
    let mut bia = Client::start(&format!("join {address} --name Bia"));
    bia.sees("Aguardando um adversário");
    ana.draws("À espera: Bia").types("3").draws("Bia vs Ana");
}

#[test]
fn text_that_is_not_utf8_is_refused_with_its_cause() {
    let latin = b"Jo\xE3o\n";
    for flags in ["", "--plain"] {
        let home = TempDir::new().unwrap();
        let mut terminal = Terminal::start(home.path(), &format!("solo --level easy {flags}"));
        terminal.sees("Seu nome").types(latin).sees("não veio em UTF-8").types("João\n").sees("ATK");
    }
    Client::start("solo").types(latin).finish().fails_with(&["UTF-8"]);
}

#[test]
fn the_time_that_an_absent_player_really_has_counts_down() {
    let mut duel = duel("");
    duel.bia.kill();
    duel.ana.draws("tem 120 s").draws("tem 119 s").types("1").draws("tem 89 s");
}

#[test]
fn a_dropped_link_shows_over_older_news() {
    let Duel { mut ana, bia: _bia, _server: server, _home } = duel("");
    ana.types("/\u{202E}\r").draws("não enviada");
    drop(server);
    ana.draws("Tentando reconectar... (Ctrl-C");
    assert!(!ana.screen().contains("não enviada"));
}

#[test]
fn chat_leaves_the_history_in_sight_and_a_key_hides_it() {
    let mut duel = duel("");
    duel.ana.types("1").draws("Squirtle de Ana");
    duel.bia.sees("Escolha: ");
    for number in 1..=12 {
        duel.bia.types(format!("/chat linha {number}\n")).sees(&format!("<Bia> linha {number}"));
    }
    assert!(duel.ana.draws("linha 12").screen().contains("Squirtle de Ana"));
    assert!(!duel.ana.types("c").draws("(c: conversa)").screen().contains("linha"));
    duel.ana.types("c").draws("linha 12");
}
