//! Battles played flat out, beside the relay.
//!
//! All the servers stay up, and take many short turns, so that a slow spell of the machine falls on all alike.

use std::time::{Duration, Instant};

use tempfile::TempDir;

use crate::crowd::Crowd;
use crate::process::Process;
use crate::sample::median;
use crate::subject::Subject::{self, InMemory, OtherInMemory, OtherStored, Relay, Stored};
use crate::wire::Transport::{self, Tcp, Tls, WebSocket};

/// Each row is compared with the relay above it.
const ROWS: [(Subject, Transport, usize); 11] = [
    (Relay, Tcp, 200),
    (InMemory, Tcp, 200),
    (InMemory, Tls, 200),
    (InMemory, WebSocket, 200),
    (Stored, Tcp, 200),
    (OtherInMemory, Tcp, 200),
    (OtherInMemory, WebSocket, 200),
    (OtherStored, Tcp, 200),
    (Relay, Tcp, 2000),
    (Stored, Tcp, 2000),
    (OtherStored, Tcp, 2000),
];
const TURNS: usize = 40;
const TURN: Duration = Duration::from_millis(200);
/// More than a server in memory keeps, so that it is forgetting old battles too.
const WARM_UP_BATTLES: usize = 1200;

struct Runner {
    process: Process,
    crowd: Crowd,
    /// For each turn, the server's CPU a decision, in microseconds.
    costs: Vec<f64>,
    decisions: usize,
    time: Duration,
    _folder: TempDir,
}

impl Runner {
    async fn warm_up((subject, transport, battles): (Subject, Transport, usize)) -> Runner {
        let (process, _folder) = subject.start();
        let crowd = Crowd::join_over(&[transport], process.address, battles, None);
        let finished = if subject == Relay { 0 } else { battles.max(WARM_UP_BATTLES) };
        crowd.until(|tally| tally.latencies.len() > battles * 20 && tally.knockouts >= finished * 2).await;
        crowd.hold(battles).await;
        Runner { process, crowd, costs: Vec::new(), decisions: 0, time: Duration::ZERO, _folder }
    }

    /// A turn begins and ends with no move in flight, so it is charged for exactly its own moves.
    async fn take_turn(&mut self, battles: usize) {
        self.crowd.tally.borrow_mut().latencies.clear();
        let (start, cpu_before) = (Instant::now(), self.process.cpu());
        self.crowd.let_go();
        tokio::time::sleep(TURN).await;
        self.crowd.hold(battles).await;
        let decisions = self.crowd.tally.borrow().latencies.len();
        self.costs.push((self.process.cpu() - cpu_before).as_secs_f64() * 1e6 / decisions as f64);
        self.decisions += decisions;
        self.time += start.elapsed();
    }
}

pub async fn run() {
    let rows: Vec<_> = ROWS.into_iter().filter(|(subject, ..)| subject.is_at_hand()).collect();
    eprintln!("CPU: {TURNS} turns for each of {} servers", rows.len());
    let mut runners = Vec::new();
    for &row in &rows {
        runners.push(Runner::warm_up(row).await);
    }
    for _ in 0..TURNS {
        for (runner, &(.., battles)) in runners.iter_mut().zip(&rows) {
            runner.take_turn(battles).await;
        }
    }
    println!("\n| server | battles | CPU a decision | × relay | median of the turns | decisions a second |");
    println!("|---|---|---|---|---|---|");
    let mut floors = &runners[0].costs;
    for (Runner { costs, decisions, time, .. }, (subject, transport, battles)) in runners.iter().zip(rows) {
        if subject == Relay {
            floors = costs;
        }
        let (ratio, margin) = ratio_of_means(costs, floors);
        println!(
            "| {}, {transport:?} | {battles} | {:.1} µs | {ratio:.2} ± {margin:.2} | {:.2} | {:.0} |",
            subject.name(),
            mean(costs.iter().copied()),
            median(costs.iter().zip(floors).map(|(cost, floor)| cost / floor)),
            *decisions as f64 / time.as_secs_f64(),
        );
    }
}

/// With half the width of its 95% interval.
fn ratio_of_means(costs: &[f64], floors: &[f64]) -> (f64, f64) {
    let floor = mean(floors.iter().copied());
    let ratio = mean(costs.iter().copied()) / floor;
    let variance = mean(costs.iter().zip(floors).map(|(cost, floor)| (cost - ratio * floor).powi(2)));
    (ratio, 1.96 * (variance / costs.len() as f64).sqrt() / floor)
}

fn mean(figures: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = figures.len() as f64;
    figures.sum::<f64>() / count
}
