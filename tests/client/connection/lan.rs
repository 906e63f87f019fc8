//! A host and a guest on a network of their own, which has no way to the internet.
//!
//! Nothing here may run outside its namespace: it would announce itself to the real network.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use portable_pty::CommandBuilder;
use tempfile::TempDir;

use crate::skip::skip;
use crate::support::{Client, IN_ORDER, PATIENCE, PROGRAM};
use crate::terminal::{self, SMALL, Terminal};

const HOST_V4: &str = "192.0.2.1";
const GUEST_V4: &str = "192.0.2.2";
const NEW_V4: &str = "192.0.2.7";
const HOST_V6: &str = "2001:db8::1";

/// A network namespace, deleted on drop.
pub struct Machine {
    pub name: String,
}

impl Machine {
    pub fn new() -> Result<Machine, String> {
        let name = format!("batalha-test-{:016x}", rand::random::<u64>());
        ip(&format!("netns add {name}")).map(|_| Machine { name })
    }

    pub fn ip(&self, args: &str) -> Result<String, String> {
        ip(&format!("-netns {} {args}", self.name))
    }

    /// The kernel may take a second to notice the cable, and mDNS passes over a link that is down.
    pub fn wait_for_link(&self, name: &str) {
        let start = Instant::now();
        while !self.ip(&format!("link show dev {name}")).unwrap().contains("state UP") {
            assert!(start.elapsed() < PATIENCE, "the link never came up");
        }
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new("ip");
        command.args(["netns", "exec", &self.name, program]);
        command
    }

    pub fn start(&self, args: &str) -> Client {
        Client::start_by(self.command(PROGRAM), args)
    }

    pub fn start_in(&self, home: &Path, args: &str) -> Client {
        Client::spawn_in(home, self.command(PROGRAM), args)
    }

    pub fn start_full_screen(&self, home: &Path, args: &str) -> Terminal {
        self.spawn_full_screen(terminal::command(home, args))
    }

    pub fn spawn_full_screen(&self, mut command: CommandBuilder) -> Terminal {
        command.get_argv_mut().splice(..0, ["ip", "netns", "exec", &self.name].map(Into::into));
        Terminal::spawn(command, SMALL)
    }

    /// Its packets for `other` go to a card that isn't there, so they are lost and nothing is closed.
    fn loses_packets_for(&self, other: &str) {
        self.ip(&format!("neighbour replace {other} lladdr 02:00:00:00:00:01 dev eth0 nud permanent"))
            .unwrap();
    }

    /// As when the router hands out a new address.
    fn move_to_new_address(&self) {
        self.ip(&format!("address delete {HOST_V4}/24 dev eth0")).unwrap();
        self.ip(&format!("address add {NEW_V4}/24 dev eth0")).unwrap();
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
pub fn classroom() -> Option<[Machine; 2]> {
    wire([&format!("{HOST_V4}/24"), &format!("{GUEST_V4}/24")])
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
        machines.iter().for_each(|machine| machine.wait_for_link("eth0"));
        Ok(machines)
    };
    build().inspect_err(|reason: &String| skip(&format!("no test network ({reason})"))).ok()
}

/// Ash, hosting and waiting for an opponent.
fn ash_hosting(machine: &Machine, flags: &str) -> Client {
    let mut ash = machine.start(&format!("host --name Ash {flags}"));
    ash.sees("Aguardando um adversário");
    ash
}

#[test]
fn the_menu_hosts_a_stored_class_which_is_listed_and_offers_the_roll_call_at_a_new_address() {
    let Some([host, guest]) = classroom() else { return };
    let (teachers, students) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    std::fs::write(teachers.path().join("sexto.csv"), "Rui Tavares\n").unwrap();
    let mut first_lesson = host.start_full_screen(teachers.path(), "host --no-play --class sexto.csv");
    first_lesson.draws("abrir chamada").types("o").draws("A chamada está aberta");
    guest.start(&format!("join {HOST_V4} --name Rui")).sees("como Rui");
    first_lesson.types("\x03").exits();
    host.move_to_new_address();

    let mut desk = host.start_full_screen(teachers.path(), "");
    desk.draws("Mais").types("6").draws("sem jogar").types("7").draws("2 Sem turma").types("1");
    desk.draws("O endereço mudou").types("o").draws("A chamada está aberta");
    let mut rui = guest.start_full_screen(students.path(), "join");
    rui.draws("   turma").types("1").draws("Responder à chamada").types("2").draws("matrícula");
    rui.types("rui\r").draws("Você é Rui");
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
    guest.loses_packets_for(HOST_V4);
    let finished = guest.start(&format!("join {HOST_V4} --name Misty")).exits();
    finished.fails_with(&[HOST_V4, "firewall", "Wi-Fi", "--lan"]);
}

#[test]
fn the_projector_shows_who_waits_opens_a_match_and_shows_the_ranking() {
    let Some([host, guest]) = classroom() else { return };
    let mut projector = host.start("host --no-play");
    projector.sees("batalha join").sees(HOST_V4).sees("Escolha: ");
    let mut ash = guest.start(&format!("join {HOST_V4} --name Ash"));
    projector.sees("Ash").sees("esperando");
    let mut misty = guest.start(&format!("join {HOST_V4} --name Misty"));
    projector.sees("1 - #1 Ash vs Misty").types("1\n").sees("Você está assistindo");

    misty.types(IN_ORDER);
    ash.types(IN_ORDER).types("1\n");
    projector.sees("Squirtle atacou Squirtle!");
    misty.types("desistir\n");
    projector.sees("Vencedor: Ash!").sees("RANKING").sees("Ash").sees("Misty");
    projector.types("0\n").exits().shows(&[]);
}

#[test]
fn the_projector_outlasts_the_end_of_its_input() {
    let Some([host, guest]) = classroom() else { return };
    let mut projector = host.start("host --no-play");
    projector.ends_input().sees("Escolha: ");
    let _ash = guest.start(&format!("join {HOST_V4} --name Ash"));
    projector.sees("Ash").sees("esperando");
    let _misty = guest.start(&format!("join {HOST_V4} --name Misty"));
    projector.sees("#1 Ash vs Misty");
}

#[test]
fn a_host_who_leaves_is_warned_of_the_matches_being_played() {
    for (flags, warning) in [("", "Partidas interrompidas: 1"), ("--in-memory", "só na memória: 1")] {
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

#[test]
fn a_match_goes_on_when_the_hosts_address_changes() {
    let Some([host, guest]) = classroom() else { return };
    let home = TempDir::new().unwrap();
    let mut ash = ash_hosting(&host, "--server-name Sala-3");
    let mut misty = guest.start_in(home.path(), "join --name Misty");
    misty.sees(&format!("1 - Sala-3 ({HOST_V4}:7151)")).types("1\n").sees("posição 1");
    ash.types(IN_ORDER);

    host.move_to_new_address();
    ash.sees(&format!("Sala-3 · Servidor: {NEW_V4}\n"));
    misty.sees("Tentando reconectar").sees("restabelecida").types(IN_ORDER);
    ash.sees("TURNO DE ASH");

    drop(misty);
    let mut misty = guest.start_in(home.path(), "join --name Misty");
    misty.sees(&format!("1 - Último usado: Sala-3 ({NEW_V4}:7151)")).sees("2 - Digitar um endereço");
    misty.types("1\n").sees("Partida retomada");
}

#[test]
fn a_silent_outage_heals_in_a_match_in_the_lobby_and_on_the_tournaments_page() {
    let Some([host, guest]) = classroom() else { return };
    let home = TempDir::new().unwrap();
    let mut projector = host.start("host --no-play --tournament knockout");
    projector.sees("Escolha: ");
    let mut ash = guest.start(&format!("join {HOST_V4} --name Ash"));
    let mut misty = host.start("join localhost --name Misty");
    let mut idle = ["Brock", "Gary"]
        .map(|name| guest.start_full_screen(home.path(), &format!("join {HOST_V4} --name {name}")));
    idle[0].draws("Saguão");
    idle[1].draws("Saguão").types("1").draws("treinar com o computador");
    ash.sees("posição 1");
    misty.sees("posição 1");

    guest.loses_packets_for(HOST_V4);
    host.loses_packets_for(GUEST_V4);
    ash.sees("Tentando reconectar");
    for terminal in &mut idle {
        terminal.draws("Reconectando");
    }
    misty.sees("Ash perdeu a conexão");
    for (machine, other) in [(&host, GUEST_V4), (&guest, HOST_V4)] {
        machine.ip(&format!("neighbour delete {other} dev eth0")).unwrap();
    }

    ash.sees("restabelecida").types(IN_ORDER);
    misty.sees("Ash voltou").types(IN_ORDER).sees("TURNO DE");
    for (terminal, page) in idle.iter_mut().zip(["Saguão", "treinar com o computador"]) {
        terminal.draws_until(page, |screen| screen.contains(page) && !screen.contains("Reconectando"));
    }
}

#[test]
fn the_password_of_the_environment_is_for_the_first_server_joined_alone() {
    let Some([host, guest]) = classroom() else { return };
    let home = TempDir::new().unwrap();
    let _servers = ["Primeiro --port 7152", "Segundo"]
        .map(|flags| ash_hosting(&host, &format!("--password giz --server-name {flags}")));
    let mut command = terminal::command(home.path(), "join --name Misty --plain");
    command.env("BATALHA_PASSWORD", "giz");
    let mut misty = guest.spawn_full_screen(command);
    let choose = |terminal: &mut Terminal, row: &str| {
        let screen = terminal.sees(row).screen();
        let number = screen.rsplit_once(row).unwrap().0.chars().last().unwrap();
        terminal.types(format!("{number}\n"));
    };
    choose(&mut misty, " - Primeiro");
    misty.sees("Jogar agora").types("0\n").sees("Último usado");
    choose(&mut misty, " - Segundo");
    misty.sees("Senha do servidor");
}

#[test]
fn a_last_server_of_format_1_is_offered() {
    let Some([_host, guest]) = classroom() else { return };
    let home = TempDir::new().unwrap();
    std::fs::create_dir(home.path().join("batalha")).unwrap();
    let saved = include_str!("../../fixtures/saved-1/last-server.json");
    std::fs::write(home.path().join("batalha/last-server.json"), saved).unwrap();
    guest.start_in(home.path(), "join").sees("Último usado (127.0.0.1:34067)");
}

#[test]
fn the_address_that_others_can_reach_comes_first() {
    let Some([host, _guest]) = wire(["169.254.7.7/16", "169.254.7.8/16"]) else { return };
    let adapters = [
        ("docker0", "", "172.17.0.1"),
        ("ethernet2", "address 0a:00:27:00:00:05", "192.168.56.1"),
        ("tun0", "", "10.8.0.2"),
        ("eth1", "", "198.51.100.1"),
        ("wlan0", "", HOST_V4),
    ];
    for (name, hardware, address) in adapters {
        host.ip(&format!("link add {name} {hardware} type veth peer name to-{name}")).unwrap();
        host.ip(&format!("address add {address}/24 dev {name}")).unwrap();
        host.ip(&format!("link set to-{name} up")).unwrap();
        host.ip(&format!("link set {name} up")).unwrap();
        host.wait_for_link(name);
    }
    let comes_first =
        |address: &str| drop(host.start("host --no-play").sees(&format!("Servidor: {address}\n")).kill());
    comes_first("198.51.100.1");
    host.ip(&format!("route add default via {GUEST_V4} metric 600")).unwrap();
    comes_first(HOST_V4);
    host.ip("route add default via 10.8.0.1 metric 50").unwrap();
    host.ip("link delete eth1").unwrap();
    comes_first(HOST_V4);
}

#[test]
fn a_lost_server_is_preferred_to_another_at_its_old_address() {
    let Some([host, guest]) = classroom() else { return };
    let data = TempDir::new().unwrap();
    let mut projector = host.start_in(data.path(), "host --no-play");
    projector.sees("Escolha: ");
    let mut ash = guest.start("join --name Ash");
    ash.types("1\n").sees("Aguardando");
    ash.signal("STOP");
    drop(projector);
    let mut other = host.start("host --no-play");
    let mut projector = host.start_in(data.path(), "host --no-play --port 7152");
    other.sees("Escolha: ");
    guest.start("join --name Misty").sees(":7152)");
    ash.signal("CONT");
    projector.sees("Ash").sees("esperando");
}

#[test]
fn plain_mode_keeps_looking_and_gives_no_number_twice() {
    let Some([host, guest]) = classroom() else { return };
    let mut misty = guest.start("join --name Misty");
    misty.sees("1 - Digitar um endereço").sees("Escolha: ");
    let first = ash_hosting(&host, "--server-name Primeiro");
    misty.sees("2 - Primeiro");
    // Killed, so it says no goodbye.
    drop(first);
    misty.sees("\n\n1 - Digitar um endereço ou colar um convite\n0 - Voltar");
    let _second = ash_hosting(&host, "--server-name Segundo");
    misty.sees("3 - Segundo").types("2\n").sees("Opção inválida");
    misty.types("3\n").sees("Ash vs Misty");
}

#[test]
fn the_full_screen_forgets_a_stopped_server_and_a_dead_address() {
    let Some([host, guest]) = classroom() else { return };
    let home = TempDir::new().unwrap();
    let first = ash_hosting(&host, "--server-name Primeiro --port 7152");
    let mut misty = guest.start_full_screen(home.path(), "join --name Misty");
    misty.draws("1 Primeiro");
    let _second = ash_hosting(&host, "--server-name Segundo");
    misty.draws(&format!("3 Segundo ({HOST_V4}:7151)"));
    drop(first);
    host.move_to_new_address();
    let moved = format!("3 Segundo ({NEW_V4}:7151)");
    misty.draws_until(&moved, |screen| screen.contains(&moved) && !screen.contains("Primeiro"));
    misty.types("13").sees(&format!("{NEW_V4}:7151")).sees("Saguão");
}

#[test]
fn the_hosts_screen_shows_live_addresses_only() {
    let Some([host, _guest]) = classroom() else { return };
    let home = TempDir::new().unwrap();
    host.ip("link add unplugged type veth peer name loose").unwrap();
    host.ip("address add 198.51.100.1/24 dev unplugged").unwrap();
    host.ip("link set unplugged up").unwrap();
    let mut projector = host.start_full_screen(home.path(), "host --no-play --server-name Sala-3");
    projector.draws("batalha join");
    let screen = projector.screen();
    assert!(
        screen.contains(&format!("Sala-3 · Servidor: {HOST_V4}")) && !screen.contains("198.51"),
        "{screen}"
    );
    host.move_to_new_address();
    projector.draws_until(NEW_V4, |screen| screen.matches(NEW_V4).count() == 3);
    host.ip("link set eth0 down").unwrap();
    projector.draws_until("no network", |screen| screen.matches("sem rede").count() == 2);
}

#[test]
fn a_silent_ipv6_address_does_not_hide_a_good_ipv4_one() {
    let Some([host, guest]) = classroom() else { return };
    let _ash = ash_hosting(&host, "");
    guest.ip("address add 2001:db8::2/64 dev eth0 nodad").unwrap();
    guest.loses_packets_for(HOST_V6);
    let home = TempDir::new().unwrap();
    std::fs::write(home.path().join("hosts"), format!("{HOST_V6} sala\n{HOST_V4} sala\n")).unwrap();
    // `ip netns exec` gives the command mounts of its own.
    let mut command = guest.command("sh");
    command.args(["-c", r#"mount --bind hosts /etc/hosts && exec "$0" "$@""#, PROGRAM]);
    Client::spawn_in(home.path(), command, "join sala --name Misty").sees("Ash vs Misty");
}

#[test]
fn the_host_shows_the_pages_address_and_its_qr_code_on_both_screens() {
    let Some([hosts_machine, _guest]) = classroom() else { return };
    let (home, address) = (TempDir::new().unwrap(), format!("abra:  http://{HOST_V4}:7151"));
    let corner = "██ ▄▄▄▄▄ █";
    hosts_machine.start("host --no-play").sees(&address).sees(corner).kill();
    let mut desk = hosts_machine.start_full_screen(home.path(), "host --no-play");
    desk.draws(&address)
        .types("g")
        .draws(corner)
        .types("x")
        .draws("código QR")
        .resize((120, 30))
        .draws(corner);
    drop(desk);
    let mut waiting =
        hosts_machine.start_full_screen(home.path(), "host --name Ash --game pokemon --data nova");
    let texts = ["Aguardando um adversário", &address, corner, "A pasta de dados é nova"];
    waiting.draws_until("the QR code", |screen| texts.iter().all(|text| screen.contains(text)));
    drop(waiting);
    let without = hosts_machine.start("host --no-play --no-web --port 0").sees("Escolha").kill().output;
    assert!(!without.contains("http") && !without.contains("navegador"), "{without}");
}
