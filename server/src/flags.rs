//! The server's command line.

use std::net::{IpAddr, Ipv4Addr};
use std::path::PathBuf;
use std::time::Duration;

use batalha_protocol::battle::{BattleOptions, First};
use batalha_protocol::{BadText, DEFAULT_PORT, check_chat};
use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use clap::{Args, value_parser};

use crate::config::Config;
use crate::error::ServerError;
use crate::records;

/// Where and how a server listens.
#[derive(Debug, Clone, Args)]
pub struct ServerFlags {
    /// The one address to listen on [default: 127.0.0.1, or every one on a LAN]
    #[arg(long, value_name = "IP")]
    pub bind: Option<IpAddr>,
    /// Listen on every interface, announce the server by mDNS, and print its addresses
    #[arg(long, conflicts_with = "bind")]
    pub lan: bool,
    /// The port to listen on; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = DEFAULT_PORT)]
    pub port: u16,
    /// The name that lists of servers show [default: this machine's]
    #[arg(long, value_name = "TEXT", value_parser = server_name)]
    pub server_name: Option<String>,
    /// Where matches and players are kept [default: the user's data folder]
    #[arg(long, value_name = "DIR")]
    pub data: Option<PathBuf>,
    /// Keep nothing once the server stops
    #[arg(long, conflicts_with = "data")]
    pub in_memory: bool,
    /// How many finished matches to keep; rankings count them all [default: 100000, or 1000 in memory]
    #[arg(long, value_name = "N")]
    pub keep_matches: Option<u32>,
    /// How long a player has for a move; 0 is no clock
    #[arg(long, value_name = "N", allow_negative_numbers = true, default_value_t = Config::TURN_SECONDS)]
    pub turn_seconds: u32,
    /// How long a player whose connection drops has to come back
    #[arg(long, value_name = "N", allow_negative_numbers = true, default_value_t = Config::GRACE_SECONDS)]
    pub grace_seconds: u32,
    /// The most connections at once, if the limit on open files allows
    #[arg(long, value_name = "N", default_value_t = Config::MAX_CONNECTIONS, value_parser = RangedU64ValueParser::<usize>::from(1..=1_000_000))]
    pub max_connections: usize,
    /// Turn chat off
    #[arg(long)]
    pub no_chat: bool,
    /// For tests: each battle's attacks take these rolls (0 to 99), in a cycle
    #[arg(long, value_name = "50,4,14", value_delimiter = ',', value_parser = value_parser!(u8).range(..100))]
    pub rolls: Vec<u8>,
}

/// How matches are played. The client takes these too.
#[derive(Debug, Clone, Default, Args)]
pub struct RuleFlags {
    /// Make chance repeat: the same seed and moves give the same match
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Who takes a battle's first turn [default: seat1]
    #[arg(long, value_name = "WHO", value_parser = PossibleValuesParser::new(["seat1", "random"]).map(first))]
    pub first: Option<First>,
    /// After this many switches in a row (1 to 10), a trainer must attack [default: no limit]
    #[arg(long, value_name = "N", value_parser = switch_limit)]
    pub max_switches: Option<u8>,
}

impl Default for ServerFlags {
    fn default() -> ServerFlags {
        ServerFlags {
            bind: None,
            lan: false,
            port: DEFAULT_PORT,
            server_name: None,
            data: None,
            in_memory: false,
            keep_matches: None,
            turn_seconds: Config::TURN_SECONDS,
            grace_seconds: Config::GRACE_SECONDS,
            max_connections: Config::MAX_CONNECTIONS,
            no_chat: false,
            rolls: Vec::new(),
        }
    }
}

impl ServerFlags {
    pub fn config(&self, rules: &RuleFlags) -> Result<Config, ServerError> {
        Ok(Config {
            address: (self.bind.unwrap_or(Ipv4Addr::LOCALHOST.into()), self.port).into(),
            rolls: self.rolls.clone(),
            turn_time: (self.turn_seconds > 0).then(|| Duration::from_secs(self.turn_seconds.into())),
            grace_time: Some(Duration::from_secs(self.grace_seconds.into())),
            data: if self.in_memory { None } else { Some(self.data_folder()?) },
            keep_matches: self.keep_matches,
            max_connections: self.max_connections,
            chat: !self.no_chat,
            lan: self.lan,
            name: self.server_name.clone(),
            ..rules.config()
        })
    }

    pub fn data_folder(&self) -> Result<PathBuf, ServerError> {
        let default = || records::user_folder().map(|folder| folder.join("server"));
        self.data.clone().or_else(default).ok_or(ServerError::NoDataFolder)
    }
}

impl RuleFlags {
    /// The default configuration, under these rules.
    pub fn config(&self) -> Config {
        let mut config = Config { seed: self.seed, ..Config::default() };
        config.battle.first = self.first.unwrap_or_default();
        config.battle.max_switches = self.max_switches;
        config
    }
}

fn server_name(typed: &str) -> Result<String, BadText> {
    // Short enough for a line of a menu, and for a record of mDNS.
    const MOST_CHARACTERS: usize = 60;
    let name = typed.trim();
    check_chat(name)?;
    if name.chars().count() > MOST_CHARACTERS {
        Err(BadText::TooLong(MOST_CHARACTERS))
    } else {
        Ok(name.to_owned())
    }
}

fn first(word: String) -> First {
    if word == "random" { First::Random } else { First::Seat1 }
}

fn switch_limit(typed: &str) -> Result<u8, String> {
    let limits = BattleOptions::SWITCH_LIMITS;
    let limit = typed.parse().ok().filter(|limit| limits.contains(limit));
    limit.ok_or_else(|| format!("give a number from {} to {}", limits.start(), limits.end()))
}
