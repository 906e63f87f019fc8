//! A secret goes only to the server that it is for, and only if that server asks.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::process::Command;

use batalha_server::Server;
use serde_json::json;
use tempfile::TempDir;

use crate::relay::Relay;
use crate::support::{Client, PROGRAM, run, server, server_with};

const HOST_KEY: &str = "lousa";

fn server_with_password() -> (Server, String) {
    server_with(|config| config.password = Some("giz".into()))
}

fn hosted_server() -> (Server, String) {
    server_with(|config| config.host_key = Some(HOST_KEY.into()))
}

fn with_host_key(args: &str) -> Client {
    let mut command = Command::new(PROGRAM);
    command.env("BATALHA_HOST_KEY", HOST_KEY);
    Client::start_by(command, args)
}

/// Sends each message on one connection, and returns the last reply.
fn say(address: &str, messages: &[serde_json::Value]) -> String {
    let socket = TcpStream::connect(address).unwrap();
    messages.iter().for_each(|message| writeln!(&socket, "{message}").unwrap());
    BufReader::new(socket).lines().nth(messages.len() - 1).unwrap().unwrap()
}

#[test]
fn a_server_that_asks_for_no_password_is_sent_none() {
    let (_server, address) = server(&[]);
    let relay = Relay::to(&address);
    run(&format!("ranking {} --password giz", relay.plain()), "").shows(&["Ninguém"]);
    Client::start(&format!("join {} --name Ana --password giz", relay.plain())).sees("Aguardando");
    assert!(relay.hellos().len() == 2 && !relay.heard().contains("giz"));
}

#[test]
fn a_server_that_takes_the_address_of_a_lost_one_is_not_sent_its_password() {
    let ((_first, first), (_second, second)) = (server_with_password(), server_with_password());
    let relay = Relay::to(&first);
    let mut ana = Client::start(&format!("join {} --name Ana --password giz", relay.plain()));
    ana.sees("Aguardando");
    relay.switch_to(&second);
    ana.exits().fails_with(&["outro servidor"]);
    assert!(relay.heard().contains("about") && relay.hellos().is_empty());
}

#[test]
fn a_lock_draws_the_host_key_out_of_a_hosts_command_only() {
    let (_server, address) = hosted_server();
    with_host_key(&format!("admin {address} settings --locked on")).finish().shows(&[]);
    let relay = Relay::to(&address);
    for command in ["ranking", "history"] {
        assert!(with_host_key(&format!("{command} {}", relay.plain())).finish().errors.contains("trancou"));
    }
    assert!(!relay.heard().contains(HOST_KEY));
    with_host_key(&format!("export ranking {address} --output r.csv")).finish().shows(&[]);
}

#[test]
fn a_host_exports_without_the_players_password() {
    let (_server, address) = server_with(|config| {
        (config.host_key, config.password) = (Some(HOST_KEY.into()), Some("giz".into()))
    });
    for file in ["r.csv", "r.xlsx"] {
        with_host_key(&format!("export ranking {address} --output {file}")).finish().shows(&[file]);
    }
}

#[test]
fn a_folders_host_key_goes_only_to_a_server_that_shows_that_folders_key() {
    let data = TempDir::new().unwrap();
    let (_server, address) = server_with(|config| config.data = Some(data.path().into()));
    // Each run has a new home folder, so each is a first contact.
    let run_with_folder = |args: &str| {
        let mut command = Command::new(PROGRAM);
        command.args(args.split(' ')).arg("--data").arg(data.path());
        Client::start_by(command, "").finish()
    };
    let relay = Relay::to(&address);
    run_with_folder(&format!("admin {} status", relay.address)).shows(&["Jogadas: 0"]);
    relay.swap_key();
    for args in ["admin ADDRESS status", "export ranking ADDRESS --output r.csv"] {
        relay.switch_to(&address);
        run_with_folder(&args.replace("ADDRESS", &relay.address)).fails_with(&["não provou"]);
        assert!(relay.heard().contains("about") && relay.hellos().is_empty());
    }
}

#[test]
#[cfg(target_os = "linux")]
fn claiming_the_id_of_this_machines_server_draws_out_no_host_key_and_stops_no_export() {
    let home = TempDir::new().unwrap();
    let (_server, address) = server_with(|config| {
        (config.data, config.host_key) = (Some(home.path().join("batalha/server")), Some(HOST_KEY.into()));
    });
    let relay = Relay::to(&address);
    relay.swap_key();
    Client::start_in(home.path(), &format!("export ranking {} --output r.xlsx", relay.address))
        .finish()
        .shows(&["r.xlsx"]);

    with_host_key(&format!("admin {address} settings --locked on")).finish().shows(&[]);
    let mut command = Command::new(PROGRAM);
    command.env("BATALHA_HOST_KEY", HOST_KEY);
    let ranking = Client::spawn_in(home.path(), command, &format!("ranking {}", relay.address)).finish();
    assert!(ranking.errors.contains("trancou") && !relay.heard().contains(HOST_KEY));
}

#[test]
fn a_login_that_is_told_to_slow_down_says_so_and_gets_in_by_itself() {
    let (_server, address) = server_with_password();
    let relay = Relay::to(&address);
    // Each command is refused twice, as if its address had made too many wrong guesses.
    let runs = |command: &str| {
        relay.set().slows_down = 2;
        Client::start(&format!("{command} {} --password giz", relay.plain()))
    };
    runs("join --name Ana").sees("Aguardando a vez de entrar").sees("Aguardando um adversário");
    let ranking = runs("ranking").finish();
    assert_eq!(ranking.shows(&["Ninguém"]).errors.matches("Aguardando a vez de entrar").count(), 1);
}

#[test]
fn the_key_that_a_hosts_code_brings_is_saved() {
    let ((_server, address), home) = (hosted_server(), TempDir::new().unwrap());
    run(&format!("register {address} --name Ana"), "").shows(&["agora é seu"]);
    let host = json!({"type": "hello", "name": "Prof", "host_key": HOST_KEY});
    let reply: serde_json::Value =
        say(&address, &[host.clone(), json!({"type": "reseat", "name": "Ana"})]).parse().unwrap();
    let join = |flags: &str| Client::start_in(home.path(), &format!("join {address} --name Ana {flags}"));
    let mut first = join(&format!("--code {}", reply["code"].as_str().unwrap()));
    first.sees("A chave foi salva").sees("Aguardando");
    // A kick frees her name before it is answered, and voids her token, so only the key can let her in.
    assert!(say(&address, &[host, json!({"type": "kick", "name": "Ana"})]).contains("done"));
    first.exits();
    join("").sees("Aguardando");
}

#[cfg(unix)]
mod at_a_terminal {
    use std::os::unix::fs::PermissionsExt;

    use super::*;
    use crate::terminal::Terminal;

    #[test]
    fn a_password_that_is_set_while_a_player_is_away_is_asked_for() {
        let ((_server, address), home) = (hosted_server(), TempDir::new().unwrap());
        let mut ana = Terminal::start(home.path(), &format!("join {address}"));
        ana.draws("Seu nome");
        let host = json!({"type": "hello", "name": "Prof", "host_key": HOST_KEY});
        assert!(say(&address, &[host, json!({"type": "set_password", "password": "giz"})]).contains("done"));
        ana.types("Ana\r").draws("Senha").types("giz\r").draws("Seu nome").types("Ana\r").draws("Saguão");
    }

    #[test]
    fn a_host_plays_without_knowing_the_password_that_their_server_has_kept() {
        let home = TempDir::new().unwrap();
        let host = |flags| {
            Client::start_in(home.path(), &format!("host --bind 127.0.0.1 --port 0 --name Prof {flags}"))
        };
        host("--password giz").sees("Aguardando");
        let output = host("").sees("Aguardando").kill().output;
        assert!(output.contains("como Prof."), "{output}");
    }

    #[test]
    fn saved_files_are_their_owners_alone_whatever_the_umask() {
        let ((_server, address), home) = (hosted_server(), TempDir::new().unwrap());
        let start = |args: &str| {
            let mut command = Command::new("sh");
            command.args(["-c", r#"umask 0 && exec "$0" "$@""#, PROGRAM]);
            Client::spawn_in(home.path(), command, &format!("{args} {address}"))
        };
        start("register --name Ana").finish().shows(&["salva"]);
        let _bia = start("join --name Bia");
        start("join --name Ana").sees("posição 1");
        for folder in ["keys", "seats", "pins"].map(|name| home.path().join("batalha").join(name)) {
            let files = folder.read_dir().unwrap().map(|file| file.unwrap().path());
            for path in files.chain([folder]) {
                assert_eq!(path.metadata().unwrap().permissions().mode() & 0o077, 0, "{path:?}");
            }
        }
    }
}
