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
    let tunnel = Relay::plain_to(&first);
    let first_key = ana.registers(&tunnel.address);
    let _bia = ana.leaves_a_seat(&tunnel.address, &first);

    tunnel.switch_to(&second);
    let second_key = ana.registers(&tunnel.address);
    let joined = ana.runs("join", &tunnel.address).sees("Aguardando").kill();
    assert!(!joined.output.contains("aquela partida"));
    let heard = tunnel.heard();
    assert!(heard.contains(&second_key) && !heard.contains(&first_key) && !heard.contains("token"));

    tunnel.switch_to(&first);
    ana.runs("join", &tunnel.address).sees("Partida retomada").types("desistir\n").sees("E agora?").finish();
    ana.is_let_in(&tunnel.address);
}

#[test]
fn a_waiting_player_meets_a_new_server_with_no_secrets_and_saves_a_seat_there() {
    let (ana, (_first, first), (_second, second)) = (Ana::new(), server(&[]), server(&[]));
    let tunnel = Relay::plain_to(&first);
    let key = ana.registers(&tunnel.address);
    let mut waiting = ana.runs("join", &tunnel.address);
    waiting.sees("Aguardando");
    tunnel.switch_to(&second);
    waiting.sees("restabelecida").sees("Aguardando");
    assert!(!tunnel.heard().contains(&key) && !tunnel.heard().contains("token"));

    let _bia = Client::start(&format!("join {second} --name Bia"));
    waiting.sees("posição 1");
    drop(waiting);
    ana.runs("join", &second).sees("Partida retomada");
}

#[test]
fn servers_with_no_id_behind_one_address_each_keep_their_key() {
    let (ana, (_first, first), (_second, second)) = (Ana::new(), server(&[]), server(&[]));
    let tunnel = Relay::plain_to(&first);
    tunnel.set().refuses_about = true;
    ana.registers(&tunnel.address);
    tunnel.switch_to(&second);
    ana.registers(&tunnel.address);
    for target in [&first, &second] {
        tunnel.switch_to(target);
        ana.is_let_in(&tunnel.address);
    }
}

#[test]
fn a_key_filed_by_address_goes_under_the_id_of_the_server_that_needs_it() {
    let (ana, (_first, first), (_second, second)) = (Ana::new(), server(&[]), server(&[]));
    let tunnel = Relay::plain_to(&first);
    tunnel.set().refuses_about = true;
    let key = ana.registers(&tunnel.address);
    tunnel.set().refuses_about = false;

    tunnel.switch_to(&second);
    ana.runs("ranking", &tunnel.address).exits().shows(&[]);
    assert!(!tunnel.heard().contains(&key));

    tunnel.switch_to(&first);
    ana.runs("ranking", &tunnel.address).exits().shows(&[]);
    ana.is_let_in(&first);

    tunnel.switch_to(&second);
    Ana::new().registers(&second);
    ana.runs("join", &tunnel.address).exits().fails_with(&["Esse nome"]);
    assert!(!tunnel.heard().contains(&key));
}

#[test]
fn a_seat_filed_by_address_goes_under_the_id_of_the_server_that_knows_it() {
    let (ana, (_first, first), (_second, second)) = (Ana::new(), server(&[]), server(&[]));
    let tunnel = Relay::plain_to(&first);
    tunnel.set().refuses_about = true;
    let _bia = ana.leaves_a_seat(&tunnel.address, &first);
    ana.runs("join", &tunnel.address).sees("Partida retomada");
    tunnel.set().refuses_about = false;

    tunnel.switch_to(&second);
    assert!(!ana.runs("join", &tunnel.address).sees("Aguardando").kill().output.contains("aquela partida"));
    tunnel.switch_to(&first);
    ana.runs("join", &tunnel.address).sees("Partida retomada");
    ana.runs("join", &first).sees("Partida retomada");
}

#[test]
fn a_server_that_gains_an_id_in_mid_match_is_played_on() {
    let (ana, (_server, real)) = (Ana::new(), server(&[]));
    let tunnel = Relay::to(&real);
    tunnel.set().refuses_about = true;
    let _bia = ana.leaves_a_seat(&tunnel.address, &real);
    let mut playing = ana.runs("join", &tunnel.address);
    playing.sees("posição 1");
    tunnel.set().refuses_about = false;
    tunnel.switch_to(&real);
    playing.sees("restabelecida");
    drop(playing);
    ana.runs("join", &real).sees("Partida retomada");
}

#[test]
fn a_damaged_file_of_keys_is_not_written_over() {
    let (ana, (_first, first), (_second, second)) = (Ana::new(), server(&[]), server(&[]));
    let tunnel = Relay::plain_to(&first);
    tunnel.set().refuses_about = true;
    ana.registers(&tunnel.address);
    let file = fs::read_dir(ana.0.path().join("batalha/keys")).unwrap().next().unwrap().unwrap().path();
    let damaged = fs::read_to_string(&file).unwrap() + "}";
    fs::write(&file, &damaged).unwrap();
    tunnel.switch_to(&second);
    ana.runs("register", &tunnel.address).exits().shows(&["não pôde ser salva", ".json"]);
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
