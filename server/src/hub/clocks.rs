//! What happens when a clock runs out. A network can fail in silence, so the hub first finds out who is still there.

use std::time::{Duration, Instant};

use batalha_protocol::hosting::Authority;
use batalha_protocol::{MatchId, Seat};

use super::alarms::{Alarm, LOOK_AGAIN};
use super::identities::Place;
use super::peer::PeerId;
use super::state::Hub;

/// A screen in a match pings every 2 s. Once a clock has run out, one that has been silent for this long has gone.
const MISSED_PING: Duration = Duration::from_secs(3);

impl Hub {
    pub(super) fn check_clocks(&mut self, id: MatchId) {
        let Some(the_match) = self.matches.get_mut(&id) else { return };
        the_match.is_overdue = false;
        let Some((deadline, seats, reason)) = the_match.out_of_time(self.context.game_time()) else {
            return self.set_alarm(id);
        };
        let is_outage = the_match.is_stopped() && seats.iter().all(|&seat| the_match.peer_in(seat).is_none());
        let (is_deserted, in_tournament) = (the_match.players().next().is_none(), the_match.in_tournament);
        if self.is_in_doubt(id, &seats, self.context.real_time(deadline).unwrap_or(self.context.now)) {
            self.wait_for_pings(id);
        } else if is_outage && in_tournament && self.tournament_waits() {
            self.void_in_play(id, Authority::Tournament);
        } else if is_outage && is_deserted {
            self.abandon(id);
        } else {
            self.drop_out(id, &seats, reason);
        }
    }

    /// A line shows that its sender is there, so a clock that has run out is acted on before any move in it.
    pub(super) fn check_overdue_clock(&mut self, peer: PeerId) {
        if let Some(Place::Seated(id, _)) = self.identities.behind(peer).map(|identity| identity.place)
            && self.matches.get(&id).is_some_and(|the_match| the_match.is_overdue)
        {
            self.check_clocks(id);
        }
    }

    /// Whether it may have been an outage that kept the `late` seats from moving by `deadline`.
    fn is_in_doubt(&self, id: MatchId, late: &[Seat], deadline: Instant) -> bool {
        let Some(the_match) = self.matches.get(&id) else { return false };
        let is_silent =
            |peer: PeerId| self.context.peers.get(&peer).is_some_and(|state| state.is_silent_since(deadline));
        if late.iter().all(|&seat| the_match.peer_in(seat).is_some_and(|peer| !is_silent(peer))) {
            return false;
        }
        the_match.players().any(is_silent) || (the_match.in_tournament && self.room_may_be_offline(deadline))
    }

    fn wait_for_pings(&mut self, id: MatchId) {
        let Some(the_match) = self.matches.get_mut(&id) else { return };
        the_match.is_overdue = true;
        self.game_alarms.set(Alarm::Match(id), self.context.game_time() + LOOK_AGAIN);
        let has_gone = |peer: &PeerId| {
            self.context
                .peers
                .get(peer)
                .is_some_and(|state| state.pings && state.last_heard + MISSED_PING <= self.context.now)
        };
        for peer in the_match.players().filter(has_gone).collect::<Vec<_>>() {
            self.disconnect(peer);
        }
    }
}
