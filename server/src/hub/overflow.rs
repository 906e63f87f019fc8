//! Who makes way when the server is full.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use batalha_protocol::Name;

use super::context::{IdentityId, Origin};
use super::people::{Identity, Place};
use super::state::Hub;

/// Nobody who has been heard from within this time makes way for being idle.
const LONG_SILENCE: Duration = Duration::from_secs(5 * 60);
/// Looking through a large crowd takes a while, so it is done no more often than this.
const LOOK_EVERY: Duration = Duration::from_secs(1);
const QUICK_TO_LOOK_THROUGH: usize = 1000;
/// One origin may hold this many places, as a school behind one router does, or half of the server if that is more.
const FAIR_SHARE: usize = 500;

/// Why somebody may have to make way. The first go first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Reason {
    AwayFromTheComputer,
    /// Silent since then, with nothing going on.
    Idle(Instant),
    /// Silent since then, while waiting or watching.
    Silent(Instant),
    /// Away from a match that everyone has left, while most of the server is away. The shortest match goes first.
    Deserted(u32),
    OverFairShare,
}

impl Hub {
    pub(super) fn next_to_make_way(&mut self, newcomer: Origin) -> Option<IdentityId> {
        let is_stale = self.overflow.listed_at.is_none_or(|time| self.context.now >= time + LOOK_EVERY);
        if is_stale || (self.overflow.queue.is_empty() && self.people.count() <= QUICK_TO_LOOK_THROUGH) {
            self.list_those_who_could_make_way();
        }
        while let Some(&id) = self.overflow.queue.front() {
            let reason = self.people.get(id).and_then(|identity| self.reason(identity));
            if reason == Some(Reason::OverFairShare) && self.overflow.greedy == Some(newcomer) {
                return None;
            }
            self.overflow.queue.pop_front();
            if reason.is_some() {
                return Some(id);
            }
        }
        None
    }

    fn list_those_who_could_make_way(&mut self) {
        let mut places = HashMap::<Origin, usize>::new();
        for from in self.people.in_order().filter_map(|identity| identity.from) {
            *places.entry(from).or_default() += 1;
        }
        let share = FAIR_SHARE.max(self.people.count() / 2);
        self.overflow.greedy = places.into_iter().find(|&(_, count)| count > share).map(|(from, _)| from);
        self.overflow.has_too_many_away =
            self.people.in_order().filter(|identity| identity.peer.is_none()).count() > share;
        let mut found: Vec<_> = self
            .people
            .in_order()
            .filter_map(|identity| Some((self.reason(identity)?, identity.id)))
            .collect();
        found.sort();
        self.overflow.queue = found.into_iter().map(|(_, id)| id).collect();
        self.overflow.listed_at = Some(self.context.now);
    }

    /// Gives `None` for somebody who must not be sent away.
    fn reason(&self, identity: &Identity) -> Option<Reason> {
        let is_greedy = |other: &Identity| other.from.is_some() && other.from == self.overflow.greedy;
        if identity.is_entrant || identity.is_host {
            return None;
        } else if let Some((id, _)) = self.matches.playing_seat(identity) {
            let the_match = self.matches.get(id)?;
            if identity.peer.is_none() && the_match.people().count() == 1 {
                return Some(Reason::AwayFromTheComputer);
            } else if self.overflow.has_too_many_away && the_match.players().next().is_none() {
                return Some(Reason::Deserted(the_match.events_so_far()));
            }
            let has_greedy = |name: &Name| self.people.named(&name.folded()).is_some_and(is_greedy);
            return (is_greedy(identity) && the_match.people().all(has_greedy))
                .then_some(Reason::OverFairShare);
        }
        let last_heard = self.context.connections.get(identity.peer?)?.last_heard;
        if self.context.now <= last_heard + LONG_SILENCE {
            return is_greedy(identity).then_some(Reason::OverFairShare);
        }
        Some(match identity.place {
            Place::Waiting(_) | Place::Challenging => Reason::Silent(last_heard),
            Place::Seated(id, _) | Place::Watching(id) if self.matches.is_being_played(id) => {
                Reason::Silent(last_heard)
            }
            _ => Reason::Idle(last_heard),
        })
    }
}
