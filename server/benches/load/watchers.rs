//! What thousands of watchers cost a battle's players, and the server's memory.

use std::time::{Duration, Instant};

use tempfile::TempDir;
use tokio::time::{sleep, sleep_until};

use crate::audience::{Audience, Manner, WATCHERS};
use crate::duel::{Duel, Move};
use crate::process::Process;
use crate::sample::{REPEATS, p50_and_p99};
use crate::subject::data_folder;

const PACE: Duration = Duration::from_millis(50);
const MOVES_IN_A_SAMPLE: usize = 30;
/// Long enough for the players' chat alone to fill every backlog.
const FLOOD: Duration = Duration::from_secs(18);
const FLOOD_LINES: usize = 40;
const BACKLOG_KIB: f64 = 256.0;
const MOST_GIB: f64 = 4.0;

pub async fn run() {
    reading().await;
    flooding().await;
}

/// A watched battle and an unwatched one take turns, each on its own server.
async fn reading() {
    let (_quiet_process, _quiet_folder, mut quiet) = start().await;
    let (process, _folder, mut watched) = start().await;
    let audience = Audience::gather(process.address, watched.match_id, Manner::Reading).await;
    audience.all_heard(watched.play(None).await.seq).await;

    let (mut without, mut with, mut last_watcher) = (Vec::new(), Vec::new(), Vec::new());
    for repeat in 1..=REPEATS {
        eprintln!("Watchers who read, repeat {repeat}/{REPEATS}");
        without.extend(sample(&mut quiet).await.iter().map(|played| played.latency));
        for played in sample(&mut watched).await {
            with.push(played.latency);
            last_watcher.push(audience.all_heard(played.seq).await - played.sent);
        }
    }

    let [without, with, last_watcher] = [without, with, last_watcher].map(|mut times| millis(&mut times));
    println!("\n| from a move until | p50 | p99 |\n|---|---|---|");
    print_row("the opponent's request, no watchers", without, " ms");
    print_row(&format!("the opponent's request, {WATCHERS} watchers"), with, " ms");
    print_row("the difference", [0, 1].map(|at| with[at] - without[at]), " ms");
    print_row("the ratio", [0, 1].map(|at| with[at] / without[at]), " ×");
    print_row("the last watcher hears", last_watcher, " ms");
    println!("Every watcher got every event.\n");
}

/// Everyone chats, and no watcher reads.
async fn flooding() {
    eprintln!("Watchers who chat and never read");
    let (process, _folder, mut duel) = start().await;
    let mut before: Vec<_> = sample(&mut duel).await.iter().map(|played| played.latency).collect();
    let empty = process.kibibytes();
    let chat = format!("{{\"type\":\"chat\",\"text\":\"{}\"}}\n", "🔥".repeat(280));
    let manner = Manner::Flooding(chat.repeat(FLOOD_LINES).into());
    let audience = Audience::gather(process.address, duel.match_id, manner).await;

    let start = Instant::now();
    let mut during = Vec::new();
    let play = async {
        while start.elapsed() < FLOOD {
            during.push(paced_move(&mut duel, Some(&chat)).await.latency);
        }
    };
    let is_killed = tokio::select! {
        () = play => false,
        () = outgrown(&process) => true,
    };
    let (peak, elapsed) = (process.peak_kibibytes(), start.elapsed());
    drop(process);
    drop(audience);

    let each = (peak - empty) / WATCHERS as f64;
    println!(
        "\n{WATCHERS} watchers who each send {FLOOD_LINES} long lines and never read, for {elapsed:.1?}:"
    );
    if is_killed {
        println!("The server passed {MOST_GIB} GiB and was killed, so these figures stop there.");
    }
    println!(
        "Peak memory: {:.0} MiB, or {each:.1} KiB a watcher, {:.2} × the backlog of {BACKLOG_KIB} KiB",
        peak / 1024.0,
        each / BACKLOG_KIB
    );
    println!("Moves answered: {}", during.len());
    if !during.is_empty() {
        let (before, during) = (millis(&mut before), millis(&mut during));
        println!("\n| from a move until the opponent's request | p50 | p99 |\n|---|---|---|");
        print_row("before the watchers came", before, " ms");
        print_row("while all chat", during, " ms");
        print_row("the ratio", [0, 1].map(|at| during[at] / before[at]), " ×");
    }
}

/// A stored battle in which every attack misses, so that it outlasts the measuring.
async fn start() -> (Process, TempDir, Duel) {
    let folder = data_folder();
    let process = Process::start(Process::server_command(Some(folder.path())).args(["--rolls", "4"]));
    let duel = Duel::start(process.address).await;
    (process, folder, duel)
}

async fn sample(duel: &mut Duel) -> Vec<Move> {
    let mut moves = Vec::new();
    for _ in 0..MOVES_IN_A_SAMPLE {
        moves.push(paced_move(duel, None).await);
    }
    moves
}

async fn paced_move(duel: &mut Duel, chat: Option<&str>) -> Move {
    let played = duel.play(chat).await;
    sleep_until((played.sent + PACE).into()).await;
    played
}

/// Returns once the server has taken more memory than the machine should be asked for.
async fn outgrown(process: &Process) {
    while process.peak_kibibytes() < MOST_GIB * 1024.0 * 1024.0 {
        sleep(Duration::from_millis(20)).await;
    }
}

fn millis(times: &mut [Duration]) -> [f64; 2] {
    p50_and_p99(times).map(|time| time.as_secs_f64() * 1000.0)
}

fn print_row(name: &str, [p50, p99]: [f64; 2], unit: &str) {
    println!("| {name} | {p50:.1}{unit} | {p99:.1}{unit} |");
}
