//! The five labs, through their commands and menus.

mod files;
mod manual;
mod menus;
mod rules;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use crate::support::{Client, Finished, PROGRAM, environment};

/// One lab, in English, with a data folder of its own.
struct Lab {
    name: &'static str,
    folder: TempDir,
}

impl Lab {
    fn new(name: &'static str) -> Lab {
        Lab { name, folder: TempDir::new().unwrap() }
    }

    fn path(&self) -> PathBuf {
        self.folder.path().join(self.name).with_extension("json")
    }

    fn bytes(&self) -> Option<Vec<u8>> {
        fs::read(self.path()).ok()
    }

    fn start(&self, args: &str) -> Client {
        let mut command = Command::new(PROGRAM);
        command.args(["lab", self.name]).args(words(args)).args(["--lang", "en", "--data"]);
        command.arg(self.folder.path()).envs(environment(self.folder.path()));
        Client::spawn(command)
    }

    fn run(&self, args: &str) -> Finished {
        self.start(args).finish()
    }

    #[track_caller]
    fn json(&self, args: &str) -> Value {
        let finished = self.run(&format!("{args} --json"));
        assert_eq!(finished.code, Some(0), "{args}: {finished:?}");
        serde_json::from_str(&finished.output).unwrap()
    }

    #[track_caller]
    fn refuses(&self, args: &str, cause: &str) {
        let before = self.bytes();
        let finished = self.run(&format!("{args} --json"));
        assert!(finished.code == Some(1) && finished.errors.contains(cause), "{args}: {finished:?}");
        assert_eq!(finished.output, "", "{args}");
        assert_eq!(self.bytes(), before, "{args} changed the file");
    }

    /// Runs steps, parted by lines or `;`. `COMMAND` succeeds, `COMMAND => JSON` answers with at least those
    /// fields, and `COMMAND !! CAUSE` is refused.
    #[track_caller]
    fn script(&self, steps: &str) -> &Lab {
        for step in steps.split(['\n', ';']).map(str::trim).filter(|step| !step.is_empty()) {
            if let Some((args, cause)) = step.split_once(" !! ") {
                self.refuses(args, cause);
            } else if let Some((args, expected)) = step.split_once(" => ") {
                let answer = self.json(args);
                assert!(holds(&answer, &serde_json::from_str(expected).unwrap()), "{step}, not {answer}");
            } else {
                self.json(step);
            }
        }
        self
    }
}

/// Equality, except that an object in `answer` may have more fields.
fn holds(answer: &Value, expected: &Value) -> bool {
    match (answer, expected) {
        (Value::Object(all), Value::Object(some)) => {
            some.iter().all(|(key, value)| all.get(key).is_some_and(|found| holds(found, value)))
        }
        (Value::Array(found), Value::Array(wanted)) => {
            found.len() == wanted.len() && found.iter().zip(wanted).all(|(one, other)| holds(one, other))
        }
        _ => answer == expected,
    }
}

/// Splits a command line at the spaces outside double quotes.
fn words(line: &str) -> Vec<&str> {
    let parts = line.split('"').enumerate();
    parts
        .flat_map(|(index, part)| if index % 2 == 1 { vec![part] } else { part.split_whitespace().collect() })
        .collect()
}
