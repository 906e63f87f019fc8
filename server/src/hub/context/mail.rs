use batalha_protocol::{ServerMessage, write_line};
use rustc_hash::FxHashMap;
use tokio_util::bytes::Bytes;

use super::peer::PeerId;
use super::slow_mail::{Letter, SlowMail};

/// Holds all that a move sends to a player, so that a letter seldom grows.
const USUAL_LETTER: usize = 320;

/// What the hub has to say, held until it is stored.
#[derive(Default)]
pub struct Mail {
    /// A peer may have a slow letter too, which comes after this one.
    urgent: FxHashMap<PeerId, Letter>,
    pub slow: SlowMail,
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

    /// The lines can wait until the players have been written to.
    pub fn send_slowly(&mut self, peer: PeerId, lines: Bytes) {
        let letter = if self.urgent.contains_key(&peer) { self.letter(peer) } else { self.slow.letter(peer) };
        letter.lines.push_shared(lines);
    }

    pub fn close(&mut self, peer: PeerId) {
        self.letter(peer).is_last = true;
    }

    pub fn is_empty(&self) -> bool {
        self.urgent.is_empty() && self.slow.is_empty()
    }

    /// Every urgent letter, and then a few slow ones, which are not even made until the others have been taken.
    pub fn take(&mut self) -> impl Iterator<Item = (PeerId, Letter)> {
        self.urgent.drain().chain(std::iter::once_with(|| self.slow.take_some()).flatten())
    }

    /// A reply waits behind any slow letter. So lines keep their order, and a crowd cannot jump the queue.
    fn letter(&mut self, peer: PeerId) -> &mut Letter {
        if self.slow.has_letter_for(peer) {
            return self.slow.letter(peer);
        }
        let blank = || Letter { lines: Vec::with_capacity(USUAL_LETTER).into(), is_last: false };
        self.urgent.entry(peer).or_insert_with(blank)
    }
}
