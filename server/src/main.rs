//! The `batalha-server` program.

mod logging;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use batalha_protocol::Name;
use batalha_server::flags::{RuleFlags, ServerFlags};
use batalha_server::{Server, ServerError, command_line, lan, records, signal};
use clap::{CommandFactory, Parser};
use clap_complete::Shell;

use logging::Log;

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
    /// Write a whole copy of the database, even while a server runs, and exit
    #[arg(long, value_name = "FILE", conflicts_with_all = ["in_memory", "release"])]
    backup: Option<PathBuf>,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    let cli: Cli = command_line::parse();
    let log = Log::start();
    let outcome = if let Some(shell) = cli.completions {
        command_line::print_completions(shell, Cli::command()).map_err(ServerError::from)
    } else if let Some(name) = &cli.release {
        release(&cli, name)
    } else if let Some(file) = &cli.backup {
        backup(&cli, file)
    } else {
        serve(&cli).await
    };
    let code = if outcome.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE };
    log.close(outcome.err().map(|error| format!("batalha-server: {error}")));
    code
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
    // A standard output that is closed or paused is no reason to stop serving, or to miss a signal.
    std::thread::Builder::new().spawn(move || writeln!(io::stdout(), "{line}"))?;
    server.run_until(stop).await
}

fn release(cli: &Cli, name: &Name) -> Result<(), ServerError> {
    records::release(&cli.server.data_folder()?, name)?;
    let _ = writeln!(io::stdout(), "The name {name} no longer needs a key.");
    Ok(())
}

fn backup(cli: &Cli, file: &Path) -> Result<(), ServerError> {
    records::backup(&cli.server.data_folder()?, file)?;
    let _ = writeln!(io::stdout(), "The database is backed up in {}.", file.display());
    Ok(())
}
