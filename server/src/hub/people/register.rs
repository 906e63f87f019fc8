use std::collections::{BTreeMap, VecDeque};
use std::time::Instant;

use batalha_protocol::{ErrorCode, Folded, Hello, Name, Refusal, ServerMessage, to_line};
use rustc_hash::FxHashMap;
use tokio_util::bytes::Bytes;

use super::identity::{Attempt, Identity, Place};
use super::pass::{Pass, new_key};
use crate::hub::context::{Context, IdentityId, Origin, PeerId};
use crate::secret::{self, Digest};
use crate::store::Store;

/// A host can give orders about this many of those who came and went, and left no record.
const DEPARTURES_KEPT: usize = 1000;

#[derive(Default)]
pub struct People {
    /// Boxed, since half of a map is empty places.
    all: FxHashMap<IdentityId, Box<Identity>>,
    by_name: BTreeMap<Folded, IdentityId>,
    by_peer: FxHashMap<PeerId, IdentityId>,
    last_id: IdentityId,
    departed: VecDeque<Folded>,
}

impl People {
    /// Gives a free name to the holder of `token`, who is away until `connect` is called.
    pub fn add(&mut self, name: Name, token: Digest, now: Instant) -> IdentityId {
        self.last_id.0 += 1;
        let id = self.last_id;
        let folded = name.folded();
        self.by_name.insert(folded.clone(), id);
        let identity = Identity {
            id,
            name,
            folded,
            token,
            peer: None,
            left_at: now,
            from: None,
            attempt: None,
            place: Place::Nowhere,
            is_host: false,
            is_visitor: false,
            is_registered: false,
            is_entrant: false,
        };
        self.all.insert(id, Box::new(identity));
        id
    }

    /// Forgets an identity that is away, and frees its name.
    pub fn remove(&mut self, id: IdentityId) {
        if let Some(identity) = self.all.remove(&id) {
            self.by_name.remove(&identity.folded);
            self.departed.truncate(DEPARTURES_KEPT - 1);
            self.departed.push_front(identity.folded);
        }
    }

    pub fn was_here_lately(&self, name: &Folded) -> bool {
        self.departed.contains(name)
    }

    pub fn forget_departure(&mut self, name: &Folded) {
        self.departed.retain(|departed| departed != name);
    }

    /// Puts `peer` behind an identity that is away.
    pub fn connect(&mut self, id: IdentityId, peer: PeerId, from: Origin, hello: &Hello, pass: Option<Pass>) {
        let Some(identity) = self.all.get_mut(&id) else { return };
        (identity.peer, identity.from) = (Some(peer), Some(from));
        identity.is_host = hello.host_key.is_some();
        identity.is_visitor = hello.visitor.unwrap_or(identity.is_host);
        let number = hello.attempt.unwrap_or(0);
        identity.attempt =
            hello.session.as_deref().map(|text| Attempt { session: Digest::of(text), number, pass });
        self.by_peer.insert(peer, id);
    }

    /// Gives an identity another spelling of its name, or a name that nobody holds.
    pub fn rename(&mut self, id: IdentityId, name: Name, store: &mut Store) {
        let Some(identity) = self.all.get_mut(&id) else { return };
        self.by_name.remove(&identity.folded);
        (identity.folded, identity.name) = (name.folded(), name);
        identity.is_registered = store.is_registered(&identity.folded);
        self.by_name.insert(identity.folded.clone(), id);
    }

    pub fn disconnect(&mut self, peer: PeerId, now: Instant) {
        if let Some(id) = self.by_peer.remove(&peer)
            && let Some(identity) = self.all.get_mut(&id)
        {
            (identity.peer, identity.left_at) = (None, now);
        }
    }

    /// The client that came in last will have to prove itself again.
    pub fn end_session(&mut self, id: IdentityId) {
        if let Some(identity) = self.all.get_mut(&id) {
            identity.attempt = None;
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

    /// Gives the name a new token, which takes over its place. Every older token is void.
    pub fn replace_tokens(&mut self, id: IdentityId, store: &mut Store) -> Result<String, Refusal> {
        let token = secret::generate()?;
        let Some(holder) = self.all.get_mut(&id) else { return Ok(token) };
        holder.token = Digest::of(&token);
        let seat = match holder.place {
            Place::Seated(id, seat) => Some((id, seat)),
            // The match may have ended while they were away.
            _ => store.last_seat_of(&holder.folded),
        };
        let was_entrant = store.entrant_token(&holder.folded).is_some();
        store.void_tokens(&holder.folded, None);
        if was_entrant {
            store.keep_entrant(&holder.token, &holder.folded);
        }
        if let Some((id, seat)) = seat {
            store.keep_identity(&holder.token, &holder.folded);
            store.set_seat(&holder.token, id, seat);
        }
        Ok(token)
    }

    /// Reserves the name of the player behind `peer`, and returns its key.
    pub fn register(&mut self, peer: PeerId, store: &mut Store) -> Result<String, Refusal> {
        let holder =
            self.by_peer.get(&peer).and_then(|id| self.all.get_mut(id)).ok_or(ErrorCode::HelloFirst)?;
        holder.is_registered = true;
        if store.is_registered(&holder.folded) {
            return Err(ErrorCode::OutOfPlace.because("this name is registered already"));
        }
        store.void_tokens(&holder.folded, Some(&holder.token));
        new_key(&holder.folded, store)
    }

    /// Sends them `message`, if they are here.
    pub fn tell(&self, id: IdentityId, message: &ServerMessage, context: &mut Context) {
        if let Some(peer) = self.get(id).and_then(|identity| identity.peer) {
            context.mail.send(peer, message);
        }
    }

    pub fn tell_everyone(&self, message: &ServerMessage, context: &mut Context) {
        let line = Bytes::from(to_line(message));
        for peer in self.in_order().filter_map(|identity| identity.peer) {
            context.mail.send_shared(peer, line.clone());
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
        self.all.get(&id).map(Box::as_ref)
    }

    pub fn named(&self, name: &Folded) -> Option<&Identity> {
        self.get(*self.by_name.get(name)?)
    }

    pub fn behind(&self, peer: PeerId) -> Result<&Identity, ErrorCode> {
        self.by_peer.get(&peer).and_then(|&id| self.get(id)).ok_or(ErrorCode::HelloFirst)
    }

    #[cfg(test)]
    pub fn is_empty(&self) -> bool {
        self.all.is_empty() && self.by_name.is_empty() && self.by_peer.is_empty()
    }
}
