//! Forgetting finished matches beyond those to keep.

use batalha_protocol::MatchId;
use rusqlite::params;
use rusqlite::types::Value;

use crate::store::database::Store;

/// The most matches forgotten in one step, so that no step holds the hub up.
const STEP: usize = 16;
/// Matches that count for nobody never push out others, but may add one to each this many. Otherwise, on a store
/// that is full, a game against the computer would be forgotten before its player could come back to the result.
const KEPT_FOR_EACH_EXTRA: u32 = 100;

impl Store {
    /// Whether there are matches left to forget.
    pub fn has_too_many(&self) -> bool {
        self.has_too_many_uncounted() || self.finished.counted > self.keep_matches
    }

    /// Forgets a few of the matches that are too many: first the oldest that count for nobody, then the oldest of all.
    pub fn prune(&mut self) {
        for _ in 0..STEP {
            if self.has_too_many_uncounted() {
                self.finished.uncounted -= 1;
                self.forget("SELECT number FROM uncounted ORDER BY number LIMIT 1");
            } else if self.has_too_many() {
                self.finished.counted -= 1;
                self.forget(
                    "SELECT number FROM finished WHERE number NOT IN uncounted ORDER BY number LIMIT 1",
                );
            }
        }
    }

    fn has_too_many_uncounted(&self) -> bool {
        let room = self.keep_matches.saturating_sub(self.finished.counted);
        self.finished.uncounted > room.max(self.keep_matches / KEPT_FOR_EACH_EXTRA)
    }

    /// Forgets the match whose number `query` gives, its result, and the identities that last sat in it.
    fn forget(&mut self, query: &str) {
        let query = format!("SELECT match FROM finished WHERE number = ({query})");
        let Some(id) = self.find::<MatchId>(&query, [], |row| row.get(0)) else { return };
        for name in self.result(id).map(|(summary, _)| summary.players).unwrap_or_default() {
            let delete = "DELETE FROM results_by_name WHERE name = ? AND match = ?";
            self.execute(delete, params![name.folded().as_str(), id]);
        }
        self.execute("DELETE FROM results WHERE match = ?", [id]);
        // One statement for all would build a temporary table, which costs as much as all the rest.
        let last_seated = "SELECT token FROM seats WHERE match = ? AND token NOT IN entrants";
        let tokens: Vec<Value> =
            self.write(|db| db.prepare_cached(last_seated)?.query_map([id], |row| row.get(0))?.collect());
        for token in tokens {
            self.execute("DELETE FROM identities WHERE token = ?", [token]);
        }
        self.execute("DELETE FROM finished WHERE match = ?", [id]);
    }
}
