//! Many slow battles with a tournament among them, then a SIGKILL, and everyone back at once.

use std::io::Write;
use std::time::{Duration, Instant};

use serde_json::json;
use tempfile::TempDir;
use tokio::time::sleep;

use crate::crowd::Crowd;
use crate::peer::{HOST_KEY, Peer};
use crate::process::Process;
use crate::sample::{Sample, measure};
use crate::subject::data_folder;
use crate::wire::Transport::{Tcp, WebSocket};

pub const CROWD: usize = 8000;
const ENTRANTS: usize = 256;
/// The battles that are not the tournament's.
const FRIENDLY: usize = CROWD - ENTRANTS / 2;
const PACE: Duration = Duration::from_secs(1);
/// Quick, so that several rounds are paired while the crowd is measured.
const ENTRANTS_PACE: Duration = Duration::from_millis(100);

pub async fn run() {
    eprintln!("{CROWD} stored battles, a move a second in each");
    let folder = data_folder();
    let process =
        Process::start(Process::server_command(Some(folder.path())).env("BATALHA_HOST_KEY", HOST_KEY));
    let empty = process.kibibytes();
    let mut host = Peer::host(process.address);
    host.ask(
        json!({"type": "open_tournament", "name": "Cup", "format": "swiss", "break_seconds": 0}),
        "tournament",
    );
    let entrants = Crowd::enter_tournament(process.address, ENTRANTS, ENTRANTS_PACE);
    entrants.until(|tally| tally.entered == ENTRANTS).await;
    let crowd = Crowd::join_over(&[Tcp, Tcp, Tcp, WebSocket], process.address, FRIENDLY, Some(PACE));
    crowd.until_settled(FRIENDLY).await;
    sleep(PACE * 2).await;

    host.send(json!({"type": "next_round"}));
    let Sample { per_second, latencies: [p50, p99] } = measure(&crowd, PACE * 30).await;
    let memory = (process.kibibytes() - empty) / CROWD as f64;
    let rounds = entrants.tally.borrow().knockouts / ENTRANTS;
    assert_eq!(entrants.tally.borrow().faults, 0, "an entrant was refused or dropped");
    assert!(per_second > FRIENDLY as f64 * 0.95 && rounds > 0, "battles have stalled");
    println!(
        "\n{CROWD} battles: {per_second:.0} decisions a second, none dropped, p50 {p50:.1?}, p99 {p99:.1?}"
    );
    println!(
        "Rounds of the tournament: {rounds}. Memory a battle: {memory:.1} KiB. A disk sync: {:.1?}",
        sync_time(&folder)
    );

    eprintln!("killing and restarting it");
    drop(process);
    let tokens = std::mem::take(&mut crowd.tally.borrow_mut().tokens);
    drop((crowd, entrants));
    sleep(PACE).await;
    let start = Instant::now();
    let process = Process::server(Some(folder.path()));
    let listening = start.elapsed();
    Crowd::resume(process.address, tokens, PACE).until(|tally| tally.seated == FRIENDLY * 2).await;
    println!(
        "Restart: listening after {listening:.2?}, all {} players resumed {:.2?} after the start",
        FRIENDLY * 2,
        start.elapsed()
    );
}

/// The median time to write a page and sync it.
fn sync_time(folder: &TempDir) -> Duration {
    let mut file = tempfile::tempfile_in(folder).expect("a file");
    let mut times = [(); 21].map(|()| {
        let start = Instant::now();
        file.write_all(&[1; 4096]).and_then(|()| file.sync_all()).expect("a sync");
        start.elapsed()
    });
    times.sort();
    times[times.len() / 2]
}
