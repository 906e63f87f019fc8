//! What happens when a clock runs out. A network can fail in silence, so the hub first finds out who is still there.

use std::time::{Duration, Instant};

use batalha_protocol::MatchId;
use batalha_protocol::hosting::Authority;

use super::one::Wait;
use super::state::Matches;
use crate::hub::context::{Alarm, Context, LOOK_AGAIN, PeerId};

/// A screen in a match pings every 2 s. Once a clock has run out, one that has been silent for this long has gone.
const MISSED_PING: Duration = Duration::from_secs(3);

/// Whether a tournament's entrants are there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Room {
    There,
    /// It seems to be there only because silence takes a while to notice.
    InDoubt,
    Offline,
}

impl Matches {
    /// `room` says how a tournament's room stands, going by who has been heard since some time. This returns the
    /// peers that have turned out to be gone.
    pub fn check_clocks(
        &mut self,
        id: MatchId,
        room: impl Fn(Instant, &Context) -> Room,
        context: &mut Context,
    ) -> Vec<PeerId> {
        let Some(the_match) = self.loaded.get_mut(&id) else { return Vec::new() };
        the_match.is_overdue = false;
        the_match.end_offer_if_late(context.game_time(), context);
        let Some((deadline, late, reason)) = the_match.out_of_time(context.game_time()) else {
            self.set_alarm(id, context);
            return Vec::new();
        };
        let deadline = context.real_time(deadline).unwrap_or(context.now);
        let room = if the_match.in_tournament { room(deadline, context) } else { Room::There };
        let is_silent_since =
            |peer, time| context.connections.get(peer).is_some_and(|state| state.is_silent_since(time));
        let is_there =
            |&seat: &_| the_match.peer_in(seat).is_some_and(|peer| !is_silent_since(peer, deadline));
        let is_in_doubt =
            room == Room::InDoubt || the_match.players().any(|peer| is_silent_since(peer, deadline));
        let is_outage = the_match.is_stopped() && late.iter().all(|&seat| the_match.peer_in(seat).is_none());
        if is_in_doubt && !late.iter().all(is_there) {
            let last_ping = context.now.checked_sub(MISSED_PING).unwrap_or(deadline);
            let gone = the_match.players().filter(|&peer| is_silent_since(peer, last_ping)).collect();
            the_match.is_overdue = true;
            context.game_alarms.set(Alarm::Match(id), context.game_time() + LOOK_AGAIN);
            return gone;
        } else if is_outage && room == Room::Offline {
            self.abandon(id, Some(Authority::Tournament), context);
        } else if is_outage && the_match.players().next().is_none() {
            self.abandon(id, None, context);
        } else {
            self.drop_out(id, &late, reason, context);
        }
        Vec::new()
    }

    /// Stops the clocks of those who are away from a tournament's battle.
    pub fn stop_clocks(&mut self, id: MatchId, wait: Wait, context: &mut Context) {
        if let Some(battle) = self.loaded.get_mut(&id) {
            battle.stop_clocks(wait, context);
        }
        self.set_alarm(id, context);
    }
}
