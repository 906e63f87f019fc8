//! The open connections, and how much each may ask.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use batalha_protocol::invitation::Route;
use batalha_protocol::{ErrorCode, Hello};
use rustc_hash::FxHashMap;

use super::origin::Origin;
use super::peer::{Peer, PeerId};
use crate::allowance::Pace;
use crate::net::capacity::Capacity;
use crate::spreadsheet::Download;

const HELLO_TIME: Duration = Duration::from_secs(60);
/// On a full server, a newcomer has only this long to show that it holds a seat.
const HELLO_TIME_WHEN_FULL: Duration = Duration::from_secs(2);
/// For the messages that cost the server or other people something.
const COSTLY_MESSAGES: Pace = Pace { burst: 40, interval: Duration::from_millis(100) };
/// The refused line that makes this many in a row closes the connection.
const MAX_REFUSALS: u32 = 100;

pub struct Connections {
    // The server picks these keys, so a quick hash is safe. Names keep the default one.
    peers: FxHashMap<PeerId, Peer>,
    /// The peers that have yet to be welcomed, oldest first.
    newcomers: BTreeSet<PeerId>,
    pub capacity: Capacity,
}

impl Connections {
    pub fn new(capacity: Capacity) -> Connections {
        Connections { peers: FxHashMap::default(), newcomers: BTreeSet::new(), capacity }
    }

    /// Returns when its `hello` is due.
    pub fn open(&mut self, peer: PeerId, from: Origin, now: Instant) -> Instant {
        let time = if self.peers.len() >= self.capacity.people { HELLO_TIME_WHEN_FULL } else { HELLO_TIME };
        self.peers.insert(peer, Peer::new(from, now));
        self.newcomers.insert(peer);
        now + time
    }

    /// The newcomer who must make way, if there are too many connections.
    pub fn one_too_many(&self) -> Option<PeerId> {
        self.newcomers.first().copied().filter(|_| self.peers.len() > self.capacity.connections)
    }

    /// What to tell a peer whose `hello` has not come when it was due.
    pub fn why_too_late(&self, peer: PeerId, now: Instant) -> ErrorCode {
        let was_full = self.get(peer).is_some_and(|state| now < state.opened + HELLO_TIME);
        if was_full { ErrorCode::ServerFull } else { ErrorCode::HelloTimeout }
    }

    pub fn welcome(&mut self, peer: PeerId, hello: &Hello) {
        self.newcomers.remove(&peer);
        if let Some(state) = self.peers.get_mut(&peer) {
            (state.pings, state.wants_state) = (hello.pings == Some(true), hello.state == Some(true));
        }
    }

    pub fn close(&mut self, peer: PeerId) {
        self.peers.remove(&peer);
        self.newcomers.remove(&peer);
    }

    pub fn get(&self, peer: PeerId) -> Option<&Peer> {
        self.peers.get(&peer)
    }

    pub fn count(&self) -> usize {
        self.peers.len()
    }

    pub fn note_origin(&mut self, peer: PeerId, from: Origin) {
        if let Some(state) = self.peers.get_mut(&peer) {
            state.from = from;
        }
    }

    pub fn is_invited(&self, peer: PeerId) -> bool {
        self.get(peer).is_some_and(|state| state.from.is_invited())
    }

    pub fn invited_newcomers(&self) -> Vec<PeerId> {
        self.newcomers.iter().copied().filter(|&peer| self.is_invited(peer)).collect()
    }

    pub fn note_route(&mut self, peer: PeerId, route: Route) {
        if let Some(state) = self.peers.get_mut(&peer) {
            state.route = Some(route);
        }
    }

    pub fn note_looking(&mut self, peer: PeerId, is_looking: bool) {
        if let Some(state) = self.peers.get_mut(&peer) {
            state.is_looking = is_looking;
        }
    }

    pub fn note_heard(&mut self, peer: PeerId, now: Instant) {
        if let Some(state) = self.peers.get_mut(&peer) {
            state.last_heard = now;
        }
    }

    /// Counts a line that was taken or refused, and says whether too many in a row have been refused.
    pub fn count_line(&mut self, peer: PeerId, is_refused: bool) -> bool {
        let Some(state) = self.peers.get_mut(&peer) else { return false };
        state.refusals = if is_refused { state.refusals + 1 } else { 0 };
        state.refusals >= MAX_REFUSALS
    }

    pub fn allow_costly_message(&mut self, peer: PeerId, now: Instant) -> Result<(), ErrorCode> {
        let state = self.peers.get_mut(&peer).ok_or(ErrorCode::HelloFirst)?;
        state.costly_messages.spend(COSTLY_MESSAGES, now).map_err(|_| ErrorCode::SlowDown)
    }

    pub fn download_of(&mut self, peer: PeerId) -> Result<&mut Option<Box<Download>>, ErrorCode> {
        Ok(&mut self.peers.get_mut(&peer).ok_or(ErrorCode::HelloFirst)?.download)
    }

    #[cfg(test)]
    pub fn all(&self) -> Vec<PeerId> {
        self.peers.keys().copied().collect::<BTreeSet<_>>().into_iter().collect()
    }
}
