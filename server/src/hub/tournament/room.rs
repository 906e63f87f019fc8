//! Whether the room is there. When most entrants have gone, its network has failed, and the tournament waits for it.

use std::time::Instant;

use batalha_protocol::MatchId;
use batalha_protocol::tournament::Stage;

use super::director::Director;
use crate::hub::context::Context;
use crate::hub::matches::{Match, Matches, Room, TOGETHER, Wait};
use crate::hub::people::{Identity, People};

impl Director {
    /// A screen that has been silent since `time` puts the room in doubt.
    pub fn room(&self, time: Instant, people: &People, context: &Context) -> Room {
        if self.waits() {
            Room::Offline
        } else if self.most_have_gone(Some(time), people, context) {
            Room::InDoubt
        } else {
            Room::There
        }
    }

    /// Call it when somebody has come or gone.
    pub fn note_presence(
        &mut self,
        identity: &Identity,
        people: &People,
        matches: &mut Matches,
        context: &mut Context,
    ) {
        let is_running = identity.is_entrant && self.get().stage() == Stage::Running;
        let Some(seed) = is_running.then(|| self.get().seed_of(&identity.name)).flatten() else { return };
        if identity.peer.is_some() {
            self.missing.remove(&seed);
        } else if !self.get().never_paired().contains(&seed) {
            self.missing.insert(seed, context.now);
        }
        let was_waiting = self.waits();
        self.follow_room(people, matches, context);
        // What was put off can be done now.
        self.has_changed |= was_waiting && !self.waits();
    }

    /// Whether no round is paired and no battle begins, until the room is back or the host says so.
    pub(super) fn waits(&self) -> bool {
        self.offline_since.is_some() || self.get().is_dormant
    }

    /// While the room is offline, nobody who is away can lose, even to somebody at the server's own machine. A room that
    /// is there waits only one grace time for a battle that is not.
    pub(super) fn follow_room(&mut self, people: &People, matches: &mut Matches, context: &mut Context) {
        let now = context.game_time();
        if self.most_have_gone(None, people, context) {
            self.offline_since.get_or_insert(now);
        } else if let Some(since) = self.offline_since.take() {
            self.round_ends = self.round_ends.and_then(|end| end.checked_add(now - since));
        }
        if self.waits() {
            self.cancel_break(context);
        }
        for id in self.battles_under_way() {
            if self.waits() {
                matches.stop_clocks(id, Wait::ForTheNetwork, context);
            } else if matches.get(id).is_some_and(Match::is_stopped) {
                matches.stop_clocks(id, Wait::OneGraceTime, context);
            }
        }
    }

    fn battles_under_way(&self) -> Vec<MatchId> {
        let undecided = self.get().meetings().iter().filter(|meeting| meeting.outcome.is_none());
        undecided.filter_map(|meeting| meeting.battle).collect()
    }

    fn most_have_gone(&self, silent_since: Option<Instant>, people: &People, context: &Context) -> bool {
        if self.missing.is_empty() && silent_since.is_none() {
            return false;
        }
        let (mut missing, mut here) = (self.missing.clone(), 0);
        for seed in 0..self.get().entrants().len() {
            match self.entrant(seed, people).and_then(|holder| context.connections.get(holder.peer?)) {
                Some(peer) if silent_since.is_some_and(|time| peer.is_silent_since(time)) => {
                    missing.insert(seed, peer.last_heard);
                }
                Some(_) => here += 1,
                None => {}
            }
        }
        // Those with nothing left to play may simply have gone home, unless they went along with the others.
        let needed = self.get().still_to_play();
        let Some(&last) = needed.iter().filter_map(|seed| missing.get(seed)).max() else { return false };
        missing.iter().filter(|&(seed, &time)| needed.contains(seed) || time + TOGETHER >= last).count()
            > here
    }
}
