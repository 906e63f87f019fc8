//! Mail for watchers and subscribers. There may be thousands, and no player is to wait for them.

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

use batalha_protocol::MatchId;
use rustc_hash::FxHashMap;
use tokio_util::bytes::Bytes;

use super::peer::PeerId;
use crate::net::lines::Lines;

/// After so many letters, or so many bytes, the server listens to the players again.
const LETTERS_AT_ONCE: usize = 32;
const BYTES_AT_ONCE: usize = 64 * 1024;

/// The watchers of one match.
pub type Audience = Arc<BTreeSet<PeerId>>;

/// All that there is to send to one peer.
#[derive(Default)]
pub struct Letter {
    pub lines: Lines,
    /// The connection closes after it.
    pub is_last: bool,
}

#[derive(Default)]
pub struct SlowMail {
    /// Each match's lines that have yet to be put into its watchers' letters.
    news: FxHashMap<MatchId, (Audience, Vec<u8>)>,
    letters: FxHashMap<PeerId, Letter>,
    /// Whose those are, oldest first.
    queue: VecDeque<PeerId>,
}

impl SlowMail {
    /// This takes the same time for any size of audience.
    pub fn add_news(&mut self, id: MatchId, audience: &Audience, lines: &[u8]) {
        self.news.entry(id).or_insert_with(|| (audience.clone(), Vec::new())).1.extend_from_slice(lines);
    }

    /// Puts a match's news into letters. Call it before its audience changes, and before one of them is sent more.
    pub fn hand_out(&mut self, id: MatchId) {
        let Some((audience, lines)) = self.news.remove(&id) else { return };
        let lines = Bytes::from(lines.into_boxed_slice());
        audience.iter().for_each(|&peer| self.letter(peer).lines.push_shared(lines.clone()));
    }

    pub fn hand_out_all(&mut self) {
        let ids: Vec<MatchId> = self.news.keys().copied().collect();
        ids.into_iter().for_each(|id| self.hand_out(id));
    }

    pub fn has_letter_for(&self, peer: PeerId) -> bool {
        self.letters.contains_key(&peer)
    }

    pub(super) fn letter(&mut self, peer: PeerId) -> &mut Letter {
        self.letters.entry(peer).or_insert_with(|| {
            self.queue.push_back(peer);
            Letter::default()
        })
    }

    pub(super) fn is_empty(&self) -> bool {
        self.news.is_empty() && self.letters.is_empty()
    }

    pub(super) fn take_some(&mut self) -> Vec<(PeerId, Letter)> {
        self.hand_out_all();
        let (mut taken, mut bytes) = (Vec::new(), 0);
        while taken.len() < LETTERS_AT_ONCE
            && bytes < BYTES_AT_ONCE
            && let Some(peer) = self.queue.pop_front()
            && let Some(letter) = self.letters.remove(&peer)
        {
            bytes += letter.lines.len();
            taken.push((peer, letter));
        }
        taken
    }
}
