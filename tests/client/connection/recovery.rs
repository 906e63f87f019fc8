//! A server or a client dies in mid-battle, and both people play on.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::time::Duration;

use batalha_server::Server;
use tempfile::TempDir;

use crate::relay::Relay;
use crate::support::{Client, IN_ORDER, ash_and_misty, server, server_with};

pub fn stop(server: Server) {
    tokio::runtime::Builder::new_current_thread().build().unwrap().block_on(server.stop()).unwrap();
}

#[test]
fn a_restarted_server_is_found_again_and_the_same_prompt_goes_on() {
    let data = TempDir::new().unwrap();
    let (first, address) = server_with(|config| config.data = Some(data.path().into()));
    let (mut ash, mut misty) = ash_and_misty(&address, "");
    ash.types("3\n1\n").sees("posição 3: ");
    stop(first);
    ash.sees("Tentando reconectar");
    misty.sees("Tentando reconectar").types(IN_ORDER).sees("ORDEM DO TIME");
    let _second = server_with(|config| {
        (config.data, config.address) = (Some(data.path().into()), address.parse().unwrap())
    });
    ash.sees("restabelecida").sees("posição 3: ").types("2 4 5 6\n1\n");
    misty.sees("Charmander atacou Squirtle!").sees("TURNO DE MISTY");
}

#[test]
fn a_server_that_kept_nothing_says_so_and_takes_a_waiting_player_back() {
    let (first, address) = server(&[]);
    let (mut ash, _misty) = ash_and_misty(&address, "");
    let mut brock = Client::start(&format!("join {address} --name Brock"));
    brock.sees("Aguardando");
    stop(first);
    let _second = server_with(|config| config.address = address.parse().unwrap());
    ash.exits().fails_with(&["não tem mais aquela partida"]);
    brock.sees("restabelecida").sees("Aguardando um adversário");
}

#[test]
fn a_move_that_the_link_swallowed_is_sent_again() {
    let (_server, real) = server(&[]);
    let relay = Relay::to(&real);
    relay.set().dies_with = Some("order");
    let mut ash = Client::start(&format!("join {} --name Ash", relay.plain()));
    ash.sees("Aguardando");
    let mut misty = Client::start(&format!("join {real} --name Misty"));
    misty.types(IN_ORDER);
    ash.types("3 1 2 4 5 6\n").sees("Tentando reconectar").sees("Ash\nPokémon ativo: Charmander");
}

#[test]
fn a_hello_that_arrives_after_a_later_attempt_unseats_nobody() {
    let (_server, real) = server(&[]);
    let relay = Relay::to(&real);
    let mut ash = Client::start(&format!("join {} --name Ash", relay.plain()));
    ash.sees("Aguardando");
    let mut misty = Client::start(&format!("join {real} --name Misty"));
    ash.sees("posição 1");
    relay.set().dies_with = Some("hello");
    relay.switch_to(&real);
    ash.sees("restabelecida");

    let (mut late, mut reply) = (TcpStream::connect(&real).unwrap(), String::new());
    writeln!(late, "{}", relay.hellos()[0]).unwrap();
    BufReader::new(late).read_line(&mut reply).unwrap();
    assert!(reply.contains(r#""type":"error""#), "{reply}");
    misty.types(IN_ORDER);
    ash.types(IN_ORDER).sees("TURNO DE ASH");
}

#[test]
fn a_killed_client_takes_its_seat_back_only_with_its_name() {
    let (home, (_server, address)) = (TempDir::new().unwrap(), server(&[50]));
    let join = |flags: &str| Client::start_in(home.path(), &format!("join {address} {flags}"));
    let mut ana = join("--name Ana");
    ana.types(IN_ORDER).sees("Aguardando");
    let mut bia = join("--name Bia");
    bia.types(IN_ORDER);
    ana.types("1\n").sees("Aguardando a jogada de Bia");
    join("--name Ana").finish().fails_with(&["em uso"]);
    drop(ana);
    bia.sees("Ana perdeu a conexão e tem 120 s").types("1\n").sees("Aguardando a jogada de Ana");
    join("").types("Ana\n").finish().shows(&["O nome Ana já está em uso"]);
    let mut ana = join("--name ana");
    ana.sees("Partida retomada").sees("2. Squirtle de Bia causou 16").sees("HP: 89/105").types("desistir\n");
    bia.sees("Ana voltou").sees("Ana desistiu");
    ana.sees("Vencedor: Bia").finish();
    join("--name Ana").sees("Aguardando um adversário");
}

#[test]
fn a_short_clock_is_announced() {
    let (_server, address) = server_with(|config| config.turn_time = Some(Duration::from_secs(25)));
    let (mut ash, _misty) = ash_and_misty(&address, "");
    ash.sees("s para a sua jogada").sees("posição 1: ");
}

#[test]
fn a_server_that_counts_matches_from_one_again_can_be_played_on() {
    let (first, address) = server(&[]);
    let (mut ash, mut misty) = ash_and_misty(&address, "");
    ash.types("desistir\n").sees("E agora?");
    misty.sees("E agora?");
    stop(first);
    let _second = server_with(|config| config.address = address.parse().unwrap());
    for player in [&mut ash, &mut misty] {
        player.sees("restabelecida").types("3\n");
    }
    ash.sees("posição 1");
}

#[test]
fn a_seat_outlasts_a_server_started_on_the_wrong_data() {
    let (home, data) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let (first, address) = server_with(|config| config.data = Some(data.path().into()));
    let join = |name: &str| Client::start_in(home.path(), &format!("join {address} --name {name}"));
    let (mut ana, _bia) = (join("Ana"), join("Bia"));
    ana.sees("posição 1");
    stop(first);
    let (wrong, _) = server_with(|config| config.address = address.parse().unwrap());
    ana.exits().fails_with(&["não tem mais aquela partida"]);
    stop(wrong);
    let _right = server_with(|config| {
        (config.data, config.address) = (Some(data.path().into()), address.parse().unwrap())
    });
    join("Ana").sees("Partida retomada");
}
