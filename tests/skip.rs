//! For a test that this machine cannot run.

use std::io::{self, Write};

/// Says that a test cannot run here. The harness would hide what `eprintln!` printed.
pub fn skip(reason: &str) {
    let test = std::thread::current();
    let _ = writeln!(io::stderr(), "skipped {}: {reason}", test.name().unwrap_or_default());
}
