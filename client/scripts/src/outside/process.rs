//! Running somebody else's server.

use std::collections::VecDeque;
use std::path::Path;
use std::process::Stdio;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use batalha_server::host::flags::HOST_KEY_VARIABLE;
use batalha_words::{ScriptText, Sentence};
use process_wrap::tokio::ChildWrapper;
use tokio::io::{AsyncRead, AsyncReadExt};
use tokio::sync::oneshot;
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

use crate::child;
use crate::outcome::Fault;

/// How much of what it prints is kept.
const OUTPUT_BYTES: usize = 4096;
const OUTPUT_LINES: usize = 15;
/// The folders in which programs keep their data, on one system or another.
const HOMES: [&str; 8] = [
    "HOME",
    "USERPROFILE",
    "APPDATA",
    "LOCALAPPDATA",
    "XDG_DATA_HOME",
    "XDG_CONFIG_HOME",
    "XDG_STATE_HOME",
    "XDG_CACHE_HOME",
];
/// With a new home, these tools would no longer find themselves.
const TOOLS_AT_HOME: [(&str, &str); 4] = [
    ("CARGO_HOME", ".cargo"),
    ("RUSTUP_HOME", ".rustup"),
    ("PYENV_ROOT", ".pyenv"),
    ("PYTHONUSERBASE", ".local"),
];
/// How long a server that may have crashed is given to finish dying.
const TIME_TO_END: Duration = Duration::from_millis(200);
/// The system never picks a lower port, and a time of day in a log is not to be taken for one.
const LOWEST_PORT: u16 = 1024;

/// A command, split into words.
pub struct Program(Vec<String>);

type Output = Arc<Mutex<VecDeque<u8>>>;

/// Dropping it kills it, and all that it has started.
pub struct Process {
    child: Box<dyn ChildWrapper>,
    /// As it was given them.
    flags: String,
    output: Output,
    _readers: JoinSet<()>,
}

impl Program {
    /// Gives `None` for a command that is empty or has a quote left open.
    pub fn new(command: &str) -> Option<Program> {
        // On Windows a backslash is part of a path.
        let command = if cfg!(windows) { command.replace('\\', "/") } else { command.to_owned() };
        let words = if Path::new(&command).is_file() { vec![command] } else { shlex::split(&command)? };
        (!words.is_empty()).then_some(Program(words))
    }

    /// Returns it with its port, once it has said that.
    pub(super) async fn start(
        &self,
        flags: &[String],
        home: &Path,
        host_key: &str,
        patience: Duration,
    ) -> Result<(Process, u16), Fault> {
        let flags = [&["--port".to_owned(), "0".to_owned()], flags].concat();
        let mut command = child::command(&self.0[0]);
        command
            .args(&self.0[1..])
            .args(&flags)
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
            .envs(HOMES.map(|variable| (variable, home)))
            .env(HOST_KEY_VARIABLE, host_key)
            // Python would otherwise keep back the last lines that it printed.
            .env("PYTHONUNBUFFERED", "1");
        for (variable, folder) in
            TOOLS_AT_HOME.into_iter().filter(|(variable, _)| std::env::var_os(variable).is_none())
        {
            let folder = std::env::home_dir().map(|own| own.join(folder)).filter(|folder| folder.is_dir());
            command.envs(folder.map(|folder| (variable, folder)));
        }
        let mut child = child::spawn_group(command).map_err(|error| {
            Fault::of(&Sentence::by(|lang| {
                lang.text(ScriptText::CannotStartCommand(&self.0[0], &lang.text(&error)))
            }))
        })?;
        let ((found, port), output, mut readers) = (oneshot::channel(), Output::default(), JoinSet::new());
        readers.spawn(keep_output(child.stdout().take(), output.clone(), Some(found)));
        readers.spawn(keep_output(child.stderr().take(), output.clone(), None));
        let mut process = Process { child, flags: flags.join(" "), output, _readers: readers };
        let port = timeout(patience, port).await.ok().and_then(Result::ok);
        let port =
            process.judge(port.ok_or_else(|| Fault::of(ScriptText::NoPort(patience.as_secs_f64())))).await?;
        Ok((process, port))
    }
}

impl Process {
    pub async fn kill(&mut self) {
        let _ = Box::into_pin(self.child.kill()).await;
    }

    /// A server that has crashed fails the script, whatever else happened. Any fault gets the end of what it printed.
    pub async fn judge<T>(&mut self, outcome: Result<T, Fault>) -> Result<T, Fault> {
        if outcome.is_err() {
            sleep(TIME_TO_END).await;
        }
        let crash = self
            .child
            .try_wait()?
            .map(|status| Fault::of(ScriptText::ServerEnded(&status.to_string(), &self.flags)));
        let mut fault = match (outcome, crash) {
            (Ok(passed), None) => return Ok(passed),
            (Err(fault), Some(crash)) => Fault { cause: crash.cause, ..fault },
            (Ok(_), Some(fault)) | (Err(fault), None) => fault,
        };
        let mut bytes = self.output.lock().unwrap_or_else(PoisonError::into_inner);
        let lines: Vec<_> =
            String::from_utf8_lossy(bytes.make_contiguous()).lines().map(str::to_owned).collect();
        fault.evidence.output = lines[lines.len().saturating_sub(OUTPUT_LINES)..].to_vec();
        Err(fault)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.start_kill();
    }
}

/// It also looks for the port, if `found` is waiting for that.
async fn keep_output(
    stream: Option<impl AsyncRead + Unpin>,
    output: Output,
    mut found: Option<oneshot::Sender<u16>>,
) {
    let Some(mut stream) = stream else { return };
    let (mut piece, mut latest) = ([0; 1024], Vec::new());
    while let Ok(count @ 1..) = stream.read(&mut piece).await {
        let mut kept = output.lock().unwrap_or_else(PoisonError::into_inner);
        kept.extend(&piece[..count]);
        let excess = kept.len().saturating_sub(OUTPUT_BYTES);
        kept.drain(..excess);
        // The port may be cut in two by the end of a piece.
        latest.drain(..latest.len().saturating_sub(":65535".len()));
        latest.extend(&piece[..count]);
        if let Some(port) = port_in(&String::from_utf8_lossy(&latest))
            && let Some(found) = found.take()
        {
            let _ = found.send(port);
        }
    }
}

/// The first `:PORT`, once what comes after it shows that it is whole.
fn port_in(text: &str) -> Option<u16> {
    let number = |rest: &str| rest[..rest.find(|c: char| !c.is_ascii_digit())?].parse().ok();
    text.match_indices(':').filter_map(|(at, _)| number(&text[at + 1..])).find(|&port| port >= LOWEST_PORT)
}
