//! A name is a person's own: it registers itself, goes to another device, and leaves a shared one.

use std::fs;
use std::path::Path;

use tempfile::TempDir;

use crate::hosting::desk::hosting;
use crate::screens::full_screen::{ESC, pick};
use crate::support::{Client, Finished, IN_ORDER, run, server, server_with};
use crate::terminal::Terminal;

/// The text of every file that the client has saved in `home`.
pub fn all_saved(home: &TempDir) -> String {
    fn read(path: &Path) -> String {
        match fs::read_dir(path) {
            Ok(entries) => entries.map(|entry| read(&entry.unwrap().path())).collect(),
            Err(_) => fs::read_to_string(path).unwrap_or_default(),
        }
    }
    read(home.path())
}

/// The first word after `text` on the screen.
pub fn word_after(terminal: &mut Terminal, text: &str) -> String {
    let screen = terminal.draws(text).screen();
    screen.split_once(text).unwrap().1.split([' ', '.', '\n']).find(|word| !word.is_empty()).unwrap().into()
}

pub fn admin(hosts_home: &TempDir, address: &str, order: &str) -> Finished {
    Client::start_in(hosts_home.path(), &format!("admin {address} {order}")).finish()
}

/// From the lobby to a battle with the computer, which is given up, and back.
fn plays(terminal: &mut Terminal) -> &mut Terminal {
    terminal.draws("Jogar agora").types("3").draws("Fácil").types("1").draws("ATK").types("123456\r");
    terminal.draws("Atacar").types(ESC).draws("Desistir");
    pick(terminal, "Desistir").draws("E agora?").types("0").draws("Jogar agora")
}

/// Somebody who has played once from `home`, and has left.
fn has_played(home: &TempDir, address: &str, name: &str) {
    plays(&mut Terminal::start(home.path(), &format!("join {address} --name {name}"))).types("0").exits();
}

fn is_free(address: &str, name: &str) -> bool {
    run(&format!("register {address} --name {name}"), "").code == Some(0)
}

#[test]
fn a_name_registers_itself_at_its_first_match_and_its_player_notices_nothing() {
    let (home, (_server, address)) = (TempDir::new().unwrap(), server(&[]));
    has_played(&home, &address, "Ana");
    run(&format!("join {address} --name Ana"), "").fails_with(&["registrado"]);
    Terminal::start(home.path(), &format!("join {address}")).draws("› Ana").types("\r").draws("Você é Ana");

    let register = || Client::start_in(home.path(), &format!("register {address} --name Ana")).finish();
    let output = register().shows(&["agora é seu"]).output.clone();
    let key = output.split_once("--key ").unwrap().1.lines().next().unwrap();
    register().fails_with(&["já está registrado"]);
    Client::start(&format!("join {address} --name Ana --key {key}")).sees("Conectado");
}

#[test]
fn a_look_at_the_lobby_a_pipe_and_a_key_with_nowhere_to_go_register_nothing() {
    let (home, (_server, address)) = (TempDir::new().unwrap(), server(&[]));
    Terminal::start(home.path(), &format!("join {address} --name Ana")).draws("Saguão").types("0").exits();
    assert!(is_free(&address, "Ana"));

    let mut bot = Client::start(&format!("bot {address} --name Bia"));
    let mut piped = Client::start(&format!("join {address} --name Caio"));
    piped.types(IN_ORDER).sees("Escolha: ").types("desistir\n").sees("E agora?").finish();
    bot.exits();
    assert!(is_free(&address, "Bia") && is_free(&address, "Caio"));

    fs::write(home.path().join("batalha/keys"), "").unwrap();
    has_played(&home, &address, "Davi");
    assert!(is_free(&address, "Davi"));
}

#[test]
fn a_host_who_plays_keeps_their_name_from_one_evening_to_the_next_and_solo_keeps_no_key() {
    let home = TempDir::new().unwrap();
    let mut solo = Terminal::start(home.path(), "solo --name Prof --level easy");
    solo.draws("ATK").types("123456\r").draws("Atacar");
    assert!(!home.path().join("batalha/keys").exists());
    plays(hosting(&home, "--name Prof").0.types("\x7f")).types("0").exits();
    let (mut host, address) = hosting(&home, "--name Prof");
    host.sees("Você é Prof,");
    run(&format!("register {address} --name Prof"), "").fails_with(&["em uso"]);
    assert!(all_saved(&home).contains(r#""name":"Prof","key""#));
}

#[test]
fn a_name_that_is_somebodys_is_one_key_from_a_free_one() {
    let ([here, there], (_server, address)) = ([(); 2].map(|()| TempDir::new().unwrap()), server(&[]));
    has_played(&here, &address, "Ana");
    let mut other = Terminal::start(there.path(), &format!("join {address} --name Ana"));
    other.draws("O nome Ana já é de alguém").types("2").draws("Código:").types("000000\r");
    other.draws("Esse código não vale").types("1").draws("Você é Ana 2");
    Client::start(&format!("join {address}"))
        .types("Ana\nBia\n")
        .sees("O nome Ana é registrado")
        .sees("como Bia");
}

#[test]
fn the_host_hears_of_a_request_anywhere_and_answers_with_one_key() {
    let [hosts, old, new] = [(); 3].map(|()| TempDir::new().unwrap());
    let (mut host, address) = hosting(&hosts, "--name Prof");
    has_played(&old, &address, "Ana");
    let mut ana = Terminal::start(new.path(), &format!("join {address} --name Ana"));
    ana.draws("3 Sou eu").types("3").draws("Desistir do pedido");
    host.draws("Ana pede para entrar");
    ana.types(ESC).draws("3 Sou eu");
    host.draws_until("no request", |screen| !screen.contains("pede para entrar"));
    ana.types("3");
    host.draws("z recusar").types("z");
    ana.draws("não deixou você entrar");

    host.types("3").draws("Fácil").types("1").draws("ATK").types("123456\r").draws("o ordens");
    let number = word_after(ana.types("3"), "o seu número:");
    host.draws(&format!("Ana pede para entrar, com o número {number}")).types("o");
    host.draws(&format!("y deixar entrar o {number}")).types("y");
    ana.draws("Você é Ana").types("0").exits();
    Client::start_in(new.path(), &format!("join {address} --name Ana")).sees("Conectado").kill();
    Client::start_in(old.path(), &format!("join {address} --name Ana")).exits().fails_with(&["--name"]);
}

#[test]
fn a_code_from_the_lobby_adds_a_device_and_both_keep_a_key() {
    let ([first, second], (_server, address)) = ([(); 2].map(|()| TempDir::new().unwrap()), server(&[]));
    let mut ana = Terminal::start(first.path(), &format!("join {address} --name Ana"));
    let code = word_after(plays(&mut ana).types("d"), "com o código");
    Client::start_in(second.path(), &format!("join {address} --name Ana --code {code}")).sees("foi salva");
    ana.exits();
    for home in [first, second] {
        let register = Client::start_in(home.path(), &format!("register {address} --name Ana")).finish();
        assert!(!register.errors.contains("--key"), "{register:?}");
    }
}

#[test]
fn signing_out_leaves_nothing_not_even_a_typed_password() {
    let home = TempDir::new().unwrap();
    let (_server, address) = server_with(|config| config.password = Some("giz".into()));
    let mut terminal = Terminal::start(home.path(), &format!("join {address} --name Ana"));
    plays(terminal.draws("Senha").types("giz\r"));
    assert!(all_saved(&home).contains(r#""key""#));
    terminal.types("s").draws("Senha").types("giz\r").draws("Seu nome");
    let saved = all_saved(&home).to_lowercase();
    assert!(!terminal.screen().contains("Ana") && !saved.contains("\"ana\"") && !saved.contains(r#""key""#));
    terminal.types("Ana\r").draws("já é de alguém");
}

#[test]
fn an_entrant_is_registered_and_is_asked_before_signing_out() {
    let [hosts, home] = [(); 2].map(|()| TempDir::new().unwrap());
    let (_desk, address) = hosting(&hosts, "--no-play --tournament swiss");
    let mut ana = Terminal::start(home.path(), &format!("join {address} --name Ana"));
    ana.draws("1 Entrar no torneio").types("1").draws("você está no torneio").types("s");
    ana.draws("1 Continuar aqui").types("\r").draws("você está no torneio");
    assert!(all_saved(&home).contains(r#""key""#) && all_saved(&home).contains(r#""token""#));
    ana.types("s").draws("2 Sair da conta").types("2").draws("Seu nome");
    assert!(!all_saved(&home).contains("Ana"));
    admin(&hosts, &address, "tournament").shows(&["Inscritos: 0"]);
}

#[test]
fn a_new_name_is_followed_here_or_away_and_signing_out_takes_the_old_ones_too() {
    let [hosts, home] = [(); 2].map(|()| TempDir::new().unwrap());
    let (_desk, address) = hosting(&hosts, "--no-play");
    let mut ana = Terminal::start(home.path(), &format!("join {address} --name Ana"));
    plays(&mut ana);
    admin(&hosts, &address, "rename Ana Aninha").shows(&["agora se chama Aninha"]);
    ana.draws("mudou o seu nome para Aninha").types("0").exits();
    admin(&hosts, &address, "rename Aninha Nana --json").shows(&[r#"{"type":"done"}"#]);
    let mut ana = Terminal::start(home.path(), &format!("join {address}"));
    ana.draws("› Aninha").types("\r").draws("Você é Nana").types("0").exits();
    let mut ana = Terminal::start(home.path(), &format!("join {address}"));
    ana.draws("› Nana").types("\r").draws("Você é Nana").types("s").draws("Seu nome");
    assert!(!all_saved(&home).contains(r#""key""#));
}

#[test]
fn the_desk_renames_merges_and_forgets_and_asks_before_what_cannot_be_undone() {
    let [hosts, anas, bias] = [(); 3].map(|()| TempDir::new().unwrap());
    let (mut desk, address) = hosting(&hosts, "--no-play");
    has_played(&anas, &address, "Ana");
    has_played(&bias, &address, "Bia");
    let about = |desk: &mut Terminal, name: &str, order: &str| {
        desk.types(format!("{name}\r")).draws(&format!("› {name}")).types("\r").draws("Apagar a pessoa");
        pick(desk, order);
    };
    about(desk.draws("j pessoas").types("j").draws("Digitar um nome"), "Ana", "Mudar o nome");
    about(desk.draws("Novo nome de Ana").types("Bia\r").draws("junte os dois"), "Ana", "Juntar");
    desk.draws("Juntar Ana com qual")
        .types("Bia\r")
        .draws("› Bia")
        .types("\r")
        .draws("para desfazer")
        .types("2");
    desk.draws("agora são de Bia").types(ESC).draws("j pessoas");
    for _ in 0..2 {
        let mut merged = Terminal::start(anas.path(), &format!("join {address}"));
        merged.draws("Seu nome").types("\r").draws("Você é Bia").types("0").exits();
    }
    admin(&hosts, &address, "announce fim").shows(&["Feito"]);
    desk.draws_until("an empty room", |screen| screen.contains(": fim") && screen.contains("Aqui: 0"));
    about(desk.types("j").draws("▸ 1 Digitar um nome"), "Bia", "Apagar");
    about(desk.draws("desfazer").types("\r").draws("Digitar um nome"), "Bia", "Apagar");
    desk.draws("2 Apagar a pessoa").types("2").draws("foram apagados");
    admin(&hosts, &address, "forget Bia").fails_with(&["não conhece ninguém"]);
}
