//! One run of a piped bot. Dropping it kills the program, and all that it has started.

use std::process::{ExitStatus, Stdio};
use std::time::Duration;

use batalha_protocol::{LineCodec, MAX_CLIENT_LINE};
use futures_util::StreamExt;
use process_wrap::tokio::{self as wrap, ChildWrapper, CommandWrap};
use serde::de::IgnoredAny;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::process::{ChildStdin, ChildStdout, Command};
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
    child: Box<dyn ChildWrapper>,
    /// Its id, until it is killed. The system may then give that to another process.
    id: Option<u32>,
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
        #[cfg(target_os = "linux")]
        let (mut spared, mark) = (super::strays::spared(), rand::random::<u64>());
        #[cfg(target_os = "linux")]
        command.env(super::strays::MARK, mark.to_string());
        let mut command = CommandWrap::from(command);
        // A group of its own also keeps the terminal's Ctrl-C from it, which would look like a crash.
        #[cfg(unix)]
        command.wrap(wrap::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(wrap::CreationFlags(CREATE_NEW_PROCESS_GROUP)).wrap(wrap::JobObject);
        let mut child = command.spawn().map_err(|error| Cause::CannotStart(program.interpreter(), error))?;
        let (Some(id), Some(output), Some(mut errors)) =
            (child.id(), child.stdout().take(), child.stderr().take())
        else {
            return Err(Cause::Stopped(None));
        };
        #[cfg(target_os = "linux")]
        spared.insert(id, Some(mark));

        let log = log.for_a_new_process();
        let errors_log = log.clone();
        let logging = tokio::spawn(async move {
            let mut buffer = [0; 4096];
            while let Ok(length @ 1..) = errors.read(&mut buffer).await {
                errors_log.add(&buffer[..length]);
            }
        });
        let output = FramedRead::new(output, LineCodec::new(MAX_CLIENT_LINE));
        Ok(Process { input: child.stdin().take(), child, id: Some(id), output, log, logging })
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
            _ = self.child.inner_mut().wait() => Err(Cause::Stopped(None)),
        };
        match outcome {
            Ok(((), object)) => Ok(object),
            Err(Cause::Stopped(_)) => Err(Cause::Stopped(self.exit_status().await)),
            Err(cause) => Err(cause),
        }
    }

    /// Ends a program that has had a fault, and gives the end of what it printed.
    pub async fn stop_after(mut self, cause: &Cause) -> String {
        // Python answers an interrupt with the line that it was stuck on.
        #[cfg(unix)]
        if matches!(cause, Cause::Late(_)) && self.child.signal(signal_hook::consts::SIGINT).is_ok() {
            self.exit_status().await;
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

    /// Waits a moment for the program itself, and not for its whole group.
    async fn exit_status(&mut self) -> Option<ExitStatus> {
        timeout(LAST_WORDS, self.child.inner_mut().wait()).await.ok()?.ok()
    }

    fn kill(&mut self) {
        if let Some(_group) = self.id.take() {
            let _ = self.child.start_kill();
            #[cfg(target_os = "linux")]
            super::strays::kill_after(_group);
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
        self.logging.abort();
    }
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
