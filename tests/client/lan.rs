//! A host and a guest on a network of their own, which has no way to the internet.
//!
//! Nothing here may run outside its namespace: it would announce itself to the real network.

use std::io::{self, Write};
use std::process::Command;
use std::time::{Duration, Instant};

use crate::support::{Client, IN_ORDER, PATIENCE, PROGRAM};

const HOST_V4: &str = "192.0.2.1";
const HOST_V6: &str = "2001:db8::1";

/// A network namespace, deleted on drop.
struct Machine {
    name: String,
}

impl Machine {
    fn new() -> Result<Machine, String> {
        let name = format!("batalha-test-{:016x}", rand::random::<u64>());
        ip(&format!("netns add {name}")).map(|_| Machine { name })
    }

    fn ip(&self, args: &str) -> Result<String, String> {
        ip(&format!("-netns {} {args}", self.name))
    }

    /// The kernel may take a second to notice the cable, and mDNS passes over a link that is down.
    fn wait_for_link(&self) {
        let start = Instant::now();
        while !self.ip("link show dev eth0").unwrap().contains("state UP") {
            assert!(start.elapsed() < PATIENCE, "the link never came up");
        }
    }

    fn start(&self, args: &str) -> Client {
        let mut command = Command::new("ip");
        command.args(["netns", "exec", &self.name, PROGRAM]);
        Client::start_by(command, args)
    }
}

impl Drop for Machine {
    fn drop(&mut self) {
        let _ = ip(&format!("netns delete {}", self.name));
    }
}

fn ip(args: &str) -> Result<String, String> {
    match Command::new("ip").args(args.split_whitespace()).output() {
        Ok(output) if output.status.success() => Ok(String::from_utf8_lossy(&output.stdout).into()),
        Ok(output) => Err(format!("ip {args}: {}", String::from_utf8_lossy(&output.stderr).trim())),
        Err(error) => Err(format!("ip: {error}")),
    }
}

/// The host's machine and the guest's, joined by a cable, with no default route.
fn classroom() -> Option<[Machine; 2]> {
    wire([&format!("{HOST_V4}/24"), "192.0.2.2/24"])
}

/// Two machines with these addresses. Where they cannot be made, it says that the test is skipped.
fn wire(addresses: [&str; 2]) -> Option<[Machine; 2]> {
    let build = || {
        let machines = [Machine::new()?, Machine::new()?];
        machines[0].ip(&format!("link add eth0 type veth peer name eth0 netns {}", machines[1].name))?;
        for (machine, address) in machines.iter().zip(addresses) {
            machine.ip(&format!("address add {address} dev eth0"))?;
            machine.ip("link set lo up")?;
            machine.ip("link set eth0 up")?;
        }
        machines.iter().for_each(Machine::wait_for_link);
        Ok(machines)
    };
    let skip = |reason: &String| {
        // The harness would hide what `eprintln!` printed.
        let test = std::thread::current();
        let line = format!("skipped {}: no test network ({reason})\n", test.name().unwrap_or_default());
        let _ = io::stderr().write_all(line.as_bytes());
    };
    build().inspect_err(skip).ok()
}

/// Ash, hosting and waiting for an opponent.
fn ash_hosting(machine: &Machine, flags: &str) -> Client {
    let mut ash = machine.start(&format!("host --name Ash {flags}"));
    ash.sees("Aguardando um adversário");
    ash
}

#[test]
fn a_host_and_a_guest_find_each_other_and_finish_a_battle_with_no_internet() {
    let Some([host, guest]) = classroom() else { return };
    // Ash's attacks are all critical, and Misty's all miss.
    let mut ash = ash_hosting(&host, "--rolls 5,0");
    let mut misty = guest.start("join --name Misty");
    misty.sees(&format!("({HOST_V4}:7151)")).sees("À espera: Ash").sees("Escolha: ").types("1\n");

    ash.types(format!("3 1 2 4 5 6\n{}", "1\n".repeat(11)));
    misty.types("2 6 3 5 4 1\n2\n1\n3\n1\n1\n4\n1\n1\n5\n1\n1\n6\n1\n1\n1\n");
    for player in [&mut misty, &mut ash] {
        let finished = player.sees("E agora?").types("0\n").exits();
        finished.shows(&["Ash vs Misty", "Todos os Pokémon de Misty foram derrotados.", "Vencedor: Ash!"]);
        assert!(!finished.output.contains("multicast") && !finished.output.contains("interrompidas"));
    }
}

#[test]
fn ipv6_alone_is_enough_whether_the_address_is_typed_or_found() {
    let Some([host, guest]) = wire([&format!("{HOST_V6}/64 nodad"), "2001:db8::2/64 nodad"]) else { return };
    let mut projector = host.start("host --no-play");
    projector.sees("Servidor: ").sees(HOST_V6);
    let mut ash = guest.start(&format!("join {HOST_V6} --name Ash"));
    ash.sees("Aguardando um adversário");
    guest.start(&format!("ranking [{HOST_V6}]:7151")).finish().shows(&["Ninguém terminou"]);
    guest.start("join --name Misty").sees("À espera: Ash").types("1\n").sees("Ash vs Misty");
}

#[test]
fn when_nothing_is_announced_the_guest_types_the_address_that_the_host_shows() {
    let Some([host, guest]) = classroom() else { return };
    // With `--bind` it announces nothing, which to a guest is the same as blocked multicast.
    let mut ash = ash_hosting(&host, &format!("--bind {HOST_V4}"));
    let mut misty = guest.start("join --name Misty");
    misty.sees("bloqueando a busca (multicast)").sees("1 - Digitar um endereço").types("1\n");
    misty.sees("Endereço do servidor").types(format!("{HOST_V4}:porta\n")).sees("Endereço inválido");
    misty.types(format!("{HOST_V4}\n")).sees("Ash vs Misty");
    ash.sees("posição 1").finish().shows(&[&format!("Servidor: {HOST_V4}\n"), "Ash vs Misty"]);
}

#[test]
fn a_swallowed_connection_is_given_up_with_its_likely_causes() {
    let Some([_host, guest]) = classroom() else { return };
    // Packets go to a card that isn't there, so nothing comes back, as behind a firewall.
    guest.ip(&format!("neighbour add {HOST_V4} lladdr 02:00:00:00:00:01 dev eth0 nud permanent")).unwrap();
    let start = Instant::now();
    let finished = guest.start(&format!("join {HOST_V4} --name Misty")).exits();
    finished.fails_with(&[HOST_V4, "firewall", "Wi-Fi", "--lan"]);
    assert!(start.elapsed() < Duration::from_secs(10), "it took {:?}", start.elapsed());
}

#[test]
fn the_projector_shows_who_waits_opens_a_match_and_shows_the_ranking() {
    let Some([host, guest]) = classroom() else { return };
    let mut projector = host.start("host --no-play");
    projector.sees("batalha join").sees(HOST_V4).sees("Ninguém terminou");
    let mut ash = guest.start(&format!("join {HOST_V4} --name Ash"));
    projector.sees("À espera: Ash");
    let mut misty = guest.start(&format!("join {HOST_V4} --name Misty"));
    projector.sees("1 - #1 Ash vs Misty").types("1\n").sees("Você está assistindo");

    misty.types(IN_ORDER);
    ash.types(IN_ORDER).types("1\n");
    projector.sees("Squirtle atacou Squirtle!");
    misty.types("desistir\n");
    projector.sees("Vencedor: Ash!").sees("RANKING").sees("Pontos").sees("Ash").sees("Misty");
    projector.types("0\n").exits().shows(&[]);
}

#[test]
fn the_projector_outlasts_the_end_of_its_input() {
    let Some([host, guest]) = classroom() else { return };
    let mut projector = host.start("host --no-play");
    projector.ends_input().sees("Escolha: ");
    let _ash = guest.start(&format!("join {HOST_V4} --name Ash"));
    projector.sees("À espera: Ash");
    let _misty = guest.start(&format!("join {HOST_V4} --name Misty"));
    projector.sees("#1 Ash vs Misty");
}

#[test]
fn a_host_who_leaves_is_warned_of_the_matches_being_played() {
    for (flags, warning) in [("", "foram interrompidas (1)"), ("--in-memory", "foram perdidas (1)")] {
        let Some([host, guest]) = classroom() else { return };
        let mut projector = host.start(&format!("host --no-play {flags}"));
        projector.sees("Escolha: ");
        let mut players = ["Ash", "Misty"].map(|name| guest.start(&format!("join {HOST_V4} --name {name}")));
        for player in &mut players {
            player.sees("posição 1");
        }
        projector.types("0\n").exits().shows(&[warning]);
        for player in &mut players {
            player.sees("O servidor foi desligado.");
        }
    }
}
