//! A host's orders, and who is on a server.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::id::MatchId;
use crate::invitation::Route;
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
    /// Send a `code` to whoever is asking under this number.
    LetIn { number: u16 },
    /// Close the connection of whoever is asking under this number.
    TurnAway { number: u16 },
    /// Give a player a name that is nobody's, with all that was theirs.
    Rename { name: String, to: String },
    /// Make two names one person, called `into`.
    Merge { name: String, into: String },
    /// Erase a person. Their opponents' results stay.
    Forget { name: String },
    /// Replace a student's card, and void their keys. It is answered by `card`.
    NewCard { name: String },
    /// Ask for the `invitation`.
    Invitation,
    /// Void the invitation, and make another. It is answered by `invitation`.
    NewInvitation,
    /// Ask for the `desk`.
    Desk,
    /// Ask for the `status`.
    Status,
    /// Ask for the `class`.
    Class,
    /// Ask for the list of all `tournaments`.
    Tournaments,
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
    /// Whether a name alone gets its owner in, once.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub roll_call: Option<bool>,
    /// Whether a class lets in those who are not on its list.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub guests: Option<bool>,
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
    /// Whether the roll call is open.
    pub roll_call: bool,
    /// Whether a class lets guests in.
    pub guests: bool,
    /// Whether browsers have lost their keys, because the server is not where it was. The roll call mends that.
    pub address_changed: bool,
    /// Those who wait for the host's answer, longest first.
    pub asking: Vec<Asker>,
    /// Whether the server has an invitation.
    #[serde(default)]
    pub invites: bool,
    /// The players who are connected, but whose screens are out of sight.
    #[serde(default)]
    pub not_looking: Vec<Name>,
}

/// The `status` message: how busy the server is. It names nobody, and its counts are since the server started.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ServerStatus {
    /// How long it has been running.
    pub uptime_seconds: u64,
    /// The connections that are open.
    pub connections: u64,
    /// The people who hold a name, even if they are away.
    pub players: u64,
    /// The matches that are being played.
    pub matches_playing: u64,
    /// The matches that have ended.
    pub matches_finished: u64,
    /// The moves that were played, the computer's too.
    pub moves: u64,
    /// How often each error was sent.
    pub refusals: BTreeMap<String, u64>,
    /// How often it has waited for the disk.
    pub commits: u64,
    /// How long that took in all.
    pub commit_seconds: f64,
}

/// Somebody who says that a name is theirs.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Asker {
    /// The name.
    pub name: Name,
    /// It is on their screen too, so the host can tell who is asking.
    pub number: u16,
    /// Whether somebody is connected under that name, and would lose it.
    pub in_use: bool,
}

/// The `class` message. Only hosts get it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ClassRoll {
    /// What the class is called.
    pub name: String,
    /// In the list's order.
    pub students: Vec<RollRow>,
}

/// A student on the list.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct RollRow {
    /// Their number at the school, if the list has one.
    pub id: Option<String>,
    /// Their name at the school.
    pub full_name: String,
    /// What they play under.
    pub name: Name,
    /// Whether they have come.
    pub presence: Presence,
    /// Whether the roll call is open, and they have not been here since it was opened.
    pub may_answer: bool,
}

/// Whether a student has come to the lesson.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Presence {
    /// They are connected.
    Here,
    /// They were connected earlier today.
    WasHere,
    /// They have not come today.
    Missing,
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
    /// The six digits of a `code`.
    Code,
    /// A student's card.
    Card,
    /// The host key.
    HostKey,
    /// The key for `/metrics`.
    MetricsKey,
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
    /// Only for somebody who is connected by an invitation.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub link: Option<Route>,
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
