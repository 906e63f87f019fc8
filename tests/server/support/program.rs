use std::io::{BufRead, BufReader, Read};
use std::net::SocketAddr;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use tempfile::TempDir;

use super::Host;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_batalha-server");

/// The real `batalha-server`, logging all that it can. Dropping it kills it.
pub struct Program {
    child: Child,
    stdout: BufReader<ChildStdout>,
    log_lines: Receiver<String>,
    /// The lines taken from there so far.
    logs: String,
    pub first_line: String,
    /// Stands in for the user's home, so that no test can reach the real one.
    pub home: TempDir,
}

/// What a program left behind.
pub struct Exit {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Exit {
    /// The one line in which a program said why it could not do its job.
    #[track_caller]
    pub fn complaint(&self) -> &str {
        assert_eq!(
            (self.code, self.stdout.as_str(), self.stderr.lines().count()),
            (Some(1), "", 1),
            "{}",
            self.stderr
        );
        &self.stderr
    }
}

impl Program {
    /// Returns once the program has printed a line or exited. It takes a free port and keeps nothing, unless
    /// `flags` say otherwise.
    pub fn start(flags: &[&str]) -> Program {
        let mut command = Command::new(PROGRAM);
        if !flags.contains(&"--data") {
            command.arg("--in-memory");
        }
        Program::spawn(command, flags)
    }

    /// Starts it with `flags` alone, under a limit such as `-n 64`.
    #[cfg(unix)]
    pub fn under_ulimit(limit: &str, flags: &[&str]) -> Program {
        let mut command = Command::new("sh");
        command.args(["-c", &format!(r#"ulimit {limit} && exec "$@""#), "sh", PROGRAM]);
        Program::spawn(command, flags)
    }

    /// Starts it with no word on where to keep its data.
    pub fn at_home() -> Program {
        Program::spawn(Command::new(PROGRAM), &[])
    }

    /// Starts it with a log that nobody reads until `read_log` is called.
    pub fn with_log_unread(flags: &[&str]) -> Program {
        Program::spawn_unread(Command::new(PROGRAM), flags)
    }

    pub fn spawn(command: Command, flags: &[&str]) -> Program {
        let mut program = Program::spawn_unread(command, flags);
        program.read_log();
        program
    }

    pub fn read_log(&mut self) {
        let (stderr, (sender, receiver)) = (self.child.stderr.take().unwrap(), mpsc::channel());
        self.log_lines = receiver;
        thread::spawn(move || BufReader::new(stderr).lines().try_for_each(|line| sender.send(line.unwrap())));
    }

    fn spawn_unread(mut command: Command, flags: &[&str]) -> Program {
        let home = TempDir::new().unwrap();
        command.env("HOME", home.path()).env("APPDATA", home.path()).env_remove("XDG_DATA_HOME");
        command.env("BATALHA_LANG", "en");
        if !flags.contains(&"--port") {
            command.args(["--port", "0"]);
        }
        command.args(flags).env("RUST_LOG", "trace");
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let stdout = BufReader::new(child.stdout.take().unwrap());
        let (log_lines, logs) = (mpsc::channel().1, String::new());
        let mut program = Program { child, stdout, log_lines, logs, first_line: String::new(), home };
        program.stdout.read_line(&mut program.first_line).unwrap();
        program
    }

    /// Runs a program that should exit without ever listening.
    #[track_caller]
    pub fn run(flags: &[&str]) -> Exit {
        let program = Program::start(flags);
        assert_eq!(program.printed_address(), None, "it listens, with {flags:?}");
        program.wait()
    }

    #[cfg(unix)]
    pub fn signal(&self, name: &str) {
        // The shell's own `kill`: not every system has the separate program.
        let kill = format!("kill -s {name} {}", self.child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    /// SIGKILL: the program gets no chance to tidy up.
    pub fn kill(self) {
        drop(self);
    }

    /// Waits for another line of the log that holds `text`, and returns the log up to there.
    #[track_caller]
    pub fn logs_until(&mut self, text: &str) -> String {
        loop {
            let Ok(line) = self.log_lines.recv_timeout(Duration::from_secs(20)) else {
                panic!("no {text:?} at the end of:\n{}", self.logs)
            };
            self.logs += &format!("{line}\n");
            if line.contains(text) {
                return self.logs.clone();
            }
        }
    }

    pub fn wait(mut self) -> Exit {
        let mut stdout = self.first_line.clone();
        self.stdout.read_to_string(&mut stdout).unwrap();
        let rest: String = self.log_lines.iter().map(|line| line + "\n").collect();
        Exit { code: self.child.wait().unwrap().code(), stdout, stderr: self.logs.clone() + &rest }
    }

    fn printed_address(&self) -> Option<SocketAddr> {
        self.first_line.split_whitespace().find_map(|word| word.parse().ok())
    }
}

impl Host for Program {
    fn address(&self) -> SocketAddr {
        self.printed_address().unwrap_or_else(|| {
            panic!("it printed no address: {:?}", self.log_lines.iter().collect::<Vec<_>>())
        })
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
