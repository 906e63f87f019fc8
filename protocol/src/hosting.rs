//! A host's orders, and who is on a server.

use serde::{Deserialize, Serialize};

use crate::id::MatchId;
use crate::name::Name;
use crate::tournament::OpenTournament;

/// What only a host may send. Each is answered by `done`, except where it says otherwise.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
#[allow(missing_docs, reason = "each `name` is the player that the order is about")]
pub enum HostOrder {
    /// Forfeit a player's match, void their tokens, and close their connection.
    Kick { name: String },
    /// Kick a player, keep them out, and leave their name out of every list.
    Ban {
        name: String,
        /// With `true`, all their matches are voided too.
        #[serde(skip_serializing_if = "Option::is_none")]
        void: Option<bool>,
    },
    /// Undo a ban.
    Pardon { name: String },
    /// Refuse a player's chat and challenges, or with `on` false take them again.
    Mute { name: String, on: bool },
    /// Change any of the settings.
    Settings(SettingsChange),
    /// Set the server's password, or with null let everyone in.
    SetPassword { password: Option<String> },
    /// Send everyone a `notice`.
    Announce { text: String },
    /// Make a match count for nobody, ending it if it is being played.
    Void {
        #[serde(rename = "match")]
        id: MatchId,
    },
    /// Ask for a `code` with which a player takes their seat from another machine.
    Reseat { name: String },
    /// Ask for the `desk`.
    Desk,
    /// Open a tournament for entries. It is answered by `tournament`.
    OpenTournament(OpenTournament),
    /// Start the tournament's first round, end a break, or stop waiting for a room that is offline.
    NextRound,
    /// Go on with a tournament that is dormant.
    ResumeTournament,
    /// Void the tournament's battles under way, and finish it with the standings as they are.
    CloseTournament,
}

/// The `settings` order. What is left out stays as it is.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct SettingsChange {
    /// Whether anyone may chat.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chat: Option<bool>,
    /// Whether newcomers are kept out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub locked: Option<bool>,
    /// Whether every clock stands still.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub paused: Option<bool>,
}

/// The `desk` message: the orders that are in force.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Desk {
    /// Whether anyone may chat.
    pub chat: bool,
    /// Whether newcomers are kept out.
    pub locked: bool,
    /// Whether every clock stands still.
    pub paused: bool,
    /// The banned names.
    pub banned: Vec<Name>,
    /// The muted names.
    pub muted: Vec<Name>,
    /// Whether `hello` needs a password.
    pub password: bool,
    /// Who has lately been held back for too many wrong guesses.
    pub guessing: Vec<Guesser>,
    /// The entrants whom the tournament would leave out if it started now.
    pub absent: Vec<Name>,
}

/// Somebody who keeps giving a wrong secret.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Guesser {
    /// An IPv4 address, or an IPv6 network such as `2001:db8::/64`.
    pub address: String,
    /// What they are guessing.
    pub secret: SecretKind,
}

/// A secret that could be guessed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum SecretKind {
    /// The server's password.
    Password,
    /// The six digits of a `reseat`.
    Code,
    /// The host key.
    HostKey,
}

/// A row of `players`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Player {
    /// Who.
    pub name: Name,
    /// What they are doing.
    pub state: Activity,
    /// Whether they are here and free to take a challenge.
    pub available: bool,
}

/// What a player is doing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Activity {
    /// Nothing, or looking at the result of a match.
    Idle,
    /// At a table that is not full, or for the answer to a challenge.
    Waiting,
    /// In a match.
    Playing,
    /// Following somebody else's match.
    Watching,
    /// Not connected, but with a place kept.
    Away,
}

/// Who cut a match short.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Authority {
    /// A host, by an order.
    Host,
    /// The tournament.
    Tournament,
}
