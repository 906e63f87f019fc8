//! The one place where a match's outcome lands. All of it is in one commit, so a result counts exactly once.

use batalha_protocol::{MatchId, Seat};

use super::alarms::Alarm;
use super::matches::MatchOutcome;
use super::state::Hub;

impl Hub {
    pub(super) fn record_outcome(&mut self, id: MatchId, outcome: MatchOutcome) {
        let Some(ended) = self.matches.get(&id) else { return };
        tracing::info!(id, "match ended");
        let table = &ended.info().table;
        self.context.store.finish_match(id, table, ended.log(), &outcome.steps);

        // The computer has no record, and beating it alone earns nothing.
        let is_ranked = |seat| self.ranks_computer || !ended.is_computer(seat);
        let seats = Seat::all(table.players.len());
        if seats.clone().filter(|&seat| is_ranked(seat)).count() > 1 {
            for ((seat, name), score) in seats.zip(&table.players).zip(outcome.scores) {
                if is_ranked(seat) {
                    self.context.store.add_score(table.options.game(), name, score);
                }
            }
        }

        self.playing.remove(&id);
        self.alarms.cancel(Alarm::Match(id));
        if let Some(code) = ended.code() {
            self.lobby.free_code(code);
        }
    }
}
