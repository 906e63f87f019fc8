//! The `batalha-server` program.

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use batalha_protocol::Name;
use batalha_server::flags::{RuleFlags, ServerFlags};
use batalha_server::{Server, ServerError, records, signal};
use clap::Parser;
use tracing::level_filters::LevelFilter;
use tracing_subscriber::EnvFilter;

/// Hosts Batalha's matches. Players come in with `batalha join ADDRESS`.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(flatten)]
    server: ServerFlags,
    #[command(flatten)]
    rules: RuleFlags,
    /// Free a registered name whose key is lost, and exit
    #[arg(long, value_name = "NAME", conflicts_with = "in_memory")]
    release: Option<Name>,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    let cli = Cli::parse();
    tracing_subscriber::fmt()
        .with_env_filter(
            EnvFilter::builder().with_default_directive(LevelFilter::INFO.into()).from_env_lossy(),
        )
        .with_target(false)
        .with_ansi(io::stderr().is_terminal())
        .with_writer(io::stderr)
        .log_internal_errors(false)
        .init();
    let outcome = match &cli.release {
        Some(name) => release(&cli, name),
        None => serve(&cli).await,
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            let _ = writeln!(io::stderr(), "batalha-server: {error}");
            ExitCode::FAILURE
        }
    }
}

async fn serve(cli: &Cli) -> Result<(), ServerError> {
    let stop = signal::stop_requested()?;
    let server = Server::start(cli.server.config(&cli.rules)?)?;
    // A closed standard output is no reason to stop serving.
    let _ = writeln!(io::stdout(), "Batalha is listening on {}", server.address());
    server.run_until(stop).await
}

fn release(cli: &Cli, name: &Name) -> Result<(), ServerError> {
    records::release(&cli.server.data_folder()?, name)?;
    let _ = writeln!(io::stdout(), "The name {name} no longer needs a key.");
    Ok(())
}
