use std::collections::VecDeque;

use batalha_protocol::{ServerMessage, write_line};
use rustc_hash::FxHashMap;
use tokio_util::bytes::Bytes;

use super::peer::PeerId;
use crate::net::lines::Lines;

/// Holds all that a move sends to a player, so that a letter seldom grows.
const USUAL_LETTER: usize = 320;
/// How many watchers are written to before the server listens to the players again.
const WATCHERS_AT_ONCE: usize = 32;

/// All that there is to send to one peer.
#[derive(Default)]
pub struct Letter {
    pub lines: Lines,
    /// The connection closes after it.
    pub is_last: bool,
}

/// What the hub has to say, held until it is stored.
#[derive(Default)]
pub struct Mail {
    urgent: FxHashMap<PeerId, Letter>,
    /// Letters that begin with news for a watcher, which go out a slice at a time. No peer is also in `urgent`.
    later: FxHashMap<PeerId, Letter>,
    /// Whose those are, oldest first.
    queue: VecDeque<PeerId>,
}

impl Mail {
    pub fn send(&mut self, peer: PeerId, message: &ServerMessage) {
        write_line(&mut self.letter(peer).lines.own, message);
    }

    pub fn send_lines(&mut self, peer: PeerId, lines: &[u8]) {
        self.letter(peer).lines.own.extend_from_slice(lines);
    }

    pub fn send_shared(&mut self, peer: PeerId, lines: Bytes) {
        self.letter(peer).lines.push_shared(lines);
    }

    pub fn send_to_watcher(&mut self, peer: PeerId, lines: Bytes) {
        let letter = self.urgent.get_mut(&peer).unwrap_or_else(|| {
            self.later.entry(peer).or_insert_with(|| {
                self.queue.push_back(peer);
                Letter::default()
            })
        });
        letter.lines.push_shared(lines);
    }

    pub fn close(&mut self, peer: PeerId) {
        self.letter(peer).is_last = true;
    }

    pub fn is_empty(&self) -> bool {
        self.urgent.is_empty() && self.later.is_empty()
    }

    pub fn is_put_off(&self, peer: PeerId) -> bool {
        self.later.contains_key(&peer)
    }

    /// Every urgent letter, and then those of the next few watchers.
    pub fn take(&mut self) -> impl Iterator<Item = (PeerId, Letter)> {
        let peers = self.queue.drain(..WATCHERS_AT_ONCE.min(self.queue.len()));
        let slice: Vec<_> = peers.filter_map(|peer| self.later.remove_entry(&peer)).collect();
        self.urgent.drain().chain(slice)
    }

    /// A reply waits behind any news that is waiting. So lines keep their order, and a crowd cannot jump the queue.
    fn letter(&mut self, peer: PeerId) -> &mut Letter {
        let blank = || Letter { lines: Vec::with_capacity(USUAL_LETTER).into(), is_last: false };
        self.later.get_mut(&peer).unwrap_or_else(|| self.urgent.entry(peer).or_insert_with(blank))
    }
}
