//! How long a battle is held up while the largest Swiss tournament is paired and seated beside it.

use std::net::SocketAddr;
use std::path::Path;
use std::time::Duration;

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use crate::duel::Duel;
use crate::peer::{HOST_KEY, Peer};
use crate::process::Process;
use crate::subject::data_folder;

const ENTRANTS: usize = 256;
const ROUNDS: usize = 8;
const MOVES_AFTERWARDS: usize = 50;
const PACE: Duration = Duration::from_millis(1);

pub async fn run() {
    eprintln!("A tournament of {ENTRANTS}");
    let folder = data_folder();
    let process = start_server(folder.path());
    println!("\n| round | the slowest move of another battle | its median |\n|---|---|---|");
    for (round, mut times) in (1..).zip(moves_beside_a_swiss(process.address).await) {
        times.sort();
        println!("| {round} | {:.1?} | {:.1?} |", times[times.len() - 1], times[times.len() / 2]);
    }
}

/// Every attack misses, so that a battle can be timed for long.
pub fn start_server(folder: &Path) -> Process {
    let mut command = Process::server_command(Some(folder));
    Process::start(command.args(["--rolls", "4", "--grace-seconds", "0"]).env("BATALHA_HOST_KEY", HOST_KEY))
}

/// For each round, how long the moves of another battle took.
pub async fn moves_beside_a_swiss(address: SocketAddr) -> Vec<Vec<Duration>> {
    let (mut room, mut rounds) = (Room::open(address), Vec::new());
    for _ in 0..ROUNDS {
        // The room has a thread of its own, so that its work is not timed.
        let duel = Duel::start(address).await;
        let playing = tokio::task::spawn_blocking(move || room.play_round());
        rounds.push(moves_until(duel, || playing.is_finished()).await);
        room = playing.await.expect("a whole round");
        until_no_match_is_left(&mut room.host).await;
    }
    assert!(room.host.ask(json!({"type": "tournament"}), "tournament").contains(r#""state":"finished""#));
    rounds
}

/// It goes on for a little longer, since subscribers hear of things a little later.
pub async fn moves_until(mut duel: Duel, is_done: impl Fn() -> bool) -> Vec<Duration> {
    let (mut times, mut left) = (Vec::new(), MOVES_AFTERWARDS);
    while left > 0 {
        times.push(duel.play(None).await.latency);
        tokio::time::sleep(PACE).await;
        left -= usize::from(is_done());
    }
    times
}

pub async fn until_no_match_is_left(host: &mut Peer) {
    while !host.ask(json!({"type": "list"}), "matches").contains(r#""matches":[]"#) {
        tokio::time::sleep(Duration::from_millis(100)).await;
    }
}

struct Room {
    host: Peer,
    entrants: Vec<Peer>,
    dice: StdRng,
}

impl Room {
    fn open(address: SocketAddr) -> Room {
        let mut host = Peer::host(address);
        host.ask(
            json!({"type": "open_tournament", "name": "Cup", "format": "swiss", "break_seconds": null}),
            "tournament",
        );
        let enter = |number| {
            let mut entrant =
                Peer::greet(address, json!({"type": "hello", "name": format!("Entrant {number}")}));
            entrant.ask(json!({"type": "enter"}), "done");
            entrant
        };
        Room { host, entrants: (0..ENTRANTS).map(enter).collect(), dice: StdRng::seed_from_u64(1) }
    }

    /// Seats a round, has one side of each battle give up, and has everyone ask for the standings at once.
    fn play_round(mut self) -> Room {
        self.host.ask(json!({"type": "next_round"}), "done");
        let losing_seats: Vec<u64> = (0..ENTRANTS / 2).map(|_| self.dice.random_range(1..=2)).collect();
        for entrant in &mut self.entrants {
            let matched: Value = serde_json::from_str(&entrant.until("matched")).expect("JSON");
            let id = matched["match"].as_u64().expect("a match's number") as usize;
            if matched["seat"] == losing_seats[id % losing_seats.len()] {
                entrant.ask(json!({"type": "forfeit"}), "ended");
            }
        }
        self.entrants.iter_mut().for_each(|entrant| entrant.send(json!({"type": "tournament"})));
        self.entrants.iter_mut().for_each(|entrant| drop(entrant.until("tournament")));
        self
    }
}
