//! Ten Python bots play their 4,500 battles, confined and not, in turn. It needs `python3`.
//!
//! `cargo bench -p batalha --bench contest`

#![allow(clippy::expect_used, clippy::print_stdout, reason = "a benchmark reports to a terminal")]

use std::process::Command;
use std::time::Instant;

use serde_json::Value;

const STARTERS: [&str; 2] = ["first.py", "counter.py"];
const ROUNDS: usize = 3;

fn main() {
    let class = tempfile::tempdir().expect("a folder");
    for (number, file) in STARTERS.repeat(5).into_iter().enumerate() {
        let starter = format!("{}/../examples/starters/{file}", env!("CARGO_MANIFEST_DIR"));
        std::fs::copy(starter, class.path().join(format!("bot{number}.py"))).expect("a copy");
    }
    let seconds = |flags: &[&str]| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_batalha"));
        command.arg("contest").arg(class.path()).args(["--jobs", "2", "--seed", "1", "--json"]).args(flags);
        let start = Instant::now();
        let results: Value =
            serde_json::from_slice(&command.output().expect("the program").stdout).expect("JSON");
        let bots = results["bots"].as_array().expect("the standings");
        assert!(results["played"] == 4500 && bots.iter().all(|bot| bot["faults"] == 0), "{results}");
        start.elapsed().as_secs_f64()
    };
    println!("| confined | with --no-sandbox | ratio |\n|---|---|---|");
    for _ in 0..ROUNDS {
        let (confined, free) = (seconds(&[]), seconds(&["--no-sandbox"]));
        println!("| {confined:.1} s | {free:.1} s | {:.2} |", confined / free);
    }
}
