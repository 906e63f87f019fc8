//! The server under load, beside a bare relay. It needs Linux, `cc`, and a limit of about 17,000 open files.
//!
//! `cargo bench -p batalha-server -- [cpu | crowd | memory | disk | watchers | records | sheets | pairing | screens]`

#![allow(
    clippy::expect_used,
    clippy::print_stdout,
    clippy::print_stderr,
    reason = "a benchmark reports to a terminal"
)]

mod audience;
mod cpu;
mod crowd;
mod disk;
mod duel;
mod memory;
mod paced;
mod pairing;
mod peer;
mod process;
mod records;
mod relay;
mod sample;
mod screens;
mod sheets;
mod subject;
mod watchers;
mod wire;

#[tokio::main(flavor = "current_thread")]
async fn main() {
    rlimit::increase_nofile_limit(paced::CROWD as u64 * 2 + 100).expect("a limit on open files");
    let part = std::env::args().skip(1).find(|arg| arg != "--bench");
    let wanted = |name| part.as_deref().is_none_or(|part| part == name);
    if part.as_deref() == Some("relay") {
        return relay::run().await.expect("a relay");
    }
    let parts = async {
        if wanted("cpu") {
            cpu::run().await;
        }
        if wanted("crowd") {
            paced::run().await;
        }
        if wanted("memory") {
            memory::run().await;
        }
        if wanted("disk") {
            disk::run().await;
        }
        if wanted("watchers") {
            watchers::run().await;
        }
        if wanted("records") {
            records::run().await;
        }
        if wanted("sheets") {
            sheets::run().await;
        }
        if wanted("screens") {
            screens::run().await;
        }
        if wanted("pairing") {
            pairing::run().await;
        }
    };
    tokio::task::LocalSet::new().run_until(parts).await;
}
