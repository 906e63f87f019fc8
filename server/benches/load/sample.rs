//! Measuring a crowd for a while, and summing figures up.

use std::time::{Duration, Instant};

use tokio::time::sleep;

use crate::crowd::Crowd;

pub const REPEATS: usize = 5;
pub const SAMPLE: Duration = Duration::from_secs(2);

pub struct Sample {
    pub per_second: f64,
    pub latencies: [Duration; 2],
}

pub async fn measure(crowd: &Crowd, length: Duration) -> Sample {
    crowd.tally.borrow_mut().latencies.clear();
    let start = Instant::now();
    sleep(length).await;
    let elapsed = start.elapsed();
    let mut tally = crowd.tally.borrow_mut();
    assert_eq!(tally.faults, 0, "a player was refused or dropped");
    let decisions = tally.latencies.len();
    Sample {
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
