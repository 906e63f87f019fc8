//! The results of finished matches.

use batalha_protocol::records::PastMatch;
use batalha_protocol::{Folded, MatchId};
use jiff::Timestamp;
use rusqlite::{Row, params};

use super::summary::{self, Summary};
use crate::store::database::{Store, from_json};

const HISTORY_ROWS: usize = 50;

impl Store {
    /// The newest matches with a number below `before`, of everyone or of `name`. None has a banned player.
    /// It also says whether there are older ones.
    pub fn history(&mut self, name: Option<&Folded>, before: Option<MatchId>) -> (Vec<PastMatch>, bool) {
        let query = match name {
            Some(_) => {
                "SELECT match, summary, ended_at, void FROM results_by_name CROSS JOIN results USING (match)
                 WHERE name = ?1 AND match < ?2 AND NOT banned ORDER BY match DESC LIMIT ?3"
            }
            None => {
                "SELECT match, summary, ended_at, void FROM results
                 WHERE match < ?2 AND NOT banned ORDER BY match DESC LIMIT ?3"
            }
        };
        let values =
            params![name.map(Folded::as_str), before.unwrap_or(MatchId::MAX), HISTORY_ROWS as u32 + 1];
        // A row that makes no sense is left out.
        let mut rows: Vec<_> =
            self.read(|db| Ok(db.prepare_cached(query)?.query_map(values, read_past_match)?.collect()));
        let has_more = rows.len() > HISTORY_ROWS;
        rows.truncate(HISTORY_ROWS);
        (rows.into_iter().flatten().collect(), has_more)
    }

    /// The `count` oldest matches with a number above `after`. None has a banned player.
    pub fn matches_after(&mut self, after: MatchId, count: usize) -> Vec<PastMatch> {
        self.read(|db| {
            let mut query = db.prepare_cached(
                "SELECT match, summary, ended_at, void FROM results WHERE match > ? AND NOT banned ORDER BY match",
            )?;
            // A row that makes no sense is left out.
            let rows = query.query_map([after], |row| Ok(read_past_match(row).ok()))?;
            rows.filter_map(Result::transpose).take(count).collect()
        })
    }

    /// Every finished match of `name` that is kept, newest first.
    pub fn matches_of(&mut self, name: &Folded) -> Vec<MatchId> {
        let query = "SELECT match FROM results_by_name WHERE name = ? ORDER BY match DESC";
        self.read(|db| db.prepare(query)?.query_map([name.as_str()], |row| row.get(0))?.collect())
    }

    /// A finished match's summary, and whether it is void.
    pub fn result(&mut self, id: MatchId) -> Option<(Summary, bool)> {
        let query = "SELECT summary, void FROM results WHERE match = ?";
        self.find(query, [id], |row| Ok((from_json(row, 0)?, row.get(1)?)))
    }

    /// Marks a finished match as void, and says whether it had counted for anyone.
    pub fn mark_void(&mut self, id: MatchId) -> bool {
        self.execute("UPDATE results SET void = 1 WHERE match = ?", [id]);
        let uncount = "INSERT OR IGNORE INTO uncounted SELECT number FROM finished WHERE match = ?";
        let had_counted = self.execute(uncount, [id]) > 0;
        if had_counted {
            self.finished.counted = self.finished.counted.saturating_sub(1);
            self.finished.uncounted += 1;
        }
        had_counted
    }

    /// Lets a reader have the history of a database that is too old to hold one.
    pub fn summarise_if_old(&mut self) {
        if std::mem::take(&mut self.lacks_results) {
            self.read(summary::summarise_all);
        }
    }
}

fn read_past_match(row: &Row<'_>) -> rusqlite::Result<PastMatch> {
    let Summary { game, players, winners, reason, turns, in_tournament, .. } = from_json(row, 1)?;
    let ended_at = rfc_3339(row.get(2)?);
    let is_void = row.get(3)?;
    Ok(PastMatch {
        id: row.get(0)?,
        game,
        players,
        winners,
        reason,
        turns,
        ended_at,
        void: is_void,
        voidable: !is_void && !in_tournament,
    })
}

pub fn rfc_3339(second: Option<i64>) -> Option<String> {
    Some(Timestamp::from_second(second?).ok()?.to_string())
}
