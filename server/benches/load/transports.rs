//! What TLS and a WebSocket cost the server, beside TCP.

use std::time::Duration;

use crate::crowd::Crowd;
use crate::sample::{REPEATS, SAMPLE, measure, median};
use crate::subject::Subject;
use crate::wire::Transport;

const BUSY_BATTLES: usize = 200;
const SLOW_BATTLES: usize = 1000;
const TRANSPORTS: [(&str, Transport); 3] =
    [("TCP", Transport::Tcp), ("TLS", Transport::Tls), ("WebSocket", Transport::WebSocket)];

pub async fn run() {
    let mut costs = TRANSPORTS.map(|_| Vec::new());
    for repeat in 1..=REPEATS {
        eprintln!("Transports, repeat {repeat}/{REPEATS}");
        for ((_, transport), costs) in TRANSPORTS.into_iter().zip(&mut costs) {
            let (process, _folder) = Subject::InMemory.start();
            let crowd = Crowd::join_over(transport, process.address, BUSY_BATTLES, None);
            crowd.until(|tally| tally.knockouts >= BUSY_BATTLES * 2).await;
            costs.push(measure(&process, &crowd, SAMPLE).await.cpu_micros);
        }
    }
    println!("\n| transport | CPU a decision | × TCP | memory a battle |\n|---|---|---|---|");
    for ((name, transport), own) in TRANSPORTS.into_iter().zip(&costs) {
        let ratio = median(own.iter().zip(&costs[0]).map(|(own, tcp)| own / tcp));
        let (cost, memory) = (median(own.iter().copied()), kibibytes_a_battle(transport).await);
        println!("| {name} | {cost:.1} µs | {ratio:.2} | {memory:.1} KiB |");
    }
}

async fn kibibytes_a_battle(transport: Transport) -> f64 {
    let (process, _folder) = Subject::Stored.start();
    let empty = process.kibibytes();
    let crowd = Crowd::join_over(transport, process.address, SLOW_BATTLES, Some(Duration::from_secs(1)));
    crowd.until(|tally| tally.seated == SLOW_BATTLES * 2 && tally.settled >= SLOW_BATTLES * 9 / 5).await;
    (process.kibibytes() - empty) / SLOW_BATTLES as f64
}
