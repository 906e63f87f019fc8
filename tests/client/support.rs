//! Runs the program in a home folder of its own.

use std::io::{Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use batalha_server::{Config, Server};
use tempfile::TempDir;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_batalha");
pub const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };
/// Only a failing test waits this long. On a busy machine, a contest is slow to build and start its bots.
pub const PATIENCE: Duration = Duration::from_secs(180);
pub const IN_ORDER: &str = "1 2 3 4 5 6\n";

/// A server whose attacks take `rolls` in a cycle, and its address.
pub fn server(rolls: &[u8]) -> (Server, String) {
    server_with(|config| config.rolls = rolls.to_vec())
}

pub fn server_with(adjust: impl FnOnce(&mut Config)) -> (Server, String) {
    // So that no test passes or fails by luck.
    let mut config = Config { seed: Some(1), ..Config::default() };
    adjust(&mut config);
    let server = Server::start(config).unwrap();
    let address = server.address().to_string();
    (server, address)
}

/// Runs `batalha ARGS` on all of `input`, to its end.
pub fn run(args: &str, input: &str) -> Finished {
    Client::start(args).types(input).finish()
}

/// Runs `batalha ARGS` on all of `input`, in a folder that holds `contents` as the file `name`.
pub fn run_with_file(name: &str, contents: impl AsRef<[u8]>, args: &str, input: &str) -> Finished {
    let home = TempDir::new().unwrap();
    std::fs::write(home.path().join(name), contents).unwrap();
    Client::start_in(home.path(), args).types(input).finish()
}

/// The environment that keeps the program inside `home`, in Portuguese.
pub fn environment(home: &Path) -> Vec<(&'static str, std::ffi::OsString)> {
    let folders = ["HOME", "XDG_DATA_HOME", "APPDATA"].map(|name| (name, home.into()));
    folders.into_iter().chain([("BATALHA_LANG", "pt".into())]).collect()
}

pub struct Client {
    child: Child,
    input: Option<ChildStdin>,
    chunks: Receiver<Vec<u8>>,
    output: Vec<u8>,
    /// How much of the output `sees` has passed.
    seen: usize,
    _home: Option<TempDir>,
}

#[derive(Debug)]
pub struct Finished {
    pub code: Option<i32>,
    pub output: String,
    pub errors: String,
}

impl Client {
    pub fn start(args: &str) -> Client {
        Client::start_by(Command::new(PROGRAM), args)
    }

    /// Like `start`, given the command line up to the program's arguments.
    pub fn start_by(command: Command, args: &str) -> Client {
        let home = TempDir::new().unwrap();
        let mut client = Client::spawn_in(home.path(), command, args);
        client._home = Some(home);
        client
    }

    pub fn start_in(home: &Path, args: &str) -> Client {
        Client::spawn_in(home, Command::new(PROGRAM), args)
    }

    pub fn spawn_in(home: &Path, mut command: Command, args: &str) -> Client {
        command.args(args.split_whitespace()).envs(environment(home)).current_dir(home);
        Client::spawn(command)
    }

    pub fn spawn(mut command: Command) -> Client {
        // Windows cannot confine bots, and would refuse a contest of several.
        let has = |word: &str| command.get_args().any(|arg| arg == word);
        if cfg!(windows) && has("contest") && !has("--no-sandbox") {
            command.arg("--no-sandbox");
        }
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let chunks = read_in_background(child.stdout.take().unwrap());
        Client { input: child.stdin.take(), child, chunks, output: Vec::new(), seen: 0, _home: None }
    }

    pub fn types(&mut self, lines: impl AsRef<[u8]>) -> &mut Client {
        // The program may rightly have exited before it read them.
        let _ = self.input.as_mut().unwrap().write_all(lines.as_ref());
        self
    }

    /// Waits for `text`, after whatever was last seen.
    #[track_caller]
    pub fn sees(&mut self, text: &str) -> &mut Client {
        loop {
            if let Some(at) =
                self.output[self.seen..].windows(text.len()).position(|window| window == text.as_bytes())
            {
                self.seen += at + text.len();
                return self;
            }
            self.seen = self.seen.max(self.output.len().saturating_sub(text.len()));
            match self.chunks.recv_timeout(PATIENCE) {
                Ok(chunk) => self.output.extend(chunk),
                Err(_) => {
                    panic!("never saw {text:?} at the end of:\n{}", String::from_utf8_lossy(&self.output))
                }
            }
        }
    }

    /// Sends a signal, such as `STOP`.
    #[cfg(target_os = "linux")]
    pub fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    pub fn ends_input(&mut self) -> &mut Client {
        self.input = None;
        self
    }

    /// Ends the input, and waits for the program to exit.
    pub fn finish(&mut self) -> Finished {
        self.ends_input().exits()
    }

    pub fn kill(&mut self) -> Finished {
        self.child.kill().unwrap();
        self.exits()
    }

    /// Waits for the program to exit with its input still open.
    pub fn exits(&mut self) -> Finished {
        loop {
            match self.chunks.recv_timeout(PATIENCE) {
                Ok(chunk) => self.output.extend(chunk),
                Err(mpsc::RecvTimeoutError::Disconnected) => break,
                Err(_) => panic!("still running after:\n{}", String::from_utf8_lossy(&self.output)),
            }
        }
        let mut errors = String::new();
        self.child.stderr.take().unwrap().read_to_string(&mut errors).unwrap();
        let code = self.child.wait().unwrap().code();
        Finished { code, output: String::from_utf8(self.output.clone()).unwrap(), errors }
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Finished {
    /// Checks that the program succeeded, and printed `texts` in this order.
    #[track_caller]
    pub fn shows(&self, texts: &[&str]) -> &Finished {
        assert_eq!(self.code, Some(0), "{}{}", self.output, self.errors);
        let mut rest = self.output.as_str();
        for text in texts {
            rest = rest
                .split_once(text)
                .unwrap_or_else(|| panic!("no {text:?} in its place in:\n{}", self.output))
                .1;
        }
        self
    }

    /// Checks that the program failed with one line, which holds `texts`.
    #[track_caller]
    pub fn fails_with(&self, texts: &[&str]) {
        assert_eq!((self.code, self.errors.lines().count()), (Some(1), 1), "{self:?}");
        assert!(texts.iter().all(|text| self.errors.contains(text)), "{}", self.errors);
    }
}

pub fn read_in_background(mut source: impl Read + Send + 'static) -> Receiver<Vec<u8>> {
    let (sender, chunks) = mpsc::channel();
    thread::spawn(move || {
        let mut buffer = [0; 4096];
        while let Ok(length @ 1..) = source.read(&mut buffer) {
            if sender.send(buffer[..length].to_vec()).is_err() {
                break;
            }
        }
    });
    chunks
}

/// Ash and Misty, matched on the server at `address`, each at their first question.
pub fn ash_and_misty(address: &str, flags: &str) -> (Client, Client) {
    let mut ash = Client::start(&format!("join {address} --name Ash {flags}"));
    ash.sees("...");
    let mut misty = Client::start(&format!("join {address} --name Misty {flags}"));
    ash.sees("1: ");
    misty.sees("1: ");
    (ash, misty)
}

/// Lines that play any battle to its end: each attacks, replaces, or is refused at no cost.
pub fn brute_force() -> String {
    "1\n".repeat(8) + &"3\n4\n5\n6\n1\n2\n0\n".repeat(150)
}
