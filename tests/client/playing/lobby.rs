//! A student's lobby, on both screens.

use std::process::Command;

use tempfile::TempDir;

use crate::relay::Relay;
use crate::screens::full_screen::{ESC, pick};
use crate::support::{Client, IN_ORDER, PROGRAM, run, server, server_with};
use crate::terminal::Terminal;

fn student(home: &TempDir, address: &str, flags: &str) -> Terminal {
    let mut terminal = Terminal::start(home.path(), &format!("join {address} {flags}"));
    terminal.sees("Jogar agora");
    terminal
}

#[test]
fn a_challenge_shows_with_no_key_pressed_on_either_screen_and_leads_to_a_match() {
    let ((_server, address), home) = (server(&[50]), TempDir::new().unwrap());
    let mut ana = student(&home, &address, "--name Ana");
    let mut bia = student(&home, &address, "--name Bia --plain");
    ana.draws("Aqui: 2")
        .types("2")
        .draws("1 Bia")
        .types("1")
        .draws("Desafiar Bia")
        .types("\r")
        .draws("Aguardando a resposta de Bia");
    bia.sees("8 - Responder a Ana").sees("Escolha: [8]").types("\n").sees("2 - Recusar").types("2\n");
    ana.draws("Bia não aceitou");
    let mut caio = student(&home, &address, "--name Caio");
    bia.types("2\n").sees("2 - Caio").types("2\n").sees("1 - Desafiar Caio").types("\n");
    caio.draws("Bia desafiou você!").types("8").draws("Aceitar").types("1").draws("Bia vs Caio");
    bia.sees("posição 1");
}

#[test]
fn a_game_against_the_computer_goes_back_to_the_lobby_and_into_my_history() {
    let ((_server, address), home) = (server(&[50]), TempDir::new().unwrap());
    let mut ana = student(&home, &address, "--name Ana");
    ana.types("3").draws("Fácil").types("1").draws("ATK").types("123456\r").draws("Atacar").types("1");
    ana.draws("turno 3").types(ESC).draws("Desistir");
    pick(pick(&mut ana, "Desistir").draws("E agora?"), "Voltar ao saguão").draws("Minhas partidas");
    ana.types("5")
        .draws("#1 Ana vs Computador")
        .types("1")
        .draws("Rever a partida")
        .types("1")
        .draws("Passo 0");
    ana.types(ESC).draws("Analisar").types("3").draws("Chances estimadas");
}

#[test]
fn a_password_is_asked_for_at_a_terminal_and_never_of_a_script() {
    let ((_server, address), home) =
        (server_with(|config| config.password = Some("giz".into())), TempDir::new().unwrap());
    let mut ana = Terminal::start(home.path(), &format!("join {address} --name Ana"));
    ana.draws("Senha").types("lousa\r").draws("A senha não é essa").types("GIZ\r").draws("Saguão");
    Terminal::start(home.path(), &format!("ranking {address}"))
        .sees("Senha")
        .types("giz\n")
        .sees("Ninguém terminou");
    for command in ["join", "ranking", "history", "bot", "watch", "register"] {
        run(&format!("{command} {address} --name Bia"), "giz\n").fails_with(&["--password"]);
    }
    Client::start(&format!("join {address} --name Bia --password giz"))
        .types(IN_ORDER)
        .sees("Aguardando um adversário");
}

#[test]
fn a_password_is_hidden_as_it_is_typed() {
    let ((_server, address), home) =
        (server_with(|config| config.password = Some("giz".into())), TempDir::new().unwrap());
    let mut ana = Terminal::start(home.path(), &format!("join {address} --name Ana"));
    ana.draws("Senha").types("giz").draws("› ***");

    let mut bia = Terminal::start(home.path(), &format!("join {address} --name Bia --plain"));
    bia.sees("Senha").types("lousa\n").sees("A senha não é essa.\nSenha");
    assert!(!bia.screen().contains("lousa"), "{}", bia.screen());
    bia.types("\x03").exits();
    assert_eq!(bia.taken_over(), [false; 3]);
}

#[test]
fn the_lobby_says_that_the_server_was_stopped_and_that_another_has_its_address() {
    let ((first, address), home) = (server(&[]), TempDir::new().unwrap());
    let mut ana = student(&home, &address, "--name Ana");
    let port = first.address().port();
    drop(first);
    ana.draws("O servidor foi desligado");
    let _second = server_with(|config| config.address.set_port(port));
    ana.draws("este é outro servidor");
}

#[test]
fn enter_answers_a_challenge_unless_it_was_already_on_its_way() {
    let ((_server, address), home) = (server(&[50]), TempDir::new().unwrap());
    let mut ana = student(&home, &address, "--name Ana");
    let mut bia = student(&home, &address, "--name Bia");
    ana.draws("Aqui: 2").types("2").draws("1 Bia").types("1").draws("Desafiar Bia").types("\r");
    // Had the Enter counted, the 3 would be no choice on the page that it opens.
    bia.draws("▸ 8 Responder a Ana").types("\r3").draws("Fácil").types(ESC);
    bia.draws("▸ 8 Responder a Ana").types("\r").draws("▸ 1 Aceitar").types("\r").draws("Ana vs Bia");
}

#[test]
fn a_whole_visit_takes_one_connection_and_asks_for_no_list_twice() {
    let ((_server, address), home) =
        (server_with(|config| config.password = Some("giz".into())), TempDir::new().unwrap());
    let relay = Relay::to(&address);
    let mut others =
        ["Bia", "Caio"].map(|name| Client::start(&format!("join {address} --name {name} --password giz")));
    others.iter_mut().for_each(|other| _ = other.sees("posição 1"));
    let mut ana = Terminal::start(home.path(), &format!("join {}", relay.plain()));
    ana.draws("Senha").types("lousa\r").draws("A senha não é essa").types("giz\r");
    ana.draws("Seu nome")
        .types("Bia\r")
        .draws("já é de alguém")
        .types("4")
        .draws("›")
        .types("Ana\r")
        .draws("Aqui: 3");
    ana.types("1").draws("Aguardando").types(ESC).draws("Jogar agora");
    ana.types("3")
        .draws("Fácil")
        .types("1")
        .draws("ATK")
        .types("123456\r")
        .draws("Atacar")
        .types(ESC)
        .draws("Desistir");
    pick(pick(&mut ana, "Desistir").draws("E agora?"), "Voltar ao saguão").draws("Minhas partidas");
    ana.types("4").draws("#1 ").types("1").draws("Assistindo").types(ESC).draws("Minhas partidas");
    ana.types("5")
        .draws("#2 Ana vs Computador")
        .types("1")
        .draws("Rever a partida")
        .types("1")
        .draws("Passo 0");
    assert_eq!(relay.set().connections, 1);
    let heard = relay.heard();
    assert!(
        ["players", "list", "progress"].iter().all(|kind| !heard.contains(&format!(r#""type":"{kind}""#))),
        "{heard}"
    );
}

#[test]
fn the_ranking_and_the_tournament_wait_for_an_outage_to_end() {
    let ((_server, address), home) =
        (server_with(|config| config.host_key = Some("lousa".into())), TempDir::new().unwrap());
    let relay = Relay::to(&address);
    let mut ana = student(&home, &relay.plain(), "--name Ana");
    relay.fill_up(usize::MAX);
    ana.draws("lotado")
        .types("6")
        .draws("Conectando")
        .types(ESC)
        .draws("Jogar agora")
        .types("6")
        .draws("Conectando");
    relay.fill_up(0);
    ana.draws("Ninguém terminou").types(ESC).draws("Jogar agora");

    let mut admin = Command::new(PROGRAM);
    admin.env("BATALHA_HOST_KEY", "lousa");
    Client::start_by(admin, &format!("admin {address} open-tournament swiss")).finish().shows(&[]);
    ana.draws("1 Entrar no torneio");
    relay.fill_up(usize::MAX);
    ana.draws("lotado").types("1").draws("Conectando");
    relay.fill_up(0);
    ana.draws("você está no torneio");
}
