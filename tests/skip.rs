//! For a test that this machine cannot run.

use std::io::{self, Write};
use std::process::Command;

/// Says that a test cannot run here. The harness would hide what `eprintln!` printed.
pub fn skip(reason: &str) {
    let test = std::thread::current();
    let _ = writeln!(io::stderr(), "skipped {}: {reason}", test.name().unwrap_or_default());
}

/// Whether `program` is installed. Without it the test is skipped, but in CI it fails.
pub fn has(program: &str) -> bool {
    let is_there =
        Command::new(program).arg("--version").output().is_ok_and(|output| output.status.success());
    if !is_there {
        assert!(std::env::var_os("CI").is_none(), "CI needs {program}");
        skip(&format!("{program} is not installed"));
    }
    is_there
}
