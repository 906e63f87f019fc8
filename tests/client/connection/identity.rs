//! Seats and keys go by a server's id, whatever its address.

use std::fs;

use tempfile::TempDir;

use crate::relay::Relay;
use crate::support::{Client, server};

/// One person's computer.
struct Ana(TempDir);

impl Ana {
    fn new() -> Ana {
        Ana(TempDir::new().unwrap())
    }

    fn runs(&self, command: &str, address: &str) -> Client {
        Client::start_in(self.0.path(), &format!("{command} {address} --name Ana"))
    }

    /// Returns the key.
    fn registers(&self, address: &str) -> String {
        let output = self.runs("register", address).exits().output;
        output.split_once("--key ").unwrap().1.lines().next().unwrap().to_owned()
    }

    fn is_let_in(&self, address: &str) {
        self.runs("join", address).sees("Conectado");
    }

    /// Starts a match, and has her client killed. Returns the opponent.
    fn leaves_a_seat(&self, address: &str, opponents_address: &str) -> Client {
        let mut bia = Client::start(&format!("join {opponents_address} --name Bia"));
        bia.sees("Aguardando");
        self.runs("join", address).sees("posição 1");
        bia.sees("Ana perdeu a conexão");
        bia
    }
}

#[test]
fn a_seat_and_a_key_are_found_at_a_new_address() {
    let (ana, (_server, old)) = (Ana::new(), server(&[]));
    let new = Relay::to(&old);
    ana.registers(&old);
    ana.runs("ranking", &new.address).exits().shows(&["Ninguém"]);
    let _bia = ana.leaves_a_seat(&old, &old);
    ana.runs("join", &new.address).sees("Partida retomada");
}

#[test]
fn two_servers_behind_one_address_hear_only_their_own_secrets() {
    let (ana, (_first, first), (_second, second)) = (Ana::new(), server(&[]), server(&[]));
    let tunnel = Relay::to(&first);
    let first_key = ana.registers(&tunnel.plain());
    let _bia = ana.leaves_a_seat(&tunnel.plain(), &first);

    tunnel.switch_to(&second);
    let second_key = ana.registers(&tunnel.plain());
    let joined = ana.runs("join", &tunnel.plain()).sees("Aguardando").kill();
    assert!(!joined.output.contains("aquela partida"));
    let heard = tunnel.heard();
    assert!(heard.contains(&second_key) && !heard.contains(&first_key) && !heard.contains("token"));

    tunnel.switch_to(&first);
    ana.runs("join", &tunnel.plain()).sees("Partida retomada").types("desistir\n").sees("E agora?").finish();
    ana.is_let_in(&tunnel.plain());
}

#[test]
fn a_waiting_player_meets_a_new_server_with_no_secrets_and_saves_a_seat_there() {
    let (ana, (_first, first), (_second, second)) = (Ana::new(), server(&[]), server(&[]));
    let tunnel = Relay::to(&first);
    let key = ana.registers(&tunnel.plain());
    let mut waiting = ana.runs("join", &tunnel.plain());
    waiting.sees("Aguardando");
    let session = tunnel.hellos().pop().unwrap()["session"].as_str().unwrap().to_owned();
    tunnel.switch_to(&second);
    waiting.sees("restabelecida").sees("Aguardando");
    assert!([&key, &session, "token"].iter().all(|secret| !tunnel.heard().contains(secret)));

    let _bia = Client::start(&format!("join {second} --name Bia"));
    waiting.sees("posição 1");
    drop(waiting);
    ana.runs("join", &second).sees("Partida retomada");
}

#[test]
fn a_damaged_file_of_keys_is_not_written_over() {
    let (ana, (_server, address)) = (Ana::new(), server(&[]));
    let key = ana.registers(&address);
    let file = fs::read_dir(ana.0.path().join("batalha/keys")).unwrap().next().unwrap().unwrap().path();
    let damaged = fs::read_to_string(&file).unwrap() + "}";
    fs::write(&file, &damaged).unwrap();
    ana.runs("join", &format!("{address} --key {key}")).sees("Conectado");
    assert_eq!(fs::read_to_string(file).unwrap(), damaged);
}

#[test]
fn a_full_server_is_tried_until_it_has_room() {
    let (ana, (_server, real)) = (Ana::new(), server(&[]));
    let tunnel = Relay::to(&real);
    let _bia = ana.leaves_a_seat(&tunnel.address, &real);
    let mut playing = ana.runs("join", &tunnel.address);
    playing.sees("posição 1");
    tunnel.fill_up(2);
    playing.sees("Tentando reconectar").sees("restabelecida").sees("posição 1");
}
