use std::net::{Ipv4Addr, SocketAddr};

use batalha_protocol::battle::BattleOptions;

/// How a server runs. The default suits a test: a free port on this machine only.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Config {
    /// Where to listen. Port 0 picks a free one.
    pub address: SocketAddr,
    /// With a seed, the same moves give the same rolls in the nth match since the start.
    pub seed: Option<u64>,
    /// If there are any, each battle's attacks take these rolls in a cycle.
    pub rolls: Vec<u8>,
    /// The options of a battle whose opener does not choose them.
    pub battle: BattleOptions,
}

impl Default for Config {
    fn default() -> Config {
        Config {
            address: (Ipv4Addr::LOCALHOST, 0).into(),
            seed: None,
            rolls: Vec::new(),
            battle: BattleOptions::default(),
        }
    }
}
