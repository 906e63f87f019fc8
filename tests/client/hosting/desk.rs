//! The host's desk. Its server listens on loopback only, and announces nothing.

use tempfile::TempDir;

use crate::screens::full_screen::ESC;
use crate::support::{Client, IN_ORDER, ash_and_misty, run};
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
    ash.draws("1 Jogar como Ash 2")
        .types("2")
        .draws("Código:")
        .types(format!("{code}\r"))
        .draws("Time de Ash");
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

#[test]
fn a_password_is_set_unseen_and_removed_at_the_desk() {
    let home = TempDir::new().unwrap();
    let (mut desk, address) = hosting(&home, "--no-play");
    desk.sees("k senha").types("k").draws("Nova senha").types("giz\r").draws("de novo").types("gis\r");
    desk.draws("são diferentes").types("k").draws("Nova senha").types("giz").draws("› ***");
    desk.types("\r").draws("de novo").types("giz\r").draws("O servidor pede senha");
    run(&format!("ranking {address}"), "").fails_with(&["--password"]);
    run(&format!("ranking {address} --password giz"), "").shows(&["Ninguém terminou"]);
    desk.types("k").draws("2 Tirar a senha").types("2").draws("não pede mais senha");
    assert!(!desk.screen().contains("O servidor pede senha"));
    run(&format!("ranking {address}"), "").shows(&["Ninguém terminou"]);
}

#[test]
fn a_password_from_a_pipe_is_never_printed() {
    let home = TempDir::new().unwrap();
    let mut desk = Client::start_in(home.path(), "host --no-play --bind 127.0.0.1 --port 0");
    let shown =
        desk.sees("Escolha").types("k\napagador\napagador\n").sees("O servidor pede senha").kill().output;
    assert!(!shown.contains("apagador"), "{shown}");
}

#[test]
fn admin_takes_a_password_from_a_terminal_or_a_pipe_and_the_host_plays_on_without_it() {
    let home = TempDir::new().unwrap();
    let (mut host, address) = hosting(&home, "--name Prof");
    host.sees("Saguão");
    let order = format!("admin {address} password");
    Client::start_in(home.path(), &order).finish().fails_with(&["Senha inválida"]);
    let mut admin = Terminal::start(home.path(), &order);
    admin.sees("Nova senha").types("lousa\n").sees("de novo").types("lousa\n").sees("Feito");
    Client::start_in(home.path(), &order).types(b"ma\xE7\xE3\n").finish().fails_with(&["UTF-8"]);
    for saved in [&b"giz\n"[..], b"\xEF\xBB\xBFgiz\r\n", b"\xFF\xFEg\0i\0z\0\r\0\n\0"] {
        Client::start_in(home.path(), &order).types(saved).finish().shows(&["Feito"]);
        run(&format!("ranking {address} --password giz"), "").shows(&["Ninguém terminou"]);
    }
    // Leaving a table makes a new connection.
    host.types("1").draws("Aguardando").types(ESC).draws("Saguão");
    Client::start_in(home.path(), &format!("{order} --remove")).finish().shows(&["não pede mais"]);
    run(&format!("ranking {address}"), "").shows(&["Ninguém terminou"]);
}

#[test]
fn the_desk_says_who_is_guessing_what() {
    use std::io::{BufRead, BufReader, Write};

    let home = TempDir::new().unwrap();
    let (mut desk, address) = hosting(&home, "--no-play --password giz --lang pt");
    let is_held_back = |guess: u32| {
        let mut socket = std::net::TcpStream::connect(&address).unwrap();
        writeln!(socket, r#"{{"type":"hello","name":"Gary","password":"{guess}"}}"#).unwrap();
        BufReader::new(socket).lines().next().unwrap().unwrap().contains("slow_down")
    };
    assert!((0..200).any(is_held_back));
    desk.draws("Alguém tenta adivinhar a senha, de 127.0.0.1.");
}

#[test]
fn the_desk_says_who_is_not_looking() {
    use std::io::Write;

    let home = TempDir::new().unwrap();
    let (mut desk, address) = hosting(&home, "--no-play");
    let mut phone = std::net::TcpStream::connect(&address).unwrap();
    writeln!(phone, r#"{{"type":"hello","name":"Gary"}}"#).unwrap();
    writeln!(phone, r#"{{"type":"looking","on":false}}"#).unwrap();
    desk.draws("Fora da tela (1): Gary.");
}

#[test]
fn a_player_is_told_when_the_match_that_they_have_won_is_voided() {
    let home = TempDir::new().unwrap();
    let (_desk, address) = hosting(&home, "--no-play");
    let (mut ash, mut misty) = ash_and_misty(&address, "");
    misty.types("desistir\n");
    ash.sees("Vencedor: Ash");
    Client::start_in(home.path(), &format!("admin {address} void 1")).finish().shows(&["Feito"]);
    ash.sees("O anfitrião anulou a partida.");
}

#[test]
fn a_ban_takes_a_name_and_its_chat_off_both_screens_and_can_void_its_matches() {
    let home = TempDir::new().unwrap();
    let (mut desk, address) = hosting(&home, "--no-play");
    let mut ana = Terminal::start(home.path(), &format!("join {address} --name Ana --game pokemon --plain"));
    // The end of the battle would push its start off a short screen.
    ana.resize((80, 60)).sees("Aguardando");
    let mut rude = Client::start(&format!("join {address} --name Grosso"));
    rude.types(IN_ORDER).sees("Aguardando Ana");
    let mut watcher = Terminal::start(home.path(), &format!("watch {address} 1"));
    watcher.draws("Ana vs Grosso");
    ana.sees("posição 1").types(IN_ORDER).sees("Escolha").types("/chat oi\n");
    rude.types("/chat bobo\n");
    ana.sees("<Grosso> bobo");
    watcher.draws("<Grosso> bobo");

    desk.draws("assistindo").types("b").draws("2 Grosso").types("2").draws("Banir Grosso?").types("2");
    desk.draws("foram anuladas");
    for screen in [watcher.draws("Ana vs ***").screen(), ana.sees("***").screen()] {
        assert!(!screen.contains("Grosso") && !screen.contains("bobo"), "{screen}");
    }
    assert!(watcher.screen().contains("<Ana> oi"));
    assert!(!run(&format!("ranking {address}"), "").output.contains("Ana"));
}

#[test]
fn a_name_is_banned_before_it_has_come_and_a_banned_challenger_leaves_the_lobby() {
    let home = TempDir::new().unwrap();
    let (mut desk, address) = hosting(&home, "--no-play");
    desk.sees("banir").types("b").draws("1 Digitar").types("1").draws("Nome:").types("Gary\r");
    desk.draws("Banir Gary?").types("\r").draws("está banido");
    Client::start(&format!("join {address} --name gary")).exits().fails_with(&["ban"]);

    let mut ana = Terminal::start(home.path(), &format!("join {address} --name Ana"));
    let mut rude = Terminal::start(home.path(), &format!("join {address} --name Grosso"));
    rude.draws("Aqui: 2").types("2").draws("1 Ana").types("1").draws("Desafiar Ana").types("\r");
    ana.draws("8 Responder a Grosso").types("8").draws("Aceitar");
    Client::start_in(home.path(), &format!("admin {address} ban Grosso --void"))
        .finish()
        .shows(&["anuladas"]);
    assert!(!ana.draws("Jogar agora").screen().contains("Grosso"));
}

#[test]
fn typing_at_a_list_goes_to_that_name_and_an_unknown_name_is_remarked_on() {
    let home = TempDir::new().unwrap();
    let (mut desk, address) = hosting(&home, "--no-play");
    let (_ash, mut misty) = ash_and_misty(&address, "");
    desk.draws("Aqui: 2").types("b").draws("▸ 1 Ash").types("mis\r").draws("Banir Misty?").types("1");
    misty.exits().fails_with(&["tirou você"]);
    assert!(!desk.draws("está banido").screen().contains("grafia"));
    desk.types("b")
        .draws("▸ 1 Ash")
        .types("Quico\r")
        .draws("› Quico")
        .types("\r")
        .draws("Banir Quico?")
        .types(ESC);
    let admin = |order: &str| Client::start_in(home.path(), &format!("admin {address} {order}")).finish();
    admin("ban Mysti").shows(&["está banido", "confira a grafia"]);
    assert!(!admin("ban Misty").shows(&["está banido"]).output.contains("grafia"));
    admin("status").shows(&[
        "Partidas: 0 em andamento, e 1 até o fim",
        "Banidos: Misty, Mysti",
        "Silenciados: ",
    ]);
    admin("status --json").shows(&[r#""banned":["Misty","Mysti"]"#, r#""matches_playing":0"#]);
    admin("void 1").shows(&["Feito"]);
    admin("void 1").fails_with(&["já foi anulada, ou"]);
    admin("pardon Misty").shows(&["Feito"]);
    admin("void 1").fails_with(&["já foi anulada."]);

    let question = desk.draws("silenciar").types("0").draws("Deixar ligado").screen();
    assert!(!question.contains("0 Voltar"), "{question}");
    desk.types(ESC).draws("silenciar");
}

/// On a machine with two addresses and no way out, which is a network namespace of its own.
#[test]
#[cfg(target_os = "linux")]
fn the_qr_code_steps_through_the_addresses_and_is_black_and_white_on_any_terminal() {
    let wire = "ip link set lo up && ip link add eth0 type veth peer name eth1 \
        && ip address add 192.0.2.1/24 dev eth0 && ip address add 192.0.2.9/24 dev eth0 \
        && ip link set eth0 up && ip link set eth1 up";
    let can_wire = std::process::Command::new("unshare").args(["-rn", "sh", "-c", wire]).output();
    if !can_wire.is_ok_and(|output| output.status.success()) {
        return crate::skip::skip("no network namespace");
    }
    let start = |home: &TempDir, flags: &str| {
        let mut command =
            crate::terminal::command(home.path(), &format!("host --no-play --bind 0.0.0.0 {flags}"));
        let script = format!(r#"{wire} && exec "$0" "$@""#);
        command.get_argv_mut().splice(..0, ["unshare", "-rn", "sh", "-c", &script].map(Into::into));
        command.env("NO_COLOR", "1");
        Terminal::spawn(command, (100, 80))
    };
    let has_own_colours = |desk: &Terminal| {
        let corner = desk.cells().find(|(.., cell)| cell.contents() == "▄").unwrap().2;
        corner.fgcolor() != vt100::Color::Default && corner.bgcolor() != vt100::Color::Default
    };
    let home = TempDir::new().unwrap();
    let mut desk = start(&home, "");
    desk.draws("u outro endereço").types("g").draws("██ ▄▄▄▄▄ █").sees("http://192.0.2.1:");
    assert!(has_own_colours(&desk));
    desk.types("u").draws("http://192.0.2.9:").types(ESC).draws("código QR");
    assert!(desk.screen().contains("http://192.0.2.9:"));

    let mut plain = start(&home, "--plain --in-memory");
    plain.sees("u - outro endereço").types("u\n").sees("http://192.0.2.9:7151\n█").sees("██ ▄▄▄▄▄ █");
    assert!(has_own_colours(&plain));
}
