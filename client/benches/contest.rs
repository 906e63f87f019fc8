//! Ten Python bots play their 4,500 battles. It needs Linux and `python3`.
//!
//! `cargo bench -p batalha`

#![allow(clippy::expect_used, clippy::print_stdout, reason = "a benchmark reports to a terminal")]

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const STARTERS: [&str; 2] = ["first.py", "counter.py"];
/// Linux counts CPU time in hundredths of a second.
const TICKS_A_SECOND: f64 = 100.0;

fn main() {
    let bots = STARTERS
        .repeat(5)
        .into_iter()
        .map(|file| format!("{}/../examples/starters/{file}", env!("CARGO_MANIFEST_DIR")));
    let start = Instant::now();
    let mut command = Command::new(env!("CARGO_BIN_EXE_batalha"));
    command.arg("contest").args(bots).args(["--jobs", "2", "--seed", "1", "--json"]);
    let contest = command.stdout(Stdio::piped()).spawn().expect("the program");
    // Until it is waited for, a process that has ended still shows its own time, and its children's.
    let figures = loop {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", contest.id())).expect("Linux's /proc");
        let fields: Vec<&str> = stat.split(' ').collect();
        if fields[2] == "Z" {
            break [13, 14, 15, 16]
                .map(|field| fields[field].parse::<f64>().expect("a number") / TICKS_A_SECOND);
        }
        std::thread::sleep(Duration::from_millis(50));
    };
    let (elapsed, own, bots) = (start.elapsed(), figures[0] + figures[1], figures[2] + figures[3]);
    let report = String::from_utf8(contest.wait_with_output().expect("its report").stdout).expect("JSON");
    assert!(report.matches(r#""faults":0,"games":900"#).count() == 10, "{report}");
    println!("4,500 battles in {elapsed:.1?}: {bots:.1} s of CPU in the bots, and {own:.1} s in the contest");
}
