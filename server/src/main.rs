//! The `batalha-server` program.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use batalha_protocol::Name;
use batalha_server::flags::{RuleFlags, ServerFlags};
use batalha_server::{Server, ServerError, command_line, lan, records, signal};
use clap::{CommandFactory, Parser};
use clap_complete::Shell;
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
    /// A table of species to play with, saved from a spreadsheet
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    /// Print the completion script for a shell, and exit
    #[arg(long, value_name = "SHELL")]
    completions: Option<Shell>,
    /// Free a registered name whose key is lost, and exit
    #[arg(long, value_name = "NAME", conflicts_with = "in_memory")]
    release: Option<Name>,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    let cli: Cli = command_line::parse();
    tracing_subscriber::fmt()
        .with_env_filter(
            EnvFilter::builder().with_default_directive(LevelFilter::INFO.into()).from_env_lossy(),
        )
        .with_target(false)
        .with_ansi(io::stderr().is_terminal())
        .with_writer(io::stderr)
        .log_internal_errors(false)
        .init();
    let outcome = match (cli.completions, &cli.release) {
        (Some(shell), _) => command_line::print_completions(shell, Cli::command()).map_err(ServerError::from),
        (None, Some(name)) => release(&cli, name),
        (None, None) => serve(&cli).await,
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
    let mut config = cli.server.config(&cli.rules)?;
    config.roster_file.clone_from(&cli.roster);
    let server = Server::start(config)?;
    let mut line = format!("Batalha is listening on {}", server.address());
    if cli.server.lan {
        let addresses: Vec<_> =
            lan::own_addresses(server.address()).iter().map(ToString::to_string).collect();
        line += &match addresses.is_empty() {
            true => "; this machine is on no network".to_owned(),
            false => format!("; friends run `batalha join`, or give it one of: {}", addresses.join(" ")),
        };
    }
    // A closed standard output is no reason to stop serving.
    let _ = writeln!(io::stdout(), "{line}");
    server.run_until(stop).await
}

fn release(cli: &Cli, name: &Name) -> Result<(), ServerError> {
    records::release(&cli.server.data_folder()?, name)?;
    let _ = writeln!(io::stdout(), "The name {name} no longer needs a key.");
    Ok(())
}
