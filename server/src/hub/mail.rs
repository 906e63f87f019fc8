use std::collections::HashMap;

use batalha_protocol::{ServerMessage, to_line};

use super::PeerId;

/// All the lines that one batch of inputs sends to one peer.
#[derive(Default)]
pub struct Letter {
    pub lines: String,
    /// The connection closes after it.
    pub is_last: bool,
    /// It holds only events for a watcher, and goes out after the players' letters.
    can_wait: bool,
}

/// What the hub has to say, held until the batch is over.
#[derive(Default)]
pub struct Mail(HashMap<PeerId, Letter>);

impl Mail {
    pub fn send(&mut self, peer: PeerId, message: &ServerMessage) {
        self.send_lines(peer, &to_line(message));
    }

    /// Serialises `message` once, however many get it.
    pub fn broadcast(&mut self, peers: impl IntoIterator<Item = PeerId>, message: &ServerMessage) {
        let line = to_line(message);
        peers.into_iter().for_each(|peer| self.send_lines(peer, &line));
    }

    pub fn send_lines(&mut self, peer: PeerId, lines: &str) {
        let letter = self.0.entry(peer).or_default();
        letter.lines.push_str(lines);
        letter.can_wait = false;
    }

    pub fn send_to_watcher(&mut self, peer: PeerId, lines: &str) {
        self.0
            .entry(peer)
            .or_insert_with(|| Letter { can_wait: true, ..Letter::default() })
            .lines
            .push_str(lines);
    }

    pub fn close(&mut self, peer: PeerId) {
        self.0.entry(peer).or_default().is_last = true;
    }

    pub fn take(&mut self) -> impl Iterator<Item = (PeerId, Letter)> {
        let urgent: Vec<_> = self.0.extract_if(|_, letter| !letter.can_wait).collect();
        urgent.into_iter().chain(self.0.drain())
    }
}
