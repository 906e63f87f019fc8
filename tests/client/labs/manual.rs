//! The manual's examples print what it shows.

use std::process::Command;

use tempfile::TempDir;

use super::words;
use crate::support::{Client, PROGRAM, environment};

#[test]
fn the_worked_examples_run_as_printed() {
    let page = include_str!("../../../docs/labs.md");
    let blocks: Vec<_> =
        page.split("```console").skip(1).map(|rest| rest.split_once("```").unwrap().0).collect();
    assert_eq!(blocks.len(), 5);
    for block in blocks {
        let home = TempDir::new().unwrap();
        for step in block.split("\n$ batalha ").skip(1) {
            let (line, shown) = step.split_once('\n').unwrap_or((step, ""));
            let mut command = Command::new(PROGRAM);
            command
                .args(words(line))
                .args(["--lang", "en", "--data"])
                .arg(home.path())
                .envs(environment(home.path()));
            let finished = Client::spawn(command).finish();
            assert_eq!((finished.output + &finished.errors).trim(), shown.trim(), "{line}");
        }
    }
}
