//! An internet of the test's own: a relay, and homes behind routers. It has no route to anywhere else.
//!
//! ```text
//! computer ─ router ─ internet ─ router ─ computer
//!                        │
//!                      relay
//! ```

use std::fs;
use std::process::Command;

use tempfile::TempDir;

use super::relay;
use crate::authority::{Authority, VALID};
use crate::connection::lan::Machine;
use crate::skip::{has, skip};
use crate::support::{Client, PROGRAM, PYTHON};
use crate::terminal::{self, Terminal};

/// Routers with this rule keep a computer's port whoever it writes to, so a hole can be punched.
pub const SAME_PORT: &str = "add rule home leaving oifname wan masquerade";
pub const RANDOM_PORTS: &str = "add rule home leaving oifname wan masquerade fully-random";
pub const NO_UDP: &str = "add rule home leaving oifname wan masquerade
    add rule home passing meta l4proto udp drop";

/// Nothing comes in unasked. `out` counts the packets that leave, and `dns` the names that are looked up.
const ROUTER: &str = "table ip home {
    counter out {}
    counter dns {}
    chain arriving {
        type filter hook prerouting priority filter
        iifname wan ct state new drop
        iifname lan meta l4proto { udp, tcp } th dport 53 counter name dns
    }
    chain passing {
        type filter hook forward priority filter
        oifname wan counter name out
    }
    chain leaving { type nat hook postrouting priority srcnat; }
}";

/// Runs a program that trusts the relay alone, and asks the router for names. `ip netns exec` keeps the mount to it.
const SET_UP: &str = r#"mount --bind resolv.conf /etc/resolv.conf &&
    exec env -u SSL_CERT_DIR SSL_CERT_FILE="$PWD/root.pem" "$0" "$@""#;

pub struct Internet {
    core: Machine,
    relays_machine: Machine,
    authority: Authority,
    homes: u8,
}

pub struct Home {
    router: Machine,
    /// Its network is 192.168.N.0, and its public one 203.0.113.(16 × N).
    number: u8,
    computers: u8,
}

pub struct Computer {
    machine: Machine,
    /// Its user's files, which outlast a program.
    pub folder: TempDir,
}

impl Internet {
    /// Where it cannot be made, it says that the test is skipped.
    pub fn new() -> Option<Internet> {
        let core = Machine::new().inspect_err(|reason| skip(&format!("no test network ({reason})"))).ok();
        let (core, relays_machine) = (core.filter(|_| has("nft"))?, Machine::new().unwrap());
        forwards(&core);
        cable(&core, "relay", &relays_machine, "eth0");
        core.ip("address add 198.51.100.254/24 dev relay").unwrap();
        connect(&relays_machine, "eth0", &format!("{}/24", relay::ADDRESS), "198.51.100.254");
        Some(Internet { core, relays_machine, authority: Authority::new(), homes: 0 })
    }

    /// It runs until it is dropped.
    pub fn start_relay(&self) -> Client {
        relay::start(&self.relays_machine, self.authority.issue(relay::ADDRESS, VALID))
    }

    pub fn swallow_packets_for_the_relay(&self) {
        self.core.ip(&format!("route add blackhole {}", relay::ADDRESS)).unwrap();
    }

    /// Until this is dropped, a packet takes so long from one place to another.
    pub fn delay(&self, milliseconds: u32) -> Client {
        let mut command = self.core.command(PYTHON);
        command.args(["-c", include_str!("delay.py"), &milliseconds.to_string()]);
        let mut delay = Client::spawn(command);
        delay.sees("delaying");
        delay
    }

    pub fn add_home(&mut self, rules: &str) -> Home {
        self.homes += 1;
        let home = Home { router: Machine::new().unwrap(), number: self.homes, computers: 0 };
        let line = format!("home{}", home.number);
        forwards(&home.router);
        nft(&home.router, &format!("{ROUTER}\n{rules}"));
        home.router.ip("link add lan up type bridge").unwrap();
        home.router.ip(&format!("address add {}/24 dev lan", home.local(1))).unwrap();
        cable(&self.core, &line, &home.router, "wan");
        self.core.ip(&format!("address add {}/28 dev {line}", home.public(1))).unwrap();
        connect(&home.router, "wan", &format!("{}/28", home.public(2)), &home.public(1));
        home
    }

    pub fn add_computer(&self, home: &mut Home) -> Computer {
        let computer = Computer { machine: Machine::new().unwrap(), folder: TempDir::new().unwrap() };
        fs::copy(self.authority.root(), computer.folder.path().join("root.pem")).unwrap();
        computer.machine.ip("link set lo up").unwrap();
        home.plug_in(&computer);
        computer
    }
}

impl Home {
    fn plug_in(&mut self, computer: &Computer) {
        self.computers += 1;
        let socket = format!("socket{}", self.computers);
        cable(&self.router, &socket, &computer.machine, "eth0");
        self.router.ip(&format!("link set {socket} master lan")).unwrap();
        connect(&computer.machine, "eth0", &format!("{}/24", self.local(1 + self.computers)), &self.local(1));
        fs::write(computer.folder.path().join("resolv.conf"), format!("nameserver {}\n", self.local(1)))
            .unwrap();
    }

    /// As when a laptop goes from the Wi-Fi to a phone's hotspot.
    pub fn take_in(&mut self, computer: &Computer) {
        computer.machine.ip("link delete eth0").unwrap();
        self.plug_in(computer);
    }

    /// As when the provider hands out a new address. No computer is told.
    pub fn change_public_address(&self) {
        self.router.ip("address flush dev wan").unwrap();
        connect(&self.router, "wan", &format!("{}/28", self.public(3)), &self.public(1));
    }

    /// How many packets the router's counter of this name has seen.
    pub fn count(&self, counter: &str) -> u32 {
        let listing = nft(&self.router, &format!("list counter home {counter}"));
        listing.split_whitespace().skip_while(|word| *word != "packets").nth(1).unwrap().parse().unwrap()
    }

    fn local(&self, last: u8) -> String {
        format!("192.168.{}.{last}", self.number)
    }

    fn public(&self, last: u8) -> String {
        format!("203.0.113.{}", 16 * self.number + last)
    }
}

impl Computer {
    pub fn start(&self, args: &str) -> Client {
        let mut command = self.machine.command("sh");
        command.args(["-c", SET_UP, PROGRAM]);
        Client::spawn_in(self.folder.path(), command, args)
    }

    pub fn start_full_screen(&self, args: &str) -> Terminal {
        let mut command = terminal::command(self.folder.path(), args);
        command.get_argv_mut().splice(..0, ["sh", "-c", SET_UP].map(Into::into));
        self.machine.spawn_full_screen(command)
    }
}

fn cable(one: &Machine, ones_end: &str, other: &Machine, others_end: &str) {
    one.ip(&format!("link add {ones_end} up type veth peer name {others_end} netns {}", other.name)).unwrap();
    other.ip(&format!("link set {others_end} up")).unwrap();
}

fn connect(machine: &Machine, link: &str, address: &str, gateway: &str) {
    machine.ip(&format!("address add {address} dev {link}")).unwrap();
    machine.ip(&format!("route add default via {gateway}")).unwrap();
    machine.wait_for_link(link);
}

fn forwards(machine: &Machine) {
    output_of(machine.command("sh").args(["-c", "echo 1 > /proc/sys/net/ipv4/ip_forward"]));
}

fn nft(machine: &Machine, rules: &str) -> String {
    output_of(machine.command("nft").arg(rules))
}

fn output_of(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}
