//! A server under measurement. Its CPU time and memory come from Linux's `/proc`.

use std::ffi::OsStr;
use std::fs;
use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

/// Dropping it is a SIGKILL.
pub struct Process {
    child: Child,
    pub address: SocketAddr,
}

impl Process {
    pub fn relay() -> Process {
        Process::start(Command::new(std::env::current_exe().expect("this program's path")).arg("relay"))
    }

    /// The release server with its default flags, in `folder` or else in memory.
    pub fn server(folder: Option<&Path>) -> Process {
        Process::start(&mut Process::server_command(folder))
    }

    /// What starts that server, for a part that has more to add.
    pub fn server_command(folder: Option<&Path>) -> Command {
        Process::command_of(env!("CARGO_BIN_EXE_batalha-server"), folder)
    }

    pub fn command_of(program: impl AsRef<OsStr>, folder: Option<&Path>) -> Command {
        let mut command = Command::new(program);
        match folder {
            Some(folder) => command.arg("--data").arg(folder),
            None => command.arg("--in-memory"),
        };
        command.args(["--port", "0"]);
        command
    }

    pub fn start(command: &mut Command) -> Process {
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("a server");
        let mut line = String::new();
        BufReader::new(child.stdout.as_mut().expect("its output"))
            .read_line(&mut line)
            .expect("its first line");
        let address = line.split_whitespace().find_map(|word| word.parse().ok()).expect("its address");
        Process { child, address }
    }

    /// The time that all its threads have run, in the kernel too.
    pub fn cpu(&self) -> Duration {
        let threads =
            fs::read_dir(format!("/proc/{}/task", self.child.id())).expect("Linux's /proc").flatten();
        let ran = |thread: fs::DirEntry| {
            fs::read_to_string(thread.path().join("schedstat")).ok()?.split(' ').next()?.parse::<u64>().ok()
        };
        Duration::from_nanos(threads.filter_map(ran).sum())
    }

    /// Its resident memory, which leaves out the kernel's buffers for its sockets.
    pub fn kibibytes(&self) -> f64 {
        self.status("VmRSS:")
    }

    /// The most that its resident memory has been.
    pub fn peak_kibibytes(&self) -> f64 {
        self.status("VmHWM:")
    }

    fn status(&self, field: &str) -> f64 {
        let status = fs::read_to_string(format!("/proc/{}/status", self.child.id())).expect("Linux's /proc");
        status
            .lines()
            .find_map(|line| line.strip_prefix(field)?.split_whitespace().next()?.parse().ok())
            .expect("a running server")
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
