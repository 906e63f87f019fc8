//! Being told of changes, in place of asking again and again.

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// A reply that a client can be kept up to date on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Topic {
    /// The reply to `players`.
    Players,
    /// The reply to `list`.
    Matches,
    /// The reply to `tournament`.
    Tournament,
    /// The reply to `progress`.
    Progress,
    /// The reply to `desk`. It is for hosts.
    Desk,
    /// The reply to `class`. It is for hosts.
    Class,
    /// The reply to `history`: everyone's newest matches.
    History,
    /// The first page of `standings` for battles.
    Standings,
    /// The same for GLORI.
    GloriStandings,
    /// The reply to `about`.
    About,
}

/// The `state` message: the whole of a topic.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct TopicState {
    /// Which.
    pub topic: Topic,
    /// The reply that its query would get. It is null if there is no tournament, or no class, to report on.
    pub reply: Value,
}

/// The `changes` message: what has changed in a topic's `reply`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Changes {
    /// Which.
    pub topic: Topic,
    /// A JSON Patch (RFC 6902), to apply in order.
    pub patch: Vec<Edit>,
}

/// One step of a JSON Patch. Its `path` is a JSON Pointer, such as `/rows/3/state`, with nothing in it to unescape.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "op", rename_all = "snake_case")]
#[allow(missing_docs, reason = "the RFC says what each field is")]
pub enum Edit {
    /// Inserts an item into a list.
    Add { path: String, value: Value },
    /// Takes an item out of a list.
    Remove { path: String },
    /// Gives a field or an item another value.
    Replace { path: String, value: Value },
}
