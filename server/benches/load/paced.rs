//! Many slow battles, then a SIGKILL, and everyone back at once.

use std::io::Write;
use std::time::{Duration, Instant};

use tempfile::TempDir;
use tokio::time::sleep;

use crate::crowd::Crowd;
use crate::process::Process;
use crate::sample::{Sample, measure};
use crate::subject::Subject;

pub const CROWD: usize = 8000;
const PACE: Duration = Duration::from_secs(1);

pub async fn run() {
    eprintln!("{CROWD} stored battles, a move a second in each");
    let (process, folder) = Subject::Stored.start();
    let empty = process.kibibytes();
    let crowd = Crowd::join(process.address, CROWD, Some(PACE));
    // A rushing player waits for a paced opponent, so not all settle soon.
    crowd.until(|tally| tally.seated == CROWD * 2 && tally.settled >= CROWD * 9 / 5).await;
    sleep(PACE * 2).await;
    let Sample { per_second, latencies: [p50, p99], .. } = measure(&process, &crowd, PACE * 10).await;
    let memory = (process.kibibytes() - empty) / CROWD as f64;
    let ended = crowd.tally.borrow().knockouts / 2;
    assert!(per_second > CROWD as f64 * 0.95 && ended > 0, "battles have stalled");
    println!(
        "\n{CROWD} battles: {per_second:.0} decisions a second, {ended} ended, none dropped, p50 {p50:.1?}, p99 {p99:.1?}"
    );
    println!(
        "Memory a battle, with its two connections: {memory:.1} KiB. One disk sync: {:.1?}",
        sync_time(&folder)
    );

    eprintln!("killing and restarting it");
    drop(process);
    let tokens = std::mem::take(&mut crowd.tally.borrow_mut().tokens);
    drop(crowd);
    sleep(PACE).await;
    let start = Instant::now();
    let process = Process::server(Some(folder.path()));
    let listening = start.elapsed();
    Crowd::resume(process.address, tokens, PACE).until(|tally| tally.seated == CROWD * 2).await;
    println!(
        "Restart: listening after {listening:.2?}, all {} players resumed {:.2?} after the start",
        CROWD * 2,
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
