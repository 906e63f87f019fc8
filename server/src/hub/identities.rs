//! Who holds each name. An identity outlives its connections for as long as something is kept for it.

use std::collections::{BTreeMap, VecDeque};
use std::time::Instant;

use batalha_protocol::{Folded, Hello, MatchId, Name, Seat};
use rustc_hash::FxHashMap;

use super::origin::Origin;
use super::peer::PeerId;
use crate::secret::Digest;

/// A host can give orders about this many of those who came and went, and left no record.
const DEPARTURES_KEPT: usize = 1000;

/// An identity's number while the hub has it. It is never used again.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct IdentityId(u64);

/// Counts tables as they open, so the lowest has waited longest.
pub type TableId = u64;

pub struct Identity {
    pub id: IdentityId,
    pub name: Name,
    pub token: Digest,
    /// `None` while they are away.
    pub peer: Option<PeerId>,
    /// When they were last connected, if they are away.
    pub left_at: Instant,
    /// Where their latest connection came from, unless that was before a restart.
    pub from: Option<Origin>,
    /// The `session` and the `attempt` of their latest `hello`.
    session: Option<(Digest, u64)>,
    pub place: Place,
    /// Whether their latest `hello` had the host key.
    pub is_host: bool,
    /// Whether it said that they have come only to ask things.
    pub is_visitor: bool,
    /// Whether the name is held until the tournament is over.
    pub is_entrant: bool,
}

impl Identity {
    /// The number of the attempt that got in, if it was of the same session as `hello`.
    pub fn attempt_of(&self, hello: &Hello) -> Option<u64> {
        let (session, attempt) = self.session?;
        (session == Digest::of(hello.session.as_deref()?)).then_some(attempt)
    }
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

#[derive(Default)]
pub struct Identities {
    all: FxHashMap<IdentityId, Identity>,
    by_name: BTreeMap<Folded, IdentityId>,
    by_peer: FxHashMap<PeerId, IdentityId>,
    last_id: IdentityId,
    departed: VecDeque<Folded>,
}

impl Identities {
    /// Gives a free name to the holder of `token`, who is away until `connect` is called.
    pub fn add(&mut self, name: Name, token: Digest, now: Instant) -> IdentityId {
        self.last_id.0 += 1;
        let id = self.last_id;
        self.by_name.insert(name.folded(), id);
        let place = Place::Nowhere;
        self.all.insert(
            id,
            Identity {
                id,
                name,
                token,
                peer: None,
                left_at: now,
                from: None,
                session: None,
                place,
                is_host: false,
                is_visitor: false,
                is_entrant: false,
            },
        );
        id
    }

    /// Forgets an identity that is away, and frees its name.
    pub fn remove(&mut self, id: IdentityId) {
        if let Some(identity) = self.all.remove(&id) {
            let name = identity.name.folded();
            self.by_name.remove(&name);
            self.departed.truncate(DEPARTURES_KEPT - 1);
            self.departed.push_front(name);
        }
    }

    pub fn was_here_lately(&self, name: &Folded) -> bool {
        self.departed.contains(name)
    }

    /// Puts `peer` behind an identity that is away. `name` is its name as this connection spells it.
    pub fn connect(&mut self, id: IdentityId, peer: PeerId, from: Origin, name: Name, hello: &Hello) {
        if let Some(identity) = self.all.get_mut(&id) {
            (identity.peer, identity.from, identity.name) = (Some(peer), Some(from), name);
            identity.is_host = hello.host_key.is_some();
            identity.is_visitor = hello.visitor == Some(true);
            identity.session =
                hello.session.as_deref().map(|text| (Digest::of(text), hello.attempt.unwrap_or(0)));
            self.by_peer.insert(peer, id);
        }
    }

    pub fn disconnect(&mut self, peer: PeerId, now: Instant) {
        if let Some(id) = self.by_peer.remove(&peer)
            && let Some(identity) = self.all.get_mut(&id)
        {
            (identity.peer, identity.left_at) = (None, now);
        }
    }

    pub fn set_place(&mut self, id: IdentityId, place: Place) {
        if let Some(identity) = self.all.get_mut(&id) {
            identity.place = place;
        }
    }

    pub fn set_entrant(&mut self, id: IdentityId, is_entrant: bool) {
        if let Some(identity) = self.all.get_mut(&id) {
            identity.is_entrant = is_entrant;
        }
    }

    pub fn set_token(&mut self, id: IdentityId, token: Digest) {
        if let Some(identity) = self.all.get_mut(&id) {
            identity.token = token;
        }
    }

    /// Everyone, in the order of their names.
    pub fn in_order(&self) -> impl Iterator<Item = &Identity> + Clone {
        self.by_name.values().filter_map(|&id| self.get(id))
    }

    /// How many names are held, by those who are here and those who are away.
    pub fn count(&self) -> usize {
        self.all.len()
    }

    pub fn get(&self, id: IdentityId) -> Option<&Identity> {
        self.all.get(&id)
    }

    pub fn named(&self, name: &Folded) -> Option<&Identity> {
        self.get(*self.by_name.get(name)?)
    }

    pub fn behind(&self, peer: PeerId) -> Option<&Identity> {
        self.get(*self.by_peer.get(&peer)?)
    }

    #[cfg(test)]
    pub fn is_empty(&self) -> bool {
        self.all.is_empty() && self.by_name.is_empty() && self.by_peer.is_empty()
    }
}
