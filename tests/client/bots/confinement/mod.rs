//! Bots that try what they may not, on files, listeners and processes of the test's own. Each attempt is also shown to
//! work under `--no-sandbox`.

mod honest;
mod limits;
mod reach;

use std::fs;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

use crate::skip::has;
use crate::support::{Client, PATIENCE, PROGRAM, environment};

const FIRST: &str = include_str!("../../../../examples/starters/first.py");
const ATTACK: &str = r#"print(json.dumps({"type": "attack"}))"#;
const NOBODY: u32 = 65534;
const SYSTEM_PATH: &str = "/usr/local/bin:/usr/bin:/bin";

/// A pretend computer, with a `home`, a `tmp`, and a `class` folder in which the teacher works.
struct Computer {
    root: TempDir,
    /// If it is not the one who runs the tests.
    user: Option<u32>,
    variables: Vec<(&'static str, String)>,
}

impl Computer {
    fn new() -> Computer {
        let computer = Computer { root: TempDir::new().unwrap(), user: None, variables: Vec::new() };
        computer
            .write("home/marks.txt", "secret")
            .write("tmp/note.txt", "secret")
            .write("class/bots/bia.py", FIRST);
        computer
    }

    /// One for whoever runs the tests and, if that is root, one for an ordinary user.
    fn for_each_user() -> Vec<Computer> {
        let mut computers = Vec::from_iter(has("python3").then(Computer::new));
        if !computers.is_empty() && rustix::process::geteuid().is_root() {
            let ordinary = Computer {
                user: Some(NOBODY),
                variables: vec![("PATH", SYSTEM_PATH.into())],
                ..Computer::new()
            };
            // The program may have been built where only root can go.
            let copy = ordinary.path("batalha");
            assert!(Command::new("cp").arg(PROGRAM).arg(copy).status().unwrap().success());
            computers.push(ordinary);
        }
        computers
    }

    fn path(&self, name: &str) -> PathBuf {
        self.root.path().join(name)
    }

    /// `ROOT` in `text` stands for the computer's own.
    fn write(&self, name: &str, text: &str) -> &Computer {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text.replace("ROOT", self.root.path().to_str().unwrap())).unwrap();
        self
    }

    fn command(&self, program: impl Into<PathBuf>) -> Command {
        let mut command = Command::new(program.into());
        command
            .envs(environment(&self.path("home")))
            .env("TMPDIR", self.path("tmp"))
            .envs(self.variables.clone());
        command.env("BATALHA_LANG", "en").current_dir(self.path("class"));
        if let Some(user) = self.user {
            let owner = format!("{user}:{user}");
            assert!(
                Command::new("chown").args(["-R", &owner]).arg(self.root.path()).status().unwrap().success()
            );
            command.uid(user).gid(user);
        }
        command
    }

    fn batalha(&self, args: &str) -> Command {
        let mut command =
            self.command(if self.user.is_some() { self.path("batalha") } else { PROGRAM.into() });
        command.args(args.split_whitespace());
        command
    }

    /// Two battles for each pair, with the report in `out`.
    fn contest_command(&self, args: &str) -> Command {
        let mut command = self.batalha(&format!("contest --games 2 --move-ms 25000 --fresh {args}"));
        command.arg("--out").arg(self.path("out"));
        command
    }

    /// Checks that every bot played with no fault, and gives the results.
    #[track_caller]
    fn plays(&self, mut command: Command) -> Value {
        command.arg("--json");
        let finished = Client::spawn(command).finish();
        let results: Value = serde_json::from_str(&finished.shows(&[]).output).unwrap();
        assert_eq!(results["left_out"], serde_json::json!([]));
        assert!(results["bots"].as_array().unwrap().iter().all(|bot| bot["faults"] == 0), "{}", self.log());
        results
    }

    fn log(&self) -> String {
        fs::read_to_string(self.path("out/logs/ana.log")).unwrap_or_default()
    }

    /// Checks that `ana.py` can make each of the `attempts` with `--no-sandbox`, and none without it.
    #[track_caller]
    fn denies(&self, attempts: &[&str], contest: impl Fn(&str) -> Command) {
        self.write("class/bots/ana.py", &trying(attempts));
        for (flag, sandbox, outcome) in [("", "full", "denied"), ("--no-sandbox", "none", "done")] {
            assert_eq!(self.plays(contest(flag))["sandbox"], sandbox);
            let log = self.log();
            for (number, attempt) in attempts.iter().enumerate() {
                assert!(
                    log.contains(&format!("#{number} {outcome}")),
                    "not {outcome} for {:?}: {attempt}\n{log}",
                    self.user
                );
            }
        }
    }

    fn private_folders(&self) -> usize {
        self.path("tmp").read_dir().unwrap().filter(|entry| entry.as_ref().unwrap().path().is_dir()).count()
    }
}

/// A bot that says how each line of Python went, and then plays.
fn trying(attempts: &[&str]) -> String {
    format!(
        "import glob, mmap, os, resource, signal, subprocess
from socket import *
for number, attempt in enumerate({attempts:?}):
    try:
        exec(attempt)
        print(f'#{{number}} done')
    except (OSError, AssertionError) as error:
        print(f'#{{number}} denied', error)
{FIRST}"
    )
}

/// Waits for a bot to write a line in a file of this `name`, in a copy that is somewhere under `folder`.
pub fn line_written_under(folder: &Path, name: &str) -> String {
    let line = || {
        let file =
            walkdir::WalkDir::new(folder).into_iter().flatten().find(|file| file.file_name() == name)?;
        fs::read_to_string(file.path()).ok().filter(|text| text.ends_with('\n'))
    };
    wait_until(|| line().is_some());
    line().unwrap()
}

fn wait_until(is_so: impl Fn() -> bool) {
    let start = Instant::now();
    while !is_so() {
        assert!(start.elapsed() < PATIENCE);
        std::thread::sleep(Duration::from_millis(10));
    }
}
