use batalha_protocol::ServerMessage;

use crate::failure::Failure;

/// What a session has to tell.
pub enum Update {
    Message(ServerMessage),
    /// The link is down, and the session is trying to get it back.
    Lost {
        shut_down: bool,
    },
    /// The link is back. With the same token as before, any match is sent again.
    Back {
        token: String,
    },
    /// All that the server had kept for this player has been passed on.
    CaughtUp,
    /// The session is over.
    Failed(Failure),
}
