use std::time::Instant;

use batalha_protocol::{Folded, Hello, MatchId, Name, Seat};

use super::pass::Pass;
use crate::hub::context::{IdentityId, Origin, PeerId};
use crate::secret::Digest;

/// Counts tables as they open, so the lowest has waited longest.
pub type TableId = u64;

/// Whoever holds a name. An identity outlives its connections for as long as something is kept for it.
pub struct Identity {
    pub id: IdentityId,
    pub name: Name,
    pub folded: Folded,
    pub token: Digest,
    /// `None` while they are away.
    pub peer: Option<PeerId>,
    /// When they were last connected, if they are away.
    pub left_at: Instant,
    /// Where their latest connection came from, unless that was before a restart.
    pub from: Option<Origin>,
    pub(super) attempt: Option<Attempt>,
    pub place: Place,
    /// Whether their latest `hello` had the host key.
    pub is_host: bool,
    /// Whether they have come only to look on, as a host has unless they say otherwise.
    pub is_visitor: bool,
    /// Whether the name needs a key. Screens are told of it too often to ask the store each time.
    pub is_registered: bool,
    /// Whether the name is held until the tournament is over.
    pub is_entrant: bool,
}

/// The `hello` of a session that got in.
#[derive(Clone, Copy)]
pub(super) struct Attempt {
    pub session: Digest,
    pub number: u64,
    pub pass: Option<Pass>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Nowhere,
    Waiting(TableId),
    /// For the answer to a challenge.
    Challenging,
    /// In a match, or still at one that has ended.
    Seated(MatchId, Seat),
    Watching(MatchId),
}

impl Identity {
    /// The attempt that got in, if it was of the same session as `hello`.
    pub(super) fn earlier_attempt(&self, hello: &Hello) -> Option<Attempt> {
        let session = Digest::of(hello.session.as_deref()?);
        self.attempt.filter(|attempt| attempt.session == session)
    }
}
