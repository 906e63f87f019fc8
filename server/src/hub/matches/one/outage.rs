//! An outage has no loser. When all of a match's people go at about the same time, its clocks stop.

use std::time::Duration;

use batalha_protocol::Seat;

use super::seat::{OUTAGE_GRACE_TIMES, SeatState};
use super::state::{Match, Wait};
use crate::hub::context::Context;

/// People who go within this time of each other have probably lost the same network.
pub const TOGETHER: Duration = Duration::from_secs(60);

impl Match {
    pub fn is_stopped(&self) -> bool {
        self.stopped.is_some()
    }

    pub(super) fn stop_if_outage(&mut self, context: &mut Context) {
        let departures = self.seats.iter().filter_map(SeatState::away_since);
        if let (Some(first), Some(last)) = (departures.clone().min(), departures.max())
            && last - first <= TOGETHER
            && self.people().count() >= 2
            && self.players().next().is_none()
        {
            self.stopped = None;
            self.stop_clocks(Wait::ForTheNetwork, context);
        }
    }

    /// Stops the clocks of those who are away, if anyone is.
    pub fn stop_clocks(&mut self, wait: Wait, context: &mut Context) {
        if self.stopped != Some(wait) && self.absentees().next().is_some() {
            self.stopped = Some(wait);
            self.excuse_absentees(wait, context);
        }
    }

    /// Somebody is back, so the network works. The others get the whole grace time.
    pub(super) fn end_outage(&mut self, context: &mut Context) {
        if self.stopped.take().is_some() {
            self.excuse_absentees(Wait::OneGraceTime, context);
        }
    }

    fn excuse_absentees(&mut self, wait: Wait, context: &mut Context) {
        let grace_times = if wait == Wait::ForTheNetwork { OUTAGE_GRACE_TIMES } else { 1 };
        let long = context.grace_time.map(|grace| grace.saturating_mul(grace_times));
        for seat in Seat::all(self.seats.len()) {
            if self.seats[seat.index()].is_away() {
                self.seats[seat.index()].excuse_absence(long, context);
                self.tell_presence(seat, context);
            }
        }
    }
}
