//! `--check` of a Moodle download with ten submissions in each of the four starters' languages, on two cores.
//!
//! `cargo bench -p batalha --bench check`

#![allow(clippy::expect_used, clippy::print_stdout, reason = "a benchmark reports to a terminal")]

use std::fs::File;
use std::io::Write;
use std::process::Command;
use std::time::Instant;

use serde_json::Value;
use zip::write::{SimpleFileOptions, ZipWriter};

const STARTERS: [(&str, &str); 4] = [
    ("bot.py", include_str!("../starters/bot.py")),
    ("bot.js", include_str!("../starters/bot.js")),
    ("Bot.java", include_str!("../starters/Bot.java")),
    ("bot.cpp", include_str!("../starters/bot.cpp")),
];

fn main() {
    let folder = tempfile::tempdir().expect("a folder");
    let download = folder.path().join("entregas.zip");
    let mut zip = ZipWriter::new(File::create(&download).expect("a file"));
    for (number, (name, code)) in STARTERS.repeat(10).into_iter().enumerate() {
        let path = format!("Student {number}_{number}_assignsubmission_file/{name}");
        zip.start_file(path, SimpleFileOptions::default()).expect("an entry");
        zip.write_all(code.as_bytes()).expect("room");
    }
    zip.finish().expect("room");

    let start = Instant::now();
    let mut command = Command::new(env!("CARGO_BIN_EXE_batalha"));
    let output = command.arg("contest").arg(download).args(["--check", "--jobs", "2", "--json"]).output();
    let result: Value = serde_json::from_slice(&output.expect("the program").stdout).expect("JSON");
    assert!(result["bots"].as_array().is_some_and(|bots| bots.len() == 40), "{result}");
    println!("40 submissions checked in {:.1?}, with the sandbox {}", start.elapsed(), result["sandbox"]);
}
