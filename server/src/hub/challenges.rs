//! The challenges that await an answer, and those that were turned down lately.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::time::{Duration, Instant};

use batalha_protocol::{Folded, Options};

use super::identities::IdentityId;

/// How long somebody who was turned down must leave that player alone.
const PEACE: Duration = Duration::from_secs(60);

#[derive(Clone, Copy)]
pub struct OpenChallenge {
    pub target: IdentityId,
    pub options: Options,
}

#[derive(Default)]
pub struct Challenges {
    by_challenger: BTreeMap<IdentityId, OpenChallenge>,
    /// Each target with each of their challengers.
    by_target: BTreeSet<(IdentityId, IdentityId)>,
    /// By the names of the challenger and the target, so that connecting again does not help.
    peace_until: HashMap<(Folded, Folded), Instant>,
}

impl Challenges {
    pub fn add(&mut self, challenger: IdentityId, challenge: OpenChallenge) {
        self.by_target.insert((challenge.target, challenger));
        self.by_challenger.insert(challenger, challenge);
    }

    pub fn remove(&mut self, challenger: IdentityId) {
        if let Some(challenge) = self.by_challenger.remove(&challenger) {
            self.by_target.remove(&(challenge.target, challenger));
        }
    }

    pub fn of(&self, challenger: IdentityId) -> Option<OpenChallenge> {
        self.by_challenger.get(&challenger).copied()
    }

    pub fn made_to(&self, target: IdentityId) -> Vec<IdentityId> {
        let from_first = self.by_target.range((target, IdentityId::default())..);
        from_first.take_while(|(whose, _)| *whose == target).map(|&(_, challenger)| challenger).collect()
    }

    pub fn note_declined(&mut self, challenger: Folded, target: Folded, now: Instant) {
        // Rather than grow, the map forgets what has lapsed.
        if self.peace_until.len() == self.peace_until.capacity() {
            self.peace_until.retain(|_, until| *until > now);
        }
        self.peace_until.insert((challenger, target), now + PEACE);
    }

    pub fn was_declined(&self, challenger: Folded, target: Folded, now: Instant) -> bool {
        self.peace_until.get(&(challenger, target)).is_some_and(|&until| until > now)
    }
}
