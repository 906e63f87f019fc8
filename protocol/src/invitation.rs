//! What every part needs to know of invitations, which let a friend in from another network.

use serde::{Deserialize, Serialize};

/// How every invitation starts.
pub const PREFIX: &str = "batalha:";
/// No part of a host's name is longer than this, and no fingerprint.
const LONGEST_OTHER_WORD: usize = 64;

/// How the packets of somebody who came by an invitation travel.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Route {
    /// Straight from one machine to the other.
    Direct,
    /// Through a relay, which cannot read them.
    Relayed,
}

/// Whether `typed` is meant as an invitation, whole or not. `batalha:7151` is a machine's name and a port.
pub fn is_meant(typed: &str) -> bool {
    let is_port = |rest: &str| rest.split('#').next().is_some_and(|port| port.parse::<u16>().is_ok());
    let typed = typed.trim().to_ascii_lowercase();
    typed.split_once(PREFIX).is_some_and(|(_, rest)| !is_port(rest))
        || typed.split(|c: char| !c.is_ascii_alphanumeric()).any(|word| word.len() > LONGEST_OTHER_WORD)
}
