use serde::{Deserialize, Serialize};

use crate::constants::{MAX_CLIENT_LINE, VERSION};
use crate::name::Name;

/// The stable reason for which a line was refused or a connection closed.
///
/// Its `Display` is an English explanation.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs, reason = "each code's message says what it means")]
pub enum ErrorCode {
    #[error("a line may hold at most {} bytes", MAX_CLIENT_LINE)]
    LineTooLong,
    #[error("this server speaks protocol version {} only", VERSION)]
    BadProtocol,
    #[error("too many lines in a row were refused")]
    TooManyErrors,
    #[error("no `hello` came in time")]
    HelloTimeout,
    #[error("the server has all the connections that it can take; try again later")]
    ServerFull,
    #[error("another connection has taken over with this token")]
    Replaced,
    #[error("the server is shutting down")]
    ShuttingDown,
    #[error("the line is not JSON in UTF-8")]
    BadJson,
    #[error("the line is not a message")]
    BadMessage,
    #[error("send `hello` with a name first")]
    HelloFirst,
    #[error("too many such messages in a short time; wait a moment")]
    SlowDown,
    #[error("that message does not fit now")]
    OutOfPlace,
    #[error("that name cannot be used")]
    BadName,
    #[error("that token is not good for that name here; send `hello` without it")]
    BadToken,
    #[error("that name is in use; send `hello` with another")]
    NameTaken,
    #[error("that name is registered; send `hello` with its `key`, or with another name")]
    BadKey,
    #[error("that table cannot be set up")]
    BadOption,
    #[error("a match is being played under that code; choose another")]
    RoomFull,
    #[error("this server has no match with that number; `list` gives those being played")]
    NoSuchMatch,
    #[error("another player has left, so there is no rematch; send `join`")]
    OpponentLeft,
    #[error("that text cannot be sent")]
    BadText,
    #[error("chat is turned off, on this server or for this player")]
    NoChat,
    #[error("this seat has no open request")]
    NotYourTurn,
    #[error("`id` is not that of the open request")]
    StaleRequest,
    #[error("the active Pokémon has fainted; send `switch`")]
    MustReplace,
    #[error("that move does not answer the open request")]
    WrongMove,
    #[error("an order is six different positions in the roster, counted from 1")]
    BadOrder,
    #[error("a team's slots are 1 to 6")]
    BadSlot,
    #[error("that Pokémon has fainted")]
    Fainted,
    #[error("that Pokémon is already active")]
    AlreadyActive,
    #[error("the limit of switches in a row is reached; send `attack`")]
    MustAttack,
    #[error("this server needs its `password`, and that was not it")]
    BadPassword,
    #[error("that card, or that code for that name, is not good; ask the host for another")]
    BadCode,
    #[error("the host has banned that name")]
    Banned,
    #[error("the host has locked this server against newcomers")]
    Locked,
    #[error("the host has removed this player")]
    Kicked,
    #[error("only a host may send that; give `host_key` in `hello`")]
    NotHost,
    #[error("this server knows no player of that name")]
    NoSuchPlayer,
    #[error("that player cannot be played now")]
    NotAvailable,
    #[error("this server has no such tournament")]
    NoTournament,
    #[error("the tournament has all the entrants that it can take")]
    TournamentFull,
    #[error("this server takes `hello` only over TLS; use a client that encrypts")]
    TlsRequired,
    #[error("this server is for one class; send `hello` with a student's `card`, or ask the host")]
    NotInClass,
    #[error("the host has said no")]
    TurnedAway,
    /// A code of a later server.
    #[serde(other)]
    #[error("an error that this version does not know")]
    #[cfg_attr(feature = "schema", schemars(skip))]
    Unknown,
}

impl ErrorCode {
    /// Whether the server closes the connection after sending this code.
    pub fn closes_connection(self) -> bool {
        use ErrorCode::*;
        matches!(
            self,
            LineTooLong
                | BadProtocol
                | TooManyErrors
                | HelloTimeout
                | ServerFull
                | Replaced
                | ShuttingDown
                | Kicked
                | TurnedAway
        )
    }

    /// A refusal with this code, whose message ends in `detail`.
    pub fn because(self, detail: impl std::fmt::Display) -> Refusal {
        Refusal { code: self, message: format!("{self}: {detail}"), free_name: None }
    }
}

/// The `error` message.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[error("{message}")]
pub struct Refusal {
    /// What programs should go by.
    pub code: ErrorCode,
    /// The cause, in English. Pass it through [`printable`](crate::printable) before showing it.
    #[cfg_attr(feature = "schema", schemars(description = "The cause, in English."))]
    pub message: String,
    /// With `name_taken` or `bad_key`, a name like it that is nobody's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub free_name: Option<Name>,
}

impl Refusal {
    /// The same code, with another explanation.
    pub fn saying(self, message: &str) -> Refusal {
        Refusal { message: message.to_owned(), ..self }
    }
}

impl From<ErrorCode> for Refusal {
    fn from(code: ErrorCode) -> Refusal {
        Refusal { code, message: code.to_string(), free_name: None }
    }
}
