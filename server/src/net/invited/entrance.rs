use tokio::sync::watch;

use crate::host::invitation::Invitation;

/// What it takes to let the invited in.
pub struct Entrance {
    pub private_key: [u8; 32],
    /// For UDP.
    pub port: u16,
    /// The one that is good now.
    pub invitation: watch::Sender<Invitation>,
    /// Whether the relay has been out of reach for a while.
    pub lacks_relay: watch::Sender<bool>,
}
