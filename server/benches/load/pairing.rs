//! How long a battle is held up while the largest Swiss tournament is paired and seated beside it.

use std::net::SocketAddr;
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
const PACE: Duration = Duration::from_millis(1);

pub async fn run() {
    eprintln!("A tournament of {ENTRANTS}");
    let folder = data_folder();
    let mut command = Process::server_command(Some(folder.path()));
    let process = Process::start(
        command.args(["--rolls", "4", "--grace-seconds", "0"]).env("BATALHA_HOST_KEY", HOST_KEY),
    );
    let mut room = Room::open(process.address);

    println!("\n| round | the slowest move of another battle | its median |\n|---|---|---|");
    for round in 1..=ROUNDS {
        let mut duel = Duel::start(process.address).await;
        // The room has a thread of its own, so that its work is not timed.
        let playing = tokio::task::spawn_blocking(move || room.play_round());
        let mut times = Vec::new();
        while !playing.is_finished() {
            times.push(duel.play(None).await.latency);
            tokio::time::sleep(PACE).await;
        }
        room = playing.await.expect("a whole round");
        times.sort();
        println!("| {round} | {:.1?} | {:.1?} |", times[times.len() - 1], times[times.len() / 2]);
        drop(duel);
        while !room.host.ask(json!({"type": "list"}), "matches").contains(r#""matches":[]"#) {}
    }
    assert!(room.host.ask(json!({"type": "tournament"}), "tournament").contains(r#""state":"finished""#));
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
