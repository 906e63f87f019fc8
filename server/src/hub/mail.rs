use batalha_protocol::{ServerMessage, to_line, write_line};
use rustc_hash::FxHashMap;

use super::peer::PeerId;

/// Holds all that a move sends to a player, so that a letter seldom grows.
const USUAL_LETTER: usize = 320;

/// All the lines that one batch of inputs sends to one peer.
#[derive(Default)]
pub struct Letter {
    pub lines: Vec<u8>,
    /// The connection closes after it.
    pub is_last: bool,
    /// It holds only events for a watcher, and goes out after the players' letters.
    can_wait: bool,
}

/// What the hub has to say, held until the batch is over.
#[derive(Default)]
pub struct Mail(FxHashMap<PeerId, Letter>);

impl Mail {
    pub fn send(&mut self, peer: PeerId, message: &ServerMessage) {
        write_line(self.urgent(peer), message);
    }

    /// Serialises `message` once, however many get it.
    pub fn broadcast(&mut self, peers: impl IntoIterator<Item = PeerId>, message: &ServerMessage) {
        let line = to_line(message);
        peers.into_iter().for_each(|peer| self.send_lines(peer, line.as_bytes()));
    }

    pub fn send_lines(&mut self, peer: PeerId, lines: &[u8]) {
        self.urgent(peer).extend_from_slice(lines);
    }

    pub fn send_to_watcher(&mut self, peer: PeerId, lines: &[u8]) {
        self.0
            .entry(peer)
            .or_insert_with(|| Letter { can_wait: true, ..Letter::default() })
            .lines
            .extend_from_slice(lines);
    }

    fn urgent(&mut self, peer: PeerId) -> &mut Vec<u8> {
        let letter = self
            .0
            .entry(peer)
            .or_insert_with(|| Letter { lines: Vec::with_capacity(USUAL_LETTER), ..Letter::default() });
        letter.can_wait = false;
        &mut letter.lines
    }

    pub fn close(&mut self, peer: PeerId) {
        self.0.entry(peer).or_default().is_last = true;
    }

    pub fn take(&mut self) -> impl Iterator<Item = (PeerId, Letter)> {
        let for_watchers: Vec<_> = self.0.extract_if(|_, letter| letter.can_wait).collect();
        self.0.drain().chain(for_watchers)
    }
}
