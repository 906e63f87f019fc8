//! What screens cost: when nothing happens, when people arrive, and when they all watch a tournament.

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use serde_json::json;
use tokio::runtime::Builder;
use tokio::task::{JoinSet, spawn_blocking};
use tokio::time::sleep;

use crate::duel::Duel;
use crate::pairing::{moves_beside_a_swiss, moves_until, start_server, until_no_match_is_left};
use crate::peer::Peer;
use crate::sample::{REPEATS, p50_and_p99};
use crate::subject::data_folder;
use crate::wire::{Transport, Wire};

const ROOM: usize = 300;
const IDLE_PAGES: usize = 3000;
/// The terminal's pace, which is a little quicker than the page's.
const PING_EVERY: Duration = Duration::from_secs(4);
const IDLE_TIME: Duration = Duration::from_secs(12);
const LOBBY: [&str; 2] = ["players", "matches"];

pub async fn run() {
    eprintln!("Screens");
    println!("\n| case | figure |\n|---|---|");
    let folder = data_folder();
    let server = start_server(folder.path());
    let address = server.address;

    let room = Screens::open(address, "Student", ROOM, LOBBY, Transport::WebSocket).until_in().await;
    let before = room.tally.bytes.load(Relaxed);
    sleep(IDLE_TIME).await;
    let bytes = (room.tally.bytes.load(Relaxed) - before) as f64 / ROOM as f64;
    println!("| an idle screen, both ways | {:.0} B/s |", bytes / IDLE_TIME.as_secs_f64());

    let (mut sizes, mut delays, mut newcomers) = (Vec::new(), Vec::new(), Vec::new());
    for number in 0..20 {
        let (start, before) = (Instant::now(), room.tally.news_bytes.load(Relaxed));
        newcomers.push(Peer::greet(address, json!({"type": "hello", "name": format!("Newcomer {number}")})));
        while room.tally.told_of_newcomers.load(Relaxed) < ROOM * newcomers.len() {
            sleep(Duration::from_millis(1)).await;
        }
        delays.push(start.elapsed());
        sizes.push((room.tally.news_bytes.load(Relaxed) - before) / ROOM);
    }
    let (size, delay) = (sizes.iter().max().expect("sizes"), delays.iter().max().expect("delays"));
    println!("| somebody arrives, at worst | {size} B, until the last screen has it {delay:.0?} |");
    drop((room, newcomers));

    let pages = Screens::open(address, "Page", IDLE_PAGES, LOBBY, Transport::WebSocket).until_in().await;
    let before = server.cpu();
    sleep(IDLE_TIME).await;
    let share = 100.0 * (server.cpu() - before).div_duration_f64(IDLE_TIME);
    println!("| {IDLE_PAGES} idle pages | {share:.1}% of a core |");
    drop((pages, server));

    compare("300 arrive at once", [moves_while_arriving(0).await, moves_while_arriving(ROOM).await]);
    compare("300 watch a Swiss of 256", [moves_while_watching(0).await, moves_while_watching(ROOM).await]);
}

fn compare(case: &str, times: [Vec<Duration>; 2]) {
    let [without, with] = times.map(|mut times| p50_and_p99(&mut times)[1]);
    println!("| {case} | a move's p99 is {with:.1?}, against {without:.1?} without them |");
}

async fn moves_while_arriving(count: usize) -> Vec<Duration> {
    let (folder, mut times) = (data_folder(), Vec::new());
    let server = start_server(folder.path());
    let mut host = Peer::host(server.address);
    for repeat in 0..REPEATS {
        let duel = Duel::start(server.address).await;
        let room =
            Screens::open(server.address, &format!("Room {repeat}"), count, LOBBY, Transport::WebSocket);
        times.extend(moves_until(duel, || room.are_in()).await);
        drop(room);
        until_no_match_is_left(&mut host).await;
    }
    times
}

async fn moves_while_watching(count: usize) -> Vec<Duration> {
    let folder = data_folder();
    let server = start_server(folder.path());
    let watchers = Screens::open(server.address, "Fan", count, ["tournament", "progress"], Transport::Tcp);
    let _watchers = watchers.until_in().await;
    moves_beside_a_swiss(server.address).await.concat()
}

#[derive(Default)]
struct Tally {
    subscribed: AtomicUsize,
    dropped: AtomicUsize,
    bytes: AtomicUsize,
    news_bytes: AtomicUsize,
    told_of_newcomers: AtomicUsize,
}

/// Subscribers on a thread of their own, so that their reading is not timed. Dropping this closes them.
struct Screens {
    count: usize,
    tally: Arc<Tally>,
    _until_dropped: tokio::sync::oneshot::Sender<()>,
}

impl Screens {
    fn open(
        address: SocketAddr,
        name: &str,
        count: usize,
        topics: [&str; 2],
        transport: Transport,
    ) -> Screens {
        let (tally, (sender, dropped)) = (Arc::<Tally>::default(), tokio::sync::oneshot::channel());
        let greeting = |number| {
            let hello = json!({"type": "hello", "name": format!("{name} {number}"), "pings": true});
            format!("{hello}\n{}\n", json!({"type": "subscribe", "topics": topics}))
        };
        let screens: Vec<_> =
            (0..count).map(|number| screen(address, transport, greeting(number), tally.clone())).collect();
        spawn_blocking(move || {
            Builder::new_current_thread().enable_all().build().expect("a runtime").block_on(async {
                let _tasks: JoinSet<_> = screens.into_iter().collect();
                let _ = dropped.await;
            })
        });
        Screens { count, tally, _until_dropped: sender }
    }

    fn are_in(&self) -> bool {
        self.tally.subscribed.load(Relaxed) + self.tally.dropped.load(Relaxed) >= self.count
    }

    async fn until_in(self) -> Screens {
        while !self.are_in() {
            sleep(Duration::from_millis(10)).await;
        }
        // Each hears of those who came after it.
        sleep(Duration::from_secs(1)).await;
        self
    }
}

impl Drop for Screens {
    fn drop(&mut self) {
        assert_eq!(self.tally.dropped.load(Relaxed), 0, "a screen was dropped");
    }
}

async fn screen(address: SocketAddr, transport: Transport, greeting: String, tally: Arc<Tally>) {
    const PING: &str = "{\"type\":\"ping\"}\n";
    let follow = async {
        let mut wire = Wire::open(address, transport).await?;
        wire.send(&greeting).await?;
        let first_ping = tokio::time::Instant::now() + PING_EVERY.mul_f32(rand::random());
        let (mut pings, mut is_in) = (tokio::time::interval_at(first_ping, PING_EVERY), false);
        loop {
            tokio::select! {
                _ = pings.tick() => {
                    wire.send(PING).await?;
                    tally.bytes.fetch_add(PING.len(), Relaxed);
                }
                lines = wire.receive() => {
                    let lines = lines?;
                    tally.bytes.fetch_add(lines.len(), Relaxed);
                    if !is_in && lines.contains(r#"{"type":"viewer""#) {
                        is_in = true;
                        tally.subscribed.fetch_add(1, Relaxed);
                    } else if lines.contains("Newcomer") {
                        tally.news_bytes.fetch_add(lines.len(), Relaxed);
                        tally.told_of_newcomers.fetch_add(1, Relaxed);
                    }
                }
            }
        }
    };
    let _: std::io::Result<()> = follow.await;
    tally.dropped.fetch_add(1, Relaxed);
}
