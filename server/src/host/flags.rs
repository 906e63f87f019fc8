//! The server's command line.

use std::net::{IpAddr, Ipv4Addr};
use std::path::PathBuf;
use std::time::Duration;

use batalha_protocol::battle::{BattleOptions, First};
use batalha_protocol::{BadText, DEFAULT_PORT, Name, check_chat};
use batalha_words::{Help, Sentence, ServerText, command_line::whole};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::class::folder::ChosenClass;
use crate::config::Config;
use crate::error::ServerError;
use crate::host::invitation::Relay;
use crate::host::records;

pub const PASSWORD_VARIABLE: &str = "BATALHA_PASSWORD";
pub const HOST_KEY_VARIABLE: &str = "BATALHA_HOST_KEY";
const METRICS_KEY_VARIABLE: &str = "BATALHA_METRICS_KEY";

/// Where and how a server listens.
#[derive(Debug, Clone, Args)]
pub struct ServerFlags {
    #[arg(long, value_name = "IP", help = Help::Bind)]
    pub bind: Option<IpAddr>,
    #[arg(long, conflicts_with = "bind", help = Help::Lan)]
    pub lan: bool,
    #[arg(long, help = Help::Invite)]
    pub invite: bool,
    #[arg(long, value_name = "URL|off", requires = "invite", help = Help::InviteRelay)]
    pub relay: Option<Relay>,
    #[arg(long, value_name = "N", default_value_t = DEFAULT_PORT, value_parser = whole(0..=u16::MAX))]
    #[arg(help = Help::Port)]
    pub port: u16,
    #[arg(long, value_name = "TEXT", value_parser = server_name, help = Help::ServerName)]
    pub server_name: Option<String>,
    #[arg(long, value_name = "WORD", value_parser = password, help = Help::ServerPassword)]
    pub password: Option<String>,
    #[arg(long, conflicts_with = "password", help = Help::NoPassword)]
    pub no_password: bool,
    #[arg(long, value_name = "DIR", help = Help::ServerData)]
    pub data: Option<PathBuf>,
    #[arg(long, value_name = "FILE_OR_NAME", help = Help::ServerClass)]
    pub class: Option<PathBuf>,
    #[arg(long, requires = "class", help = Help::AcceptList)]
    pub accept_list: bool,
    #[arg(long, conflicts_with_all = ["data", "class"], help = Help::InMemory)]
    pub in_memory: bool,
    #[arg(long, value_name = "N", value_parser = whole(0..=u32::MAX), help = Help::KeepMatches)]
    pub keep_matches: Option<u32>,
    #[arg(long, value_name = "N", allow_negative_numbers = true, default_value_t = Config::TURN_SECONDS)]
    #[arg(value_parser = whole(0..=u32::MAX), help = Help::TurnSeconds)]
    pub turn_seconds: u32,
    #[arg(long, value_name = "N", allow_negative_numbers = true, default_value_t = Config::GRACE_SECONDS)]
    #[arg(value_parser = whole(0..=u32::MAX), help = Help::GraceSeconds)]
    pub grace_seconds: u32,
    #[arg(long, value_name = "N", default_value_t = Config::MAX_CONNECTIONS)]
    #[arg(value_parser = whole(1..=1_000_000_usize), help = Help::MaxConnections)]
    pub max_connections: usize,
    #[arg(long, help = Help::NoChat)]
    pub no_chat: bool,
    #[arg(long, help = Help::NoWeb)]
    pub no_web: bool,
    #[arg(long, value_name = "NAME", help = Help::AllowHost)]
    pub allow_host: Vec<String>,
    #[arg(long, value_name = "IP", help = Help::Proxy)]
    pub proxy: Vec<IpAddr>,
    #[arg(long, value_name = "FILE", requires = "tls_key", help = Help::TlsCert)]
    pub tls_cert: Option<PathBuf>,
    #[arg(long, value_name = "FILE", requires = "tls_cert", help = Help::TlsKey)]
    pub tls_key: Option<PathBuf>,
    #[arg(long, help = Help::RequireTls)]
    pub require_tls: bool,
    #[arg(long, value_name = "NAME", conflicts_with = "in_memory", help = Help::Release)]
    pub release: Option<Name>,
    #[arg(long, value_name = "FILE", conflicts_with_all = ["in_memory", "release"], help = Help::Backup)]
    pub backup: Option<PathBuf>,
}

/// Which data folder a command that starts no server uses.
#[derive(Debug, Clone, Default, Args)]
pub struct FolderFlags {
    #[arg(long, value_name = "DIR", global = true, help = Help::FolderData)]
    pub data: Option<PathBuf>,
    #[arg(long, value_name = "FILE_OR_NAME", global = true, help = Help::FolderClass)]
    pub class: Option<PathBuf>,
}

/// How matches are played. The client takes these too.
#[derive(Debug, Clone, Default, Args)]
pub struct RuleFlags {
    #[arg(long, value_name = "N", value_parser = whole(0..=u64::MAX), help = Help::RuleSeed)]
    pub seed: Option<u64>,
    #[arg(long, value_name = "50,4,14", value_delimiter = ',', value_parser = whole(0..=99_u8), help = Help::Rolls)]
    pub rolls: Vec<u8>,
    #[arg(long, value_name = "6,1,4", value_delimiter = ',', value_parser = whole(1..=6_u8), help = Help::Dice)]
    pub dice: Vec<u8>,
    #[arg(long, value_name = "WHO", value_parser = PossibleValuesParser::new(["seat1", "random"]).map(first))]
    #[arg(help = Help::First)]
    pub first: Option<First>,
    #[arg(long, value_name = "N", value_parser = whole(BattleOptions::SWITCH_LIMITS), help = Help::RuleMaxSwitches)]
    pub max_switches: Option<u8>,
}

impl Default for ServerFlags {
    fn default() -> ServerFlags {
        ServerFlags {
            bind: None,
            lan: false,
            invite: false,
            relay: None,
            port: DEFAULT_PORT,
            server_name: None,
            password: None,
            no_password: false,
            data: None,
            class: None,
            accept_list: false,
            in_memory: false,
            keep_matches: None,
            turn_seconds: Config::TURN_SECONDS,
            grace_seconds: Config::GRACE_SECONDS,
            max_connections: Config::MAX_CONNECTIONS,
            no_chat: false,
            no_web: false,
            allow_host: Vec::new(),
            proxy: Vec::new(),
            tls_cert: None,
            tls_key: None,
            require_tls: false,
            release: None,
            backup: None,
        }
    }
}

impl ServerFlags {
    pub fn config(&self, rules: &RuleFlags) -> Result<Config, ServerError> {
        let class = self.folder_flags().chosen_class(self.accept_list)?;
        let folder = || class.as_ref().map_or_else(|| self.data_folder(), |class| Ok(class.folder()));
        Ok(Config {
            address: (self.bind.unwrap_or(Ipv4Addr::LOCALHOST.into()), self.port).into(),
            turn_time: (self.turn_seconds > 0).then(|| Duration::from_secs(self.turn_seconds.into())),
            grace_time: Some(Duration::from_secs(self.grace_seconds.into())),
            data: if self.in_memory { None } else { Some(folder()?) },
            class,
            keep_matches: self.keep_matches,
            max_connections: self.max_connections,
            chat: !self.no_chat,
            web: !self.no_web,
            allowed_hosts: self.allow_host.clone(),
            proxies: self.proxy.clone(),
            tls_files: self.tls_cert.clone().zip(self.tls_key.clone()),
            require_tls: self.require_tls,
            lan: self.lan,
            invite: self.invite.then(|| self.relay.clone().unwrap_or_default()),
            name: self.server_name.clone(),
            password: self.password.clone(),
            standing_password: from_environment(PASSWORD_VARIABLE),
            forget_password: self.no_password,
            host_key: from_environment(HOST_KEY_VARIABLE),
            metrics_key: from_environment(METRICS_KEY_VARIABLE),
            ..rules.config()
        })
    }

    /// Does what `--release` or `--backup` asks, and says so. Gives `None` if a server is wanted instead.
    pub fn do_chore(&self) -> Result<Option<Sentence>, ServerError> {
        if let Some(name) = &self.release {
            records::release(&self.data_folder()?, name)?;
            return Ok(Some(Sentence::of(ServerText::Released(name))));
        }
        let Some(file) = &self.backup else { return Ok(None) };
        records::backup(&self.data_folder()?, file)?;
        Ok(Some(Sentence::of(ServerText::BackedUp(&file.display()))))
    }

    /// With a class, it is the class's own, which must exist.
    pub fn data_folder(&self) -> Result<PathBuf, ServerError> {
        let flags = self.folder_flags();
        flags.given()?.map_or_else(|| flags.main_folder(), Ok)
    }

    fn folder_flags(&self) -> FolderFlags {
        FolderFlags { data: self.data.clone(), class: self.class.clone() }
    }
}

impl FolderFlags {
    /// The class's folder, which must exist, or else that of `--data`. `None` if neither flag was given.
    pub fn given(&self) -> Result<Option<PathBuf>, ServerError> {
        match self.chosen_class(false)? {
            Some(class) => class.existing_folder().map(Some),
            None => Ok(self.data.clone()),
        }
    }

    pub fn chosen_class(&self, accepts_any_list: bool) -> Result<Option<ChosenClass>, ServerError> {
        let Some(given) = &self.class else { return Ok(None) };
        Ok(Some(ChosenClass { accepts_any_list, ..ChosenClass::find(&self.main_folder()?, given)? }))
    }

    /// The folder of a server with no class. Those of the classes are inside it.
    pub fn main_folder(&self) -> Result<PathBuf, ServerError> {
        let default = || records::user_folder().map(|folder| folder.join("server"));
        self.data.clone().or_else(default).ok_or_else(|| ServerError::usage(ServerText::NoDataFolder))
    }
}

impl RuleFlags {
    /// The default configuration, under these rules.
    pub fn config(&self) -> Config {
        let mut config = Config {
            seed: self.seed,
            rolls: self.rolls.clone(),
            dice: self.dice.clone(),
            ..Config::default()
        };
        config.battle.first = self.first.unwrap_or_default();
        config.battle.max_switches = self.max_switches;
        config
    }
}

/// A variable that is set to nothing counts as not set.
pub fn from_environment(variable: &str) -> Option<String> {
    let value = std::env::var_os(variable)?.to_string_lossy().trim().to_owned();
    if value.is_empty() { None } else { Some(value) }
}

fn password(typed: &str) -> Result<String, BadText> {
    check_chat(typed).map(|()| typed.to_owned())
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
