//! The server under load, beside a bare relay. It needs Linux, and a limit of about 17,000 open files.
//!
//! `cargo bench -p batalha-server -- [cpu | crowd | leak]`

#![allow(
    clippy::expect_used,
    clippy::print_stdout,
    clippy::print_stderr,
    reason = "a benchmark reports to a terminal"
)]

mod crowd;
mod process;
mod relay;

use std::io::Write;
use std::time::{Duration, Instant};

use crowd::Crowd;
use process::Process;
use tempfile::TempDir;
use tokio::time::sleep;

const REPEATS: usize = 5;
const SAMPLE: Duration = Duration::from_secs(2);
const CROWD: usize = 8000;
const PACE: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, PartialEq)]
enum Subject {
    Relay,
    InMemory,
    Stored,
}

struct Sample {
    cpu_micros: f64,
    per_second: f64,
    latencies: [Duration; 2],
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    rlimit::increase_nofile_limit(CROWD as u64 * 2 + 100).expect("a limit on open files");
    let part = std::env::args().skip(1).find(|arg| arg != "--bench");
    let wanted = |name| part.as_deref().is_none_or(|part| part == name);
    if part.as_deref() == Some("relay") {
        return relay::run().await.expect("a relay");
    }
    eprintln!("Three parts, about four minutes in all: CPU flat out, a crowd, and memory over time");
    let parts = async {
        if wanted("cpu") {
            cpu().await;
        }
        if wanted("crowd") {
            crowd().await;
        }
        if wanted("leak") {
            leak().await;
        }
    };
    tokio::task::LocalSet::new().run_until(parts).await;
}

impl Subject {
    fn name(self) -> &'static str {
        match self {
            Subject::Relay => "relay",
            Subject::InMemory => "in memory",
            Subject::Stored => "stored",
        }
    }

    fn start(self) -> (Process, TempDir) {
        let folder = data_folder();
        let process = match self {
            Subject::Relay => Process::relay(),
            Subject::InMemory => Process::server(None),
            Subject::Stored => Process::server(Some(folder.path())),
        };
        (process, folder)
    }
}

/// Beside the build, because the usual temporary folder may be in memory.
fn data_folder() -> TempDir {
    TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).expect("a folder")
}

/// Battles played flat out. The subjects take turns, so that a slow spell of the machine falls on all.
async fn cpu() {
    use Subject::{InMemory, Relay, Stored};
    let rows = [(Relay, 200), (InMemory, 200), (Stored, 200), (Relay, 2000), (Stored, 2000)];
    let mut samples = rows.map(|_| Vec::new());
    for repeat in 1..=REPEATS {
        for ((subject, battles), samples) in rows.into_iter().zip(&mut samples) {
            eprintln!("CPU, repeat {repeat}/{REPEATS}: {}, {battles} battles", subject.name());
            let (process, _folder) = subject.start();
            let crowd = Crowd::join(process.address, battles, None);
            // By then a server's battles are ending as fast as they begin.
            crowd
                .until(|tally| {
                    tally.latencies.len() > battles * 60
                        && (subject == Relay || tally.knockouts >= battles * 2)
                })
                .await;
            samples.push(measure(&process, &crowd, SAMPLE).await);
        }
    }
    println!(
        "\n| server | battles | CPU a decision | range | × relay | decisions a second | p50 | p99 |\n|---|---|---|---|---|---|---|---|"
    );
    let mut floors = Vec::new();
    for ((subject, battles), mut samples) in rows.into_iter().zip(samples) {
        let costs: Vec<_> = samples.iter().map(|sample| sample.cpu_micros).collect();
        if subject == Relay {
            floors.clone_from(&costs);
        }
        // Each run is compared with the relay's just before it.
        let mut ratios: Vec<_> = costs.iter().zip(&floors).map(|(cost, floor)| cost / floor).collect();
        ratios.sort_by(f64::total_cmp);
        samples.sort_by(|one, other| one.cpu_micros.total_cmp(&other.cpu_micros));
        let Sample { cpu_micros, per_second, latencies: [p50, p99] } = samples[REPEATS / 2];
        let name = subject.name();
        let low = samples[0].cpu_micros;
        let high = samples[REPEATS - 1].cpu_micros;
        let ratio = ratios[REPEATS / 2];
        println!(
            "| {name} | {battles} | {cpu_micros:.1} µs | {low:.1} to {high:.1} | {ratio:.2} | {per_second:.0} | {p50:.1?} | {p99:.1?} |"
        );
    }
    println!("Flat out. The ratio is the median of paired runs; the aims are 1.3 in memory and 2 stored.\n");
}

/// Many slow battles, then a SIGKILL, and everyone back at once.
async fn crowd() {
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

/// Memory after some finished battles, and after ten times as many.
async fn leak() {
    const SOME: usize = 1500;
    for subject in [Subject::InMemory, Subject::Stored] {
        let (process, _folder) = subject.start();
        let crowd = Crowd::join(process.address, 200, None);
        for battles in [SOME, SOME * 10] {
            eprintln!("{}: playing {battles} battles", subject.name());
            crowd.until(|tally| tally.knockouts >= battles * 2).await;
            println!(
                "Resident memory ({}), after {battles} finished battles: {:.1} MiB",
                subject.name(),
                process.kibibytes() / 1024.0
            );
        }
    }
}

async fn measure(process: &Process, crowd: &Crowd, length: Duration) -> Sample {
    crowd.tally.borrow_mut().latencies.clear();
    let start = Instant::now();
    let cpu_before = process.cpu();
    sleep(length).await;
    let elapsed = start.elapsed();
    let cpu = process.cpu() - cpu_before;
    let mut tally = crowd.tally.borrow_mut();
    assert_eq!(tally.faults, 0, "a player was refused or dropped");
    tally.latencies.sort();
    let decisions = tally.latencies.len();
    Sample {
        cpu_micros: cpu.as_secs_f64() * 1e6 / decisions as f64,
        per_second: decisions as f64 / elapsed.as_secs_f64(),
        latencies: [50, 99].map(|percent| tally.latencies[decisions * percent / 100]),
    }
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
