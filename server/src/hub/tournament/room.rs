//! Whether the room is there. When most entrants have gone, its network has failed, and the tournament waits for it.

use std::time::Instant;

use batalha_protocol::MatchId;
use batalha_protocol::tournament::Stage;
use batalha_standings::tournament::Seed;

use crate::hub::alarms::Alarm;
use crate::hub::identities::{Identity, IdentityId};
use crate::hub::matches::{TOGETHER, Wait};
use crate::hub::state::Hub;

impl Hub {
    /// Whether no round is paired and no battle begins, until the room is back or the host says so.
    pub(in crate::hub) fn tournament_waits(&self) -> bool {
        self.latest.as_ref().is_some_and(|latest| latest.offline_since.is_some() || latest.get().is_dormant)
    }

    /// Call it when somebody has come or gone.
    pub(in crate::hub) fn note_entrant_presence(&mut self, identity: IdentityId) {
        let Some(holder) = self.identities.get(identity).filter(|holder| holder.is_entrant) else { return };
        let Some(latest) = self.latest.as_mut().filter(|latest| latest.get().stage() == Stage::Running)
        else {
            return;
        };
        let Some(seed) = latest.get().seed_of(&holder.name) else { return };
        let has_gone = holder.peer.is_none();
        if has_gone {
            latest.missing.insert(seed, self.context.now);
        } else {
            latest.missing.remove(&seed);
        }
        let was_waiting = self.tournament_waits();
        self.follow_room();
        if self.tournament_waits()
            && (has_gone || self.latest_tournament().is_some_and(|found| found.is_dormant))
        {
            self.stop_battles();
        } else if was_waiting
            && !self.tournament_waits()
            && let Some(latest) = &mut self.latest
        {
            // What was put off can be done now.
            latest.has_changed = true;
        }
    }

    /// Works out whether the room is there. If it is, it waits only one grace time for a battle that is not.
    pub(super) fn follow_room(&mut self) {
        let is_offline = self.most_have_gone(None);
        let Some(latest) = &mut self.latest else { return };
        let now = self.context.game_time();
        if is_offline {
            latest.offline_since.get_or_insert(now);
        } else if let Some(since) = latest.offline_since.take() {
            latest.round_ends = latest.round_ends.and_then(|end| end.checked_add(now - since));
        }
        if self.tournament_waits() {
            return self.cancel_break();
        }
        for id in self.battles() {
            if let Some(battle) = self.matches.get_mut(&id).filter(|battle| battle.is_stopped()) {
                battle.stop_clocks(Wait::OneGraceTime, &mut self.context);
                self.set_alarm(id);
            }
        }
    }

    /// Whether the room seems to be there only because silence takes a while to notice.
    pub(in crate::hub) fn room_may_be_offline(&self, unheard_since: Instant) -> bool {
        !self.tournament_waits() && self.most_have_gone(Some(unheard_since))
    }

    pub(super) fn entrant(&self, seed: Seed) -> Option<&Identity> {
        self.identities.named(&self.latest_tournament()?.entrants()[seed].name.folded())
    }

    /// Even a battle whose other player is at the server's own machine has no loser.
    fn stop_battles(&mut self) {
        for id in self.battles() {
            if let Some(battle) = self.matches.get_mut(&id) {
                battle.stop_clocks(Wait::ForTheNetwork, &mut self.context);
            }
        }
    }

    fn battles(&self) -> Vec<MatchId> {
        let meetings = self.latest_tournament().map(|tournament| tournament.meetings()).unwrap_or_default();
        meetings
            .iter()
            .filter(|meeting| meeting.outcome.is_none())
            .filter_map(|meeting| meeting.battle)
            .collect()
    }

    /// A screen that has been `silent_since` some time counts as gone too.
    fn most_have_gone(&self, silent_since: Option<Instant>) -> bool {
        let Some(latest) = &self.latest else { return false };
        if latest.missing.is_empty() && silent_since.is_none() {
            return false;
        }
        let (mut missing, mut here) = (latest.missing.clone(), 0);
        for seed in 0..latest.get().entrants().len() {
            match self.entrant(seed).and_then(|holder| self.context.peers.get(&holder.peer?)) {
                Some(peer) if silent_since.is_some_and(|time| peer.is_silent_since(time)) => {
                    missing.insert(seed, peer.last_heard);
                }
                Some(_) => here += 1,
                None => {}
            }
        }
        // Those with nothing left to play may simply have gone home, unless they went along with the others.
        let needed = latest.get().still_to_play();
        let Some(&last) = needed.iter().filter_map(|seed| missing.get(seed)).max() else { return false };
        missing.iter().filter(|&(seed, &time)| needed.contains(seed) || time + TOGETHER >= last).count()
            > here
    }

    pub(super) fn cancel_break(&mut self) {
        self.game_alarms.cancel(Alarm::Break);
        if let Some(latest) = &mut self.latest {
            latest.break_ends = None;
        }
    }
}
