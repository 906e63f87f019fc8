//! The flags on a script's `server` line.

use std::path::{Path, PathBuf};

use batalha_server::Config;
use batalha_server::host::flags::{RuleFlags, ServerFlags};
use batalha_words::ScriptText;
use clap::Parser;

use crate::outcome::Fault;

/// These name a folder or an address, open the server to others, or do a job and exit.
const FORBIDDEN: [&str; 12] = [
    "--data",
    "--bind",
    "--lan",
    "--invite",
    "--port",
    "--backup",
    "--release",
    "--completions",
    "--help",
    "-h",
    "--version",
    "-V",
];
const NAMING_A_FILE: [&str; 4] = ["--roster", "--class", "--tls-cert", "--tls-key"];

#[derive(Parser)]
#[command(no_binary_name = true)]
struct Flags {
    #[command(flatten)]
    server: ServerFlags,
    #[command(flatten)]
    rules: RuleFlags,
    #[arg(long)]
    roster: Option<PathBuf>,
    #[arg(long)]
    lang: Option<String>,
}

/// The flags as a server is to be given them, with each file found beside the script.
pub fn checked(flags: &[String], script: &Path) -> Result<Vec<String>, Fault> {
    let beside = |file| {
        std::path::absolute(script.with_file_name(file)).map(|path| path.to_string_lossy().into_owned())
    };
    let mut checked: Vec<String> = Vec::new();
    for word in flags {
        let (flag, value) =
            word.split_once('=').map_or((word.as_str(), None), |(flag, value)| (flag, Some(value)));
        let follows_a_file_flag = checked.last().is_some_and(|last| NAMING_A_FILE.contains(&last.as_str()));
        checked.push(match value {
            _ if FORBIDDEN.contains(&flag) => return Err(Fault::of(ScriptText::ForbiddenFlag(flag))),
            _ if follows_a_file_flag => beside(word.as_str())?,
            Some(file) if NAMING_A_FILE.contains(&flag) => format!("{flag}={}", beside(file)?),
            _ => word.clone(),
        });
    }
    Ok(checked)
}

/// Only a class, or a server that `restarts`, uses the `folder`. Nothing comes from the user's own environment.
pub fn config(flags: &[String], folder: &Path, restarts: bool, host_key: &str) -> Result<Config, Fault> {
    let mut flags = Flags::try_parse_from(flags).map_err(|error| {
        let cause = error.to_string();
        Fault::of(ScriptText::BadFlags(
            cause.lines().next().unwrap_or_default().trim_start_matches("error: "),
        ))
    })?;
    flags.server.data = Some(folder.to_owned());
    flags.server.in_memory |= !restarts && flags.server.class.is_none();
    Ok(Config {
        seed: flags.rules.seed.or(Some(1)),
        roster_file: flags.roster,
        password: flags.server.password.clone(),
        host_key: Some(host_key.to_owned()),
        ..flags.server.config(&flags.rules)?
    })
}
