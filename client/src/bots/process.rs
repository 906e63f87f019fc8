//! Talking to one process of a piped bot. Dropping it kills the program, and all that it has started.

use std::io;
use std::time::Duration;

use batalha_protocol::{LineCodec, MAX_CLIENT_LINE};
use futures_util::StreamExt;
use serde::de::IgnoredAny;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::process::{ChildStdin, ChildStdout};
use tokio::task::JoinHandle;
use tokio::time::timeout;
use tokio_util::bytes::BytesMut;
use tokio_util::codec::FramedRead;

use super::fault::Cause;
use super::log::Log;
use super::program::Program;
use crate::sandbox::{Ending, Limit, Run, Sandbox};

/// How long a program that is ending has for its last words.
const LAST_WORDS: Duration = Duration::from_millis(500);

type Output = FramedRead<ChildStdout, LineCodec>;

pub struct Process {
    program: Program,
    run: Run,
    input: Option<ChildStdin>,
    output: Output,
    /// The pipe that `logging` reads, for when it cannot be waited for.
    #[cfg(unix)]
    errors: std::fs::File,
    log: Log,
    logging: JoinHandle<()>,
}

impl Process {
    pub async fn start(program: &Program, log: &Log) -> io::Result<Process> {
        let (run, input, output, mut errors) = Run::start(&program.0).await?;
        let log = log.for_a_new_process();
        Ok(Process {
            program: program.clone(),
            run,
            input: Some(input),
            output: FramedRead::new(output, LineCodec::new(MAX_CLIENT_LINE)),
            #[cfg(unix)]
            errors: std::os::fd::AsFd::as_fd(&errors).try_clone_to_owned()?.into(),
            log: log.clone(),
            logging: tokio::spawn(async move {
                let mut buffer = [0; 4096];
                while let Ok(length @ 1..) = errors.read(&mut buffer).await {
                    log.add(&buffer[..length]);
                }
            }),
        })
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
        let ((), object) = tokio::select! {
            biased;
            outcome = talking => outcome?,
            // A child of its own may keep its output open.
            _ = self.run.ending() => return Err(Cause::Stopped(None)),
        };
        #[cfg(unix)]
        self.log_waiting_errors();
        Ok(object)
    }

    /// What it printed before its answer is in the pipe by now, though `logging` may not have been told.
    #[cfg(unix)]
    fn log_waiting_errors(&self) {
        const FULLEST_PIPE: u64 = 1 << 20;
        let mut waiting = Vec::new();
        // The pipe does not block, so this ends with an error when it is empty.
        let _ = io::Read::read_to_end(&mut io::Read::take(&self.errors, FULLEST_PIPE), &mut waiting);
        self.log.add(&waiting);
    }

    /// Ends a program that has had a fault. Gives the cause, as its ending explains it, and the end of what it printed.
    pub async fn stop_after(mut self, cause: Cause) -> (Cause, String) {
        let has_stopped = matches!(cause, Cause::Stopped(_));
        // Python answers an interrupt with the line that it was stuck on.
        if has_stopped || matches!(cause, Cause::Late(_)) && self.run.interrupt() {
            let _ = timeout(LAST_WORDS, self.run.ending()).await;
        }
        let (ending, output) = (self.wind_up().await, self.log.tail());
        let cause = match ending {
            Some(Ending::Met(limit)) => Cause::Met(limit),
            Some(Ending::NeverStarted(error)) => Cause::CannotStart(self.program.interpreter(), error),
            Some(Ending::Exited(status)) if has_stopped => {
                let may_be_a_limit = self.program.0.sandbox != Sandbox::None && !status.success();
                let limit = Limit::shown_by(&format!("{output} {status}")).filter(|_| may_be_a_limit);
                limit.map_or(Cause::Stopped(Some(status)), Cause::Met)
            }
            _ => cause,
        };
        (cause, output)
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
    async fn wind_up(&mut self) -> Option<Ending> {
        let ending = self.run.kill().await;
        let _ = timeout(LAST_WORDS, &mut self.logging).await;
        ending
    }
}

impl Drop for Process {
    fn drop(&mut self) {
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
