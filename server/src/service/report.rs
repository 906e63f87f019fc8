use batalha_protocol::ErrorCode;
use batalha_protocol::hosting::ServerStatus;
use tokio::sync::{mpsc, oneshot};

use crate::hub::{Analysed, CheckedPassword, ComputerMove, Input, Origin, PeerId};
use crate::net::outbox::Outbox;

/// The channel needs no bound of its own: a connection has one line in it at most, and the computer a few moves.
pub type Reporter = mpsc::UnboundedSender<Report>;

/// What other tasks tell the one that owns the hub.
pub enum Report {
    Opened(PeerId, Origin, Outbox),
    /// The sender is dropped once the line has been answered, which lets the connection's next line in.
    Line(PeerId, Input, oneshot::Sender<()>),
    /// Anything else that has happened on a connection.
    Input(PeerId, Input),
    /// The sender is used once a commit has succeeded, and is otherwise dropped.
    HealthAsked(oneshot::Sender<()>),
    MetricsAsked {
        key: String,
        from: Origin,
        reply: oneshot::Sender<Result<ServerStatus, ErrorCode>>,
    },
    /// A browser that asked for this `host` was refused the page.
    PageRefused {
        from: Origin,
        host: String,
        why: &'static str,
    },
    /// The certificate has been renewed, and this is its fingerprint.
    Renewed(String),
    ComputerMoved(ComputerMove),
    Analysed(Analysed),
    PasswordChecked(CheckedPassword),
}
