//! Battles played flat out, beside the relay.

use crate::crowd::Crowd;
use crate::sample::{REPEATS, SAMPLE, Sample, measure, median};
use crate::subject::Subject;

/// The subjects take turns, so that a slow spell of the machine falls on all.
pub async fn run() {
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
        let ratio = median(costs.iter().zip(&floors).map(|(cost, floor)| cost / floor));
        samples.sort_by(|one, other| one.cpu_micros.total_cmp(&other.cpu_micros));
        let Sample { cpu_micros, per_second, latencies: [p50, p99] } = samples[REPEATS / 2];
        let name = subject.name();
        let low = samples[0].cpu_micros;
        let high = samples[REPEATS - 1].cpu_micros;
        println!(
            "| {name} | {battles} | {cpu_micros:.1} µs | {low:.1} to {high:.1} | {ratio:.2} | {per_second:.0} | {p50:.1?} | {p99:.1?} |"
        );
    }
    println!("Flat out. The ratio is the median of paired runs; the aims are 1.3 in memory and 2 stored.\n");
}
