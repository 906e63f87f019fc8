//! What follows `batalha contest`.

use std::path::PathBuf;

use batalha_protocol::battle::BattleOptions;
use batalha_server::host::flags::FolderFlags;
use batalha_words::command_line::whole;
use batalha_words::{Help, Sentence};
use clap::Args;
use clap::builder::TypedValueParser;

use super::table::{self, RosterFlag};
use crate::text::BotText;

#[derive(Debug, Args)]
pub struct ContestFlags {
    #[arg(value_name = "BOT", required = true, help = Help::Bots)]
    pub bots: Vec<String>,
    #[arg(long, value_name = "N", value_parser = whole(2..=100_000_u32).try_map(even))]
    #[arg(help = Help::ContestGames)]
    pub games: Option<u32>,
    #[arg(long, value_name = "N", value_parser = whole(0..=u64::MAX), help = Help::ContestSeed)]
    pub seed: Option<u64>,
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = whole(1..=u32::MAX), help = Help::MoveMs)]
    pub move_ms: u32,
    #[arg(long, value_name = "N", value_parser = whole(1..=128_usize), help = Help::Jobs)]
    pub jobs: Option<usize>,
    #[arg(long, value_name = "ROSTER", default_value = "classic", value_parser = table::roster)]
    #[arg(help = Help::ContestRoster)]
    pub roster: RosterFlag,
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = whole(BattleOptions::SWITCH_LIMITS))]
    #[arg(help = Help::ContestMaxSwitches)]
    pub max_switches: u8,
    #[arg(long, value_name = "DIR", help = Help::Out)]
    pub out: Option<PathBuf>,
    #[arg(long, requires = "out", help = Help::ContestForce)]
    pub force: bool,
    #[arg(long, requires = "out", help = Help::Fresh)]
    pub fresh: bool,
    #[arg(long, help = Help::Check)]
    pub check: bool,
    #[arg(long, conflicts_with_all = ["check", "out"], help = Help::Compare)]
    pub compare: bool,
    #[arg(long, help = Help::NoSandbox)]
    pub no_sandbox: bool,
    #[command(flatten)]
    pub folder: FolderFlags,
    #[arg(long, help = Help::Json)]
    pub json: bool,
}

fn even(games: u32) -> Result<u32, Sentence> {
    if games.is_multiple_of(2) { Ok(games) } else { Err(BotText::GamesGoInTwos.into()) }
}
