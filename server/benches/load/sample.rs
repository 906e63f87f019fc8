//! Measuring a crowd for a while, and summing figures up.

use std::time::{Duration, Instant};

use tokio::time::sleep;

use crate::crowd::Crowd;
use crate::process::Process;

pub const REPEATS: usize = 5;
pub const SAMPLE: Duration = Duration::from_secs(2);

pub struct Sample {
    pub cpu_micros: f64,
    pub per_second: f64,
    pub latencies: [Duration; 2],
}

pub async fn measure(process: &Process, crowd: &Crowd, length: Duration) -> Sample {
    crowd.tally.borrow_mut().latencies.clear();
    let start = Instant::now();
    let cpu_before = process.cpu();
    sleep(length).await;
    let elapsed = start.elapsed();
    let cpu = process.cpu() - cpu_before;
    let mut tally = crowd.tally.borrow_mut();
    assert_eq!(tally.faults, 0, "a player was refused or dropped");
    let decisions = tally.latencies.len();
    Sample {
        cpu_micros: cpu.as_secs_f64() * 1e6 / decisions as f64,
        per_second: decisions as f64 / elapsed.as_secs_f64(),
        latencies: p50_and_p99(&mut tally.latencies),
    }
}

pub fn p50_and_p99(times: &mut [Duration]) -> [Duration; 2] {
    assert!(!times.is_empty(), "no move was made");
    times.sort();
    [50, 99].map(|percent| times[times.len() * percent / 100])
}

pub fn median(figures: impl Iterator<Item = f64>) -> f64 {
    let mut figures: Vec<_> = figures.collect();
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}
