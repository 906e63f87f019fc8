use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::time::Duration;

use batalha_protocol::battle::BattleOptions;
use batalha_protocol::{Name, printable};

use crate::class::folder::ChosenClass;
use crate::host::invitation::Relay;

/// How a server runs. The default suits a test: a free port on this machine only, and nothing kept.
#[derive(Debug, Clone)]
pub struct Config {
    /// Where to listen. Port 0 picks a free one.
    pub address: SocketAddr,
    /// With a seed, the same moves give the same rolls in the nth match since the start.
    pub seed: Option<u64>,
    /// If there are any, each battle's attacks take these rolls in a cycle.
    pub rolls: Vec<u8>,
    /// If there are any, each race's die shows these in a cycle, from the rolls for the order on.
    pub dice: Vec<u8>,
    /// The options of a battle whose opener does not choose them.
    pub battle: BattleOptions,
    /// How long a request may stay unanswered. `None` is no clock.
    pub turn_time: Option<Duration>,
    /// How long a player may stay away from a match. `None` is for ever.
    pub grace_time: Option<Duration>,
    /// The folder in which matches and players are kept. `None` keeps them in memory.
    pub data: Option<PathBuf>,
    /// The class whose folder `data` is. Its list, if it has one, is applied at the start.
    pub class: Option<ChosenClass>,
    /// How many finished matches are kept. `None` is 100,000 in a folder, and 1,000 in memory.
    pub keep_matches: Option<u32>,
    /// The most connections at once. The system's limit on open files may lower it.
    pub max_connections: usize,
    /// A host's roster file. With one, `host` is the default roster.
    pub roster_file: Option<PathBuf>,
    /// Whether players and watchers may chat.
    pub chat: bool,
    /// Listen on every interface, on the port of `address`, and announce the server by mDNS.
    pub lan: bool,
    /// Also let in, from any network, whoever has the invitation. They find the server by this relay.
    pub invite: Option<Relay>,
    /// The name that lists of servers show. `None` is the machine's.
    pub name: Option<String>,
    /// What `hello` must give, unless it has a good token, code or host key. `None` keeps the data folder's.
    pub password: Option<String>,
    /// The password in the environment. It counts only if it has changed since the last start, or if there is no other.
    pub standing_password: Option<String>,
    /// Whether the data folder's password is removed, so that everyone may come in.
    pub forget_password: bool,
    /// What makes a connection a host. `None` is the key in the data folder, which is made if there is none.
    pub host_key: Option<String>,
    /// What the bearer gives for `/metrics`. With `None`, there is no such path.
    pub metrics_key: Option<String>,
    /// Whether the port also serves the page, and WebSockets.
    pub web: bool,
    /// The names by which browsers may ask for the page, besides IP addresses, `localhost` and this machine's name.
    pub allowed_hosts: Vec<String>,
    /// The proxies whose `X-Forwarded-For` and `X-Forwarded-Proto` are believed.
    pub proxies: Vec<IpAddr>,
    /// The PEM files of a certificate chain and of its key. `None` is a key that the server makes and keeps.
    pub tls_files: Option<(PathBuf, PathBuf)>,
    /// Whether a `hello` that is not encrypted is refused.
    pub require_tls: bool,
    /// Whether games against the computer count, and it has a record too, as in `solo`.
    pub ranks_computer: bool,
    pub interrupted: Interrupted,
}

/// What a start does with the matches that the last run left unfinished.
#[derive(Debug, Clone)]
pub enum Interrupted {
    /// They go on.
    Resume,
    /// They end, with no winner among those who were still playing.
    Abandon,
    /// This player forfeits, and any other people abandon.
    GivenUpBy(Name),
}

impl Config {
    pub(crate) const TURN_SECONDS: u32 = 300;
    pub(crate) const GRACE_SECONDS: u32 = 120;
    pub(crate) const MAX_CONNECTIONS: usize = 16_384;

    pub(crate) fn shown_name(&self) -> String {
        printable(
            &self.name.clone().unwrap_or_else(|| gethostname::gethostname().to_string_lossy().into_owned()),
        )
    }

    pub(crate) fn matches_to_keep(&self) -> u32 {
        self.keep_matches.unwrap_or(if self.data.is_some() { 100_000 } else { 1000 })
    }
}

impl Default for Config {
    fn default() -> Config {
        Config {
            address: (Ipv4Addr::LOCALHOST, 0).into(),
            seed: None,
            rolls: Vec::new(),
            dice: Vec::new(),
            battle: BattleOptions::default(),
            turn_time: Some(Duration::from_secs(Config::TURN_SECONDS.into())),
            grace_time: Some(Duration::from_secs(Config::GRACE_SECONDS.into())),
            data: None,
            class: None,
            keep_matches: None,
            max_connections: Config::MAX_CONNECTIONS,
            roster_file: None,
            chat: true,
            lan: false,
            invite: None,
            name: None,
            password: None,
            standing_password: None,
            forget_password: false,
            host_key: None,
            metrics_key: None,
            web: true,
            allowed_hosts: Vec::new(),
            proxies: Vec::new(),
            tls_files: None,
            require_tls: false,
            ranks_computer: false,
            interrupted: Interrupted::Resume,
        }
    }
}
