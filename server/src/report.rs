use crate::hub::{ComputerMove, Input, PeerId};
use crate::net::outbox::Outbox;

/// What other tasks tell the one that owns the hub.
pub enum Report {
    Opened(PeerId, Outbox),
    Input(PeerId, Input),
    ComputerMoved(ComputerMove),
}
