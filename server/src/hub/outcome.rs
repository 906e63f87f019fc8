//! The one place where a match's outcome lands. All of it is in one commit, so a result counts exactly once.

use batalha_protocol::{MatchId, Seat};

use super::alarms::Alarm;
use super::matches::{Match, MatchOutcome};
use super::state::Hub;

impl Hub {
    pub(super) fn record_outcome(&mut self, id: MatchId, outcome: MatchOutcome) {
        let Some(ended) = self.matches.get(&id) else { return };
        let table = &ended.info().table;
        let winners: Vec<_> =
            outcome.ending.winners.iter().map(|seat| table.players[seat.index()].as_str()).collect();
        tracing::info!(id, ?winners, reason = ?outcome.ending.reason, "match ended");

        self.context.store.finish_match(id, table, ended.log(), &outcome.steps);
        for seat in self.ranked_seats(ended) {
            if let Some(&score) = outcome.scores.get(seat.index()) {
                self.context.store.add_score(table.options.game(), &table.players[seat.index()], score);
            }
        }
        self.playing.remove(&id);
        self.alarms.cancel(Alarm::Match(id));
        if let Some(code) = ended.code() {
            self.lobby.free_code(code);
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
