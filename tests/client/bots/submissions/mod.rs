//! Homework as it is handed in. The students are invented.

mod harmful;
mod layouts;
mod names;
mod running;

use std::fs;
use std::io::{Cursor, Write};

use serde_json::{Value, json};
use tempfile::TempDir;
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::skip::has;
use crate::support::{Client, Finished, PYTHON};

const FIRST: &str = include_str!("../../../../examples/starters/first.py");
const BOT: &[u8] = FIRST.as_bytes();
const JAVA: &str = include_str!("../../../../examples/starters/Starter.java");
/// It answers only the first request.
const C: &str = r#"#include <stdio.h>
    int main(void) { puts("{\"type\":\"order\",\"slots\":[1,2,3,4,5,6]}"); fflush(stdout); while (getchar() != EOF); }"#;

type Files<'a> = &'a [(&'a str, &'a [u8])];

struct Home(TempDir);

impl Home {
    fn with(files: Files<'_>) -> Option<Home> {
        let home = Home(TempDir::new().unwrap());
        files.iter().for_each(|(path, bytes)| home.write(path, bytes));
        has(PYTHON).then_some(home)
    }

    fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        let path = self.0.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    fn run(&self, args: &str) -> Finished {
        Client::start_in(self.0.path(), &format!("--lang en {args}")).finish()
    }

    fn contest(&self, args: &str) -> Value {
        let finished = self.run(&format!("contest --json --move-ms 15000 {args}"));
        serde_json::from_str(&finished.shows(&[]).output).unwrap()
    }

    /// Checks who is `ready`, and that each of the others is left out with some words in its reason.
    #[track_caller]
    fn checks(&self, args: &str, ready: &[&str], left_out: &[(&str, &str)]) {
        let result = self.contest(&format!("--check {args}"));
        let bots: Value = ready.iter().map(|name| json!({"name": name})).collect();
        assert_eq!(result["bots"], bots, "{result:#}");
        let others = result["left_out"].as_array().unwrap();
        assert_eq!(others.len(), left_out.len(), "{result:#}");
        for (other, (name, words)) in others.iter().zip(left_out) {
            let reason = other["reason"].as_str().unwrap();
            assert!(other["name"] == *name && reason.contains(words), "{other:#}");
            assert!(!reason.contains(std::env::temp_dir().to_str().unwrap()), "{reason}");
        }
    }
}

fn zip(files: Files<'_>) -> Vec<u8> {
    zip_with(files, |_| {})
}

fn zip_with(files: Files<'_>, more: impl FnOnce(&mut ZipWriter<Cursor<Vec<u8>>>)) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        zip.start_file(*path, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    more(&mut zip);
    zip.finish().unwrap().into_inner()
}

/// With `to` wherever it had `from`, which is as long.
fn patched(mut bytes: Vec<u8>, from: &[u8], to: &[u8]) -> Vec<u8> {
    while let Some(at) = bytes.windows(from.len()).position(|window| window == from) {
        bytes[at..at + to.len()].copy_from_slice(to);
    }
    bytes
}

fn after(line: &str) -> Vec<u8> {
    format!("{line}\n{FIRST}").into()
}
