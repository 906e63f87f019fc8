//! The host's desk. Its server listens on loopback only, and announces nothing.

use tempfile::TempDir;

use crate::full_screen::ESC;
use crate::support::{Client, IN_ORDER, ash_and_misty};
use crate::terminal::Terminal;

/// A host's screen, and its server's address.
pub fn hosting(home: &TempDir, flags: &str) -> (Terminal, String) {
    let mut host =
        Terminal::start(home.path(), &format!("host --bind 127.0.0.1 --port 0 --server-name Sala {flags}"));
    let screen = host.draws("Servidor: 127").screen();
    let address = screen.split_whitespace().find(|word| word.starts_with("127.")).unwrap().to_owned();
    (host, address)
}

#[test]
fn every_order_is_a_key_or_two_away_and_the_desk_shows_no_chat_or_key() {
    let home = TempDir::new().unwrap();
    let (mut desk, address) = hosting(&home, "--no-play");
    let (mut ash, mut misty) = ash_and_misty(&address, "");
    desk.draws("#1 Ash vs Misty").types("a").draws("Aviso para todos").types("Silêncio\r");
    ash.sees("Aviso do anfitrião: Silêncio");
    desk.draws("Feito").types("p").draws("relógios estão parados").types("t").draws("está trancado");
    misty.sees("parou os relógios");
    Client::start(&format!("join {address} --name Gary")).exits().fails_with(&["trancou"]);
    Client::start(&format!("ranking {address}")).exits().fails_with(&["trancou"]);
    Client::start_in(home.path(), &format!("ranking {address}")).finish().shows(&["Ninguém terminou"]);

    desk.types("1").draws("Assistindo");
    ash.types(format!("/chat bobo\n{IN_ORDER}"));
    misty.sees("<Ash> bobo").types(IN_ORDER);
    assert!(!desk.draws("Squirtle").screen().contains("bobo"));
    desk.types("c")
        .draws("bobo")
        .types("o")
        .draws("silenciar")
        .types("s")
        .draws("1 Ash")
        .types("1")
        .draws("Feito");
    ash.types("/chat bobo\n").sees("desligada");

    desk.types("e").draws("2 Misty").types("2");
    misty.exits().fails_with(&["tirou você"]);
    ash.sees("tirou um jogador").sees("Vencedor: Ash");
    desk.draws(" 1 Ash")
        .types("v")
        .draws("#1 Ash")
        .types("1")
        .draws("▸ 1 Manter")
        .types("2")
        .draws("Feito")
        .types(ESC);
    desk.draws_until("no ranking", |screen| screen.contains("Ranking") && !screen.contains("Pts"));
    desk.types("b")
        .draws("1 Ash")
        .types("1")
        .draws("▸ 1 Só banir")
        .types("1")
        .draws("Aqui: 0")
        .types("d")
        .draws("1 Ash")
        .types("1")
        .draws("Feito");
    desk.types("x").draws("batalha-partidas");
    let key = std::fs::read_to_string(home.path().join("batalha/server/host.key")).unwrap();
    assert!(!desk.screen().contains(&key[..8]));
}

#[test]
fn a_student_goes_on_at_another_computer_with_a_code_from_the_desk() {
    let (home, other_computer) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let (mut desk, address) = hosting(&home, "--no-play");
    let (mut ash, _misty) = ash_and_misty(&address, "");
    ash.kill();
    let screen = desk.draws("ausente").types("r").draws("1 Ash").types("1").draws("Código de Ash").screen();
    let code = &screen.split_once("Código de Ash: ").unwrap().1[..6];
    let mut ash = Terminal::start(other_computer.path(), &format!("join {address} --name Ash"));
    ash.draws("peça um código").types(format!("{code}\r")).draws("Time de Ash");
}

#[test]
fn a_host_who_plays_has_the_desk_too_and_comes_back_to_the_match() {
    let home = TempDir::new().unwrap();
    let (mut host, address) = hosting(&home, "--name Prof");
    host.sees("Mesa do anfitrião").types("1").sees("Aguardando");
    let mut ana = Client::start(&format!("join {address} --name Ana"));
    ana.types(IN_ORDER);
    host.draws("ATK")
        .types("123456\r")
        .draws("o ordens")
        .types("o")
        .draws("pausar")
        .types("p")
        .draws("parados");
    host.types(ESC).draws("Pausa").sees("Atacar").types("1");
    ana.sees("parou os relógios").sees("Squirtle atacou");
}

#[test]
#[cfg(target_os = "linux")]
fn a_browser_gets_the_hosts_page_through_a_private_file_and_is_handed_no_secret() {
    use std::os::unix::fs::PermissionsExt;

    let home = TempDir::new().unwrap();
    let opener = home.path().join("xdg-open");
    let script = "#!/bin/sh\necho \"$*$BATALHA_HOST_KEY$BATALHA_PASSWORD\" > opened\n";
    std::fs::write(&opener, script).unwrap();
    std::fs::set_permissions(&opener, PermissionsExt::from_mode(0o700)).unwrap();
    let mut command = crate::terminal::command(home.path(), "host --no-play --bind 127.0.0.1 --port 0");
    command.env("PATH", home.path());
    command.env("BATALHA_HOST_KEY", "giz & lousa");
    command.env("BATALHA_PASSWORD", "apagador");
    assert!(std::process::Command::new("mkfifo").arg(home.path().join("opened")).status().unwrap().success());
    let mut desk = Terminal::spawn(command, crate::terminal::SMALL);
    assert!(!desk.draws("abrir no navegador").types("w").draws("foi aberta").screen().contains("lousa"));

    let handed = std::fs::read_to_string(home.path().join("opened")).unwrap();
    let file = std::path::Path::new(handed.trim_end());
    assert_eq!(file.metadata().expect(&handed).permissions().mode() & 0o777, 0o600);
    let page = std::fs::read_to_string(file).unwrap();
    assert!(page.contains("url=http://127.0.0.1:") && page.contains("/#host=giz%20%26%20lousa\""), "{page}");
    desk.signal("TERM").exits();
    assert!(!file.exists());
}
