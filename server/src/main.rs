//! The `batalha-server` program.

mod logging;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use batalha_server::host::flags::{RuleFlags, ServerFlags};
use batalha_server::host::{lan, qr};
use batalha_server::{Server, ServerError, signal};
use batalha_words::{Help, InvitationText, Lang, command_line};
use clap::Parser;
use clap_complete::Shell;

use logging::Log;

#[derive(Parser)]
#[command(version, about = Help::Server)]
struct Cli {
    #[command(flatten)]
    server: ServerFlags,
    #[command(flatten)]
    rules: RuleFlags,
    #[arg(long, value_name = "FILE", help = Help::CliRoster)]
    roster: Option<PathBuf>,
    #[arg(long, value_name = "SHELL", help = Help::CliCompletions)]
    completions: Option<Shell>,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    let (cli, lang) = command_line::parse();
    let log = Log::start();
    let outcome = run(&cli, lang, &log).await;
    if let Err(error) = &outcome {
        log.say(format!("batalha-server: {}", lang.text(error)));
    }
    log.close();
    if outcome.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

async fn run(cli: &Cli, lang: Lang, log: &Log) -> Result<(), ServerError> {
    if let Some(shell) = cli.completions {
        return Ok(command_line::print_completions::<Cli>(shell, lang)?);
    }
    if let Some(done) = cli.server.do_chore()? {
        let _ = writeln!(io::stdout(), "{}", lang.text(&done));
        return Ok(());
    }
    let stop = signal::stop_requested()?;
    let mut config = cli.server.config(&cli.rules)?;
    config.roster_file.clone_from(&cli.roster);
    let server = Server::start(config)?;
    for notice in server.notices() {
        log.say(lang.text(notice));
    }
    log.say(lang.text(&server.fingerprint_in_words()));
    let mut line = format!("Batalha is listening on {}", server.address());
    if cli.server.lan {
        let addresses: Vec<_> =
            lan::own_addresses(server.address()).iter().map(ToString::to_string).collect();
        if let Some(first) = addresses.first().filter(|_| !cli.server.no_web) {
            log.say(qr::invitation(lang, &format!("http://{first}")));
        }
        line += &match addresses.is_empty() {
            true => "; this machine is on no network".to_owned(),
            false => format!("; friends run `batalha join`, or give it one of: {}", addresses.join(" ")),
        };
    }
    if let Some(invitation) = server.invitation() {
        line += &format!("\n{invitation}");
    }
    // A standard output that is closed or paused is no reason to stop serving, or to miss a signal.
    std::thread::Builder::new().spawn(move || writeln!(io::stdout(), "{line}"))?;
    let watching = server.watch_relay(|is_lacking| {
        log.say(lang.text(if is_lacking {
            InvitationText::NoRelayForHost
        } else {
            InvitationText::RelayIsBack
        }))
    });
    tokio::select! {
        outcome = server.run_until(stop) => outcome,
        () = watching => Ok(()),
    }
}
