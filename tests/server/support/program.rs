use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::net::SocketAddr;
use std::process::{Child, ChildStdout, Command, Stdio};

use tempfile::{NamedTempFile, TempDir};

use super::Host;

const PROGRAM: &str = env!("CARGO_BIN_EXE_batalha-server");

/// The real `batalha-server`, logging all that it can. Dropping it kills it.
pub struct Program {
    child: Child,
    stdout: BufReader<ChildStdout>,
    /// A file, because a pipe that nobody reads would fill up and stop the server.
    stderr: NamedTempFile,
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
    #[cfg(unix)]
    pub fn at_home() -> Program {
        Program::spawn(Command::new(PROGRAM), &[])
    }

    fn spawn(mut command: Command, flags: &[&str]) -> Program {
        let stderr = NamedTempFile::new().unwrap();
        let home = TempDir::new().unwrap();
        command.env("HOME", home.path()).env("APPDATA", home.path()).env_remove("XDG_DATA_HOME");
        if !flags.contains(&"--port") {
            command.args(["--port", "0"]);
        }
        command.args(flags).env("RUST_LOG", "trace");
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(stderr.reopen().unwrap());
        let mut child = command.spawn().unwrap();
        let stdout = BufReader::new(child.stdout.take().unwrap());
        let mut program = Program { child, stdout, stderr, first_line: String::new(), home };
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

    pub fn logs(&self) -> String {
        fs::read_to_string(self.stderr.path()).unwrap()
    }

    pub fn wait(mut self) -> Exit {
        let mut stdout = self.first_line.clone();
        self.stdout.read_to_string(&mut stdout).unwrap();
        Exit { code: self.child.wait().unwrap().code(), stdout, stderr: self.logs() }
    }

    fn printed_address(&self) -> Option<SocketAddr> {
        self.first_line.split_whitespace().find_map(|word| word.parse().ok())
    }
}

impl Host for Program {
    fn address(&self) -> SocketAddr {
        self.printed_address().unwrap_or_else(|| panic!("it printed no address:\n{}", self.logs()))
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
