use batalha_protocol::ServerMessage;

use super::known_server::KnownServer;
use crate::failure::Failure;

pub struct Received {
    pub message: ServerMessage,
    /// As it came, with anything in it that this version does not know.
    pub line: String,
}

/// What a session has to tell.
pub enum Update {
    Message(Received),
    /// The link is down, and the session is trying to get it back.
    Lost {
        shut_down: bool,
    },
    /// The link is back. With the same token as before, any match is sent again.
    Back {
        token: String,
        server: KnownServer,
        /// Whether another server has taken the place of the one that was lost.
        is_another: bool,
    },
    /// All that the server had kept for this player has been passed on.
    CaughtUp,
    /// The session is over.
    Failed(Failure),
}
