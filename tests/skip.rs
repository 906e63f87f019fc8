//! For a test that this machine cannot run.

use std::io::{self, Write};
use std::process::Command;

/// Says that a test cannot run here, which in CI is a failure. The harness would hide what `eprintln!` printed.
pub fn skip(reason: &str) {
    assert!(std::env::var_os("CI").is_none(), "CI runs every test, but {reason}");
    let test = std::thread::current();
    let _ = writeln!(io::stderr(), "skipped {}: {reason}", test.name().unwrap_or_default());
}

/// Whether `program` is installed. Without it the test is skipped.
pub fn has(program: &str) -> bool {
    let is_there =
        Command::new(program).arg("--version").output().is_ok_and(|output| output.status.success());
    if !is_there {
        skip(&format!("{program} is not installed"));
    }
    is_there
}
