use batalha_protocol::ServerMessage;
use batalha_protocol::hosting::Asker;

#[derive(Clone)]
pub struct Received {
    pub message: ServerMessage,
    /// As it came, with anything in it that this version does not know.
    pub line: String,
}

/// What a session has to tell the screen of a match.
#[derive(Clone)]
pub enum Update {
    Message(Received),
    /// The link is down, and the session is trying to get it back.
    Lost {
        shut_down: bool,
    },
    /// The link is back. With the same token as before, any match is sent again.
    Back {
        token: String,
        /// Whether another server has taken the place of the one that was lost.
        is_another: bool,
    },
    /// All that the server had kept for this player has been passed on.
    CaughtUp,
    /// Somebody waits for this host to let them in.
    Asking(Asker),
}

impl Update {
    pub fn message(&self) -> Option<&ServerMessage> {
        if let Update::Message(received) = self { Some(&received.message) } else { None }
    }
}
