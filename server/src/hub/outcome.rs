//! The one place where a match's outcome lands. All of it is in one commit, so a result counts exactly once.

use std::time::Duration;

use batalha_protocol::{MatchId, Name, Seat};

use super::alarms::Alarm;
use super::matches::{Match, MatchOutcome};
use super::state::Hub;

const PAUSE_IN_PRUNING: Duration = Duration::from_millis(50);

impl Hub {
    pub(super) fn record_outcome(&mut self, id: MatchId, outcome: MatchOutcome) {
        let Some(ended) = self.matches.get(&id) else { return };
        let table = &ended.info().table;
        let winners: Vec<_> =
            outcome.ending.winners.iter().map(|seat| table.players[seat.index()].as_str()).collect();
        let players: Vec<_> = table.players.iter().map(Name::as_str).collect();
        tracing::info!("match" = id, ?players, ?winners, reason = ?outcome.ending.reason, "match ended");

        let mut counts = false;
        for seat in self.ranked_seats(ended) {
            if let Some(&score) = outcome.scores.get(seat.index()) {
                self.context.store.add_score(table.options.game(), &table.players[seat.index()], score);
                counts = true;
            }
        }
        self.context.store.finish_match(id, table, ended.log(), &outcome.steps, counts);
        self.playing.remove(&id);
        self.alarms.cancel(Alarm::Match(id));
        if let Some(code) = ended.code() {
            self.lobby.free_code(code);
        }
        self.prune();
    }

    /// Forgets a few of the finished matches that are too many, and comes back for more.
    pub(super) fn prune(&mut self) {
        self.context.store.prune();
        if self.context.store.has_too_many() {
            self.alarms.set(Alarm::Prune, self.context.now + PAUSE_IN_PRUNING);
        }
    }

    /// The seats whose results count. The computer has no record, and beating it alone earns nothing.
    pub(super) fn ranked_seats(&self, the_match: &Match) -> Vec<Seat> {
        let all = Seat::all(the_match.info().table.players.len());
        let ranked: Vec<Seat> =
            all.filter(|&seat| self.ranks_computer || !the_match.is_computer(seat)).collect();
        if ranked.len() > 1 { ranked } else { Vec::new() }
    }
}
