//! What follows `batalha test`.

use std::path::PathBuf;

use batalha_words::Help;
use batalha_words::command_line::whole;
use clap::Args;

use crate::connection::address::Address;

#[derive(Debug, Args)]
pub struct TestFlags {
    #[arg(value_name = "PATH", help = Help::TestPaths)]
    pub paths: Vec<PathBuf>,
    #[arg(long, help = Help::Suite)]
    pub suite: bool,
    #[arg(long, value_name = "DIR", help = Help::SuiteTo)]
    pub suite_to: Option<PathBuf>,
    #[arg(long, value_name = "COMMAND", help = Help::TestServer)]
    pub server: Option<String>,
    #[arg(long, value_name = "ADDRESS", conflicts_with = "server", help = Help::TestAgainst)]
    pub against: Option<Address>,
    #[arg(long, help = Help::TestForce)]
    pub force: bool,
    #[arg(long, help = Help::Update)]
    pub update: bool,
    #[arg(long, value_name = "FILE", help = Help::Junit)]
    pub junit: Option<PathBuf>,
    #[arg(long, help = Help::Json)]
    pub json: bool,
    #[arg(long, value_name = "SECONDS", default_value_t = 5, value_parser = whole(1..=3600_u64), help = Help::Timeout)]
    pub timeout: u64,
}
