//! One run of a piped bot. Dropping it kills the program, and all that it has started.

use std::process::Stdio;
use std::time::Duration;

use batalha_protocol::{LineCodec, MAX_CLIENT_LINE};
use futures_util::StreamExt;
use serde::de::IgnoredAny;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::process::{Child, ChildStdin, ChildStdout, Command};
use tokio::task::JoinHandle;
use tokio::time::timeout;
use tokio_util::bytes::BytesMut;
use tokio_util::codec::FramedRead;

use super::fault::Cause;
use super::log::Log;
use super::program::Program;

/// How long a program that is ending has for its last words.
const LAST_WORDS: Duration = Duration::from_millis(500);
#[cfg(windows)]
const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

type Output = FramedRead<ChildStdout, LineCodec>;

pub struct Process {
    child: Child,
    /// Its own id, which on Unix is also that of its process group.
    id: u32,
    input: Option<ChildStdin>,
    output: Output,
    log: Log,
    logging: JoinHandle<()>,
}

impl Process {
    pub fn start(program: &Program, log: &Log) -> Result<Process, Cause> {
        let mut command = Command::from(program.command());
        command.envs([("PYTHONUNBUFFERED", "1"), ("PYTHONUTF8", "1"), ("PYTHONIOENCODING", "utf-8")]);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        // A group of its own also keeps the terminal's Ctrl-C from it, which would look like a crash.
        #[cfg(unix)]
        command.process_group(0);
        #[cfg(windows)]
        command.creation_flags(CREATE_NEW_PROCESS_GROUP);
        #[cfg(target_os = "linux")]
        let (mut spared, mark) = (super::strays::spared(), rand::random::<u64>());
        #[cfg(target_os = "linux")]
        command.env(super::strays::MARK, mark.to_string());
        let mut child = command.spawn().map_err(|error| Cause::CannotStart(program.interpreter(), error))?;
        let (Some(id), Some(output), Some(mut errors)) =
            (child.id(), child.stdout.take(), child.stderr.take())
        else {
            return Err(Cause::Stopped(None));
        };
        #[cfg(target_os = "linux")]
        spared.extend(group_of(id).map(|group| (group, Some(mark))));

        let log = log.for_a_new_process();
        let errors_log = log.clone();
        let logging = tokio::spawn(async move {
            let mut buffer = [0; 4096];
            while let Ok(length @ 1..) = errors.read(&mut buffer).await {
                errors_log.add(&buffer[..length]);
            }
        });
        let output = FramedRead::new(output, LineCodec::new(MAX_CLIENT_LINE));
        Ok(Process { input: child.stdin.take(), child, id, output, log, logging })
    }

    /// Writes `lines`, and gives the next JSON object that the program writes.
    pub async fn ask(&mut self, lines: &[u8]) -> Result<BytesMut, Cause> {
        let writing = async {
            // If it has stopped reading, what it does next says why.
            if let Some(input) = &mut self.input {
                let _ = input.write_all(lines).await;
            }
            Ok(())
        };
        // Both at once, or a program that prints as it reads could fill both pipes.
        let talking = async { tokio::try_join!(writing, next_object(&mut self.output, &self.log)) };
        let outcome = tokio::select! {
            biased;
            outcome = talking => outcome,
            // A child of its own may keep its output open.
            _ = self.child.wait() => Err(Cause::Stopped(None)),
        };
        match outcome {
            Ok(((), object)) => Ok(object),
            Err(Cause::Stopped(_)) => {
                Err(Cause::Stopped(timeout(LAST_WORDS, self.child.wait()).await.ok().and_then(Result::ok)))
            }
            Err(cause) => Err(cause),
        }
    }

    /// Ends a program that has had a fault, and gives the end of what it printed.
    pub async fn stop_after(mut self, cause: &Cause) -> String {
        // Python answers an interrupt with the line that it was stuck on.
        #[cfg(unix)]
        if let (Cause::Late(_), Some(group)) = (cause, group_of(self.id)) {
            let _ = rustix::process::kill_process_group(group, rustix::process::Signal::INT);
            let _ = timeout(LAST_WORDS, self.child.wait()).await;
        }
        #[cfg(not(unix))]
        let _ = cause;
        self.wind_up().await;
        self.log.tail()
    }

    /// Writes the last `lines`, ends its input, and gives it a moment to end by itself.
    pub async fn finish(mut self, lines: &[u8]) {
        let input = self.input.take();
        let writing = async { input?.write_all(lines).await.ok() };
        let reading = async { while next_object(&mut self.output, &self.log).await.is_ok() {} };
        let _ = timeout(LAST_WORDS, async { tokio::join!(writing, reading) }).await;
        self.wind_up().await;
    }

    /// Kills it, and reads what is left of its standard error.
    async fn wind_up(&mut self) {
        self.kill();
        let _ = timeout(LAST_WORDS, &mut self.logging).await;
    }

    fn kill(&mut self) {
        // An id is killed only once, since the system may then give it to another process.
        let id = std::mem::take(&mut self.id);
        #[cfg(unix)]
        if let Some(group) = group_of(id) {
            let _ = rustix::process::kill_process_group(group, rustix::process::Signal::KILL);
            #[cfg(target_os = "linux")]
            super::strays::kill_after(group);
        }
        // Windows finds children only through a live parent, and hands out an ended one's id at once.
        #[cfg(windows)]
        if id != 0 && matches!(self.child.try_wait(), Ok(None)) {
            let _ = crate::child::command("taskkill").args(["/F", "/T", "/PID", &id.to_string()]).output();
            let _ = self.child.start_kill();
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
        self.logging.abort();
    }
}

/// Gives `None` for 0.
#[cfg(unix)]
fn group_of(id: u32) -> Option<rustix::process::Pid> {
    rustix::process::Pid::from_raw(id.try_into().ok()?)
}

/// Any other line is a debugging print.
async fn next_object(output: &mut Output, log: &Log) -> Result<BytesMut, Cause> {
    while let Some(Ok(line)) = output.next().await {
        let line = line.map_err(|_| Cause::LineTooLong)?;
        if line.trim_ascii_start().starts_with(b"{") && serde_json::from_slice::<IgnoredAny>(&line).is_ok() {
            return Ok(line);
        }
        log.add(&[&line[..], b"\n"].concat());
        // One that prints without end must not hold the other bots up.
        tokio::task::yield_now().await;
    }
    Err(Cause::Stopped(None))
}
