//! How dialling an invitation ends.

use batalha_protocol::Transport;
use batalha_protocol::tls::Credentials;
use batalha_words::Sentence;

/// An encrypted stream, and what the server showed on it.
pub type Dialled = (Box<dyn Transport>, Credentials);

#[derive(Debug)]
pub enum DialError {
    /// The server has another invitation now.
    Void,
    /// Another try may work. This says what else to do.
    Failed(Sentence),
}
