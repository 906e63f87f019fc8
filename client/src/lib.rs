//! Batalha's client. This crate is internal: what it offers to users is the `batalha` program.

mod app;
mod bots;
mod cli;
mod connection;
mod contest;
mod failure;
mod games;
mod play;
mod sandbox;
mod saved;
mod screen;
mod stop;
mod submissions;
mod text;
mod tournament;

use std::io::{self, Write};
use std::panic::resume_unwind;
use std::process::ExitCode;
use std::thread;

use crate::failure::Failure;
use crate::text::Lang;

/// What Linux gives a main thread. Windows gives 1 MiB. An unoptimised build takes nearly that to read the command
/// line, and more for the commands' nested futures.
const STACK: usize = 8 << 20;

/// Runs the command line that the program was given.
pub fn main() -> ExitCode {
    #[cfg(unix)]
    if let Some(status) = sandbox::play_hidden_part() {
        return status;
    }
    match thread::Builder::new().stack_size(STACK).spawn(obey_command_line) {
        Ok(thread) => thread.join().unwrap_or_else(|bug| resume_unwind(bug)),
        Err(error) => {
            let _ = writeln!(io::stderr(), "batalha: {error}");
            ExitCode::FAILURE
        }
    }
}

fn obey_command_line() -> ExitCode {
    let (cli, lang) = batalha_words::command_line::parse_with(cli::with_grouped_help);
    match run(cli, lang) {
        Ok(()) => ExitCode::SUCCESS,
        // A reader that has had enough is no fault, but a full disk is.
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(Failure::Status(status)) => ExitCode::from(status),
        Err(failure) => {
            let _ = writeln!(io::stderr(), "batalha: {}", failure.explain(lang));
            ExitCode::FAILURE
        }
    }
}

fn run(cli: cli::Cli, lang: Lang) -> Result<(), Failure> {
    let runtime =
        tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(Failure::System)?;
    let outcome = runtime.block_on(stop::run(Box::pin(app::run(cli, lang))));
    // A name lookup cannot be cancelled, and must not hold up the exit.
    runtime.shutdown_background();
    connection::routes::wait_for_goodbyes();
    sandbox::remove_private_folders();
    outcome
}
