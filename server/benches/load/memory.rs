//! What a battle takes over each transport, and whether finished ones leave anything behind.

use std::time::Duration;

use crate::crowd::Crowd;
use crate::subject::Subject::{InMemory, OtherStored, Stored};
use crate::wire::Transport::{Tcp, Tls, WebSocket};

const SLOW_BATTLES: usize = 1000;
const FINISHED: usize = 1500;

pub async fn run() {
    println!("\n| server | memory a battle |\n|---|---|");
    let rows =
        [(Stored, Tcp), (Stored, Tls), (Stored, WebSocket), (OtherStored, Tcp), (OtherStored, WebSocket)];
    for (subject, transport) in rows.into_iter().filter(|(subject, _)| subject.is_at_hand()) {
        let (process, _folder) = subject.start();
        let empty = process.kibibytes();
        let crowd =
            Crowd::join_over(&[transport], process.address, SLOW_BATTLES, Some(Duration::from_secs(1)));
        crowd.until_settled(SLOW_BATTLES).await;
        println!(
            "| {}, {transport:?} | {:.1} KiB |",
            subject.name(),
            (process.kibibytes() - empty) / SLOW_BATTLES as f64
        );
    }

    println!("\n| server | after {FINISHED} finished battles | after ten times as many |\n|---|---|---|");
    for subject in [InMemory, Stored] {
        let (process, _folder) = subject.start();
        let crowd = Crowd::join(process.address, 200, None);
        print!("| {} |", subject.name());
        for battles in [FINISHED, FINISHED * 10] {
            crowd.until(|tally| tally.knockouts >= battles * 2).await;
            print!(" {:.1} MiB |", process.kibibytes() / 1024.0);
        }
        println!();
    }
}
