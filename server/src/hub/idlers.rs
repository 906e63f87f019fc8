//! Who makes way when the server is full.

use std::time::{Duration, Instant};

use super::identities::Place;
use super::peer::PeerId;
use super::state::Hub;

/// Nobody who has been heard from within this time makes way.
const LONG_SILENCE: Duration = Duration::from_secs(5 * 60);
/// Looking through every connection takes a while, so it is done no more often than this.
const LOOK_EVERY: Duration = Duration::from_secs(1);

impl Hub {
    /// The connection that should make way for a newcomer, if any should.
    pub(super) fn next_to_make_way(&mut self) -> Option<PeerId> {
        let now = self.context.now;
        if self.idlers_listed_at.is_none_or(|time| now >= time + LOOK_EVERY) {
            let mut found: Vec<_> =
                self.peers.keys().filter_map(|&peer| Some((self.claim(peer)?, peer))).collect();
            found.sort();
            self.idlers = found.into_iter().map(|(_, peer)| peer).collect();
            self.idlers_listed_at = Some(now);
        }
        while let Some(peer) = self.idlers.pop_front() {
            if self.claim(peer).is_some() {
                return Some(peer);
            }
        }
        None
    }

    /// How good a claim a silent peer has to stay, lowest first: whether it waits or watches a match that is being
    /// played, and then when it was last heard. Gives `None` for one who must not be sent away.
    fn claim(&self, peer: PeerId) -> Option<(bool, Instant)> {
        let (last_heard, identity) = (self.peers.get(&peer)?.last_heard, self.identities.behind(peer)?);
        if self.context.now <= last_heard + LONG_SILENCE
            || self.playing_seat(identity).is_some()
            || identity.is_entrant
        {
            return None;
        }
        let is_busy = match identity.place {
            Place::Nowhere => false,
            Place::Waiting(_) | Place::Challenging => true,
            Place::Seated(id, _) | Place::Watching(id) => self.playing.contains(&id),
        };
        Some((is_busy, last_heard))
    }
}
