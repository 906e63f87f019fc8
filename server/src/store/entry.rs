//! Who may come in: the visits that a locked server goes by, and the codes of `reseat`.

use batalha_protocol::Folded;
use rusqlite::{OptionalExtension, params};

use super::database::Store;
use crate::secret::Digest;

const HOUR: i64 = 60 * 60;
/// The most old visits that are forgotten at once, so that no step holds the hub up.
const VISITS_FORGOTTEN: u32 = 4;

impl Store {
    /// Notes that `name` is here at `date`.
    pub fn note_visit(&mut self, name: &Folded, date: i64) {
        self.write(|db| {
            db.prepare_cached("REPLACE INTO visits VALUES (?, ?)")?.execute(params![name.as_str(), date])?;
            // While it is locked, they are the list of who may come in.
            db.prepare_cached(
                "DELETE FROM visits WHERE name IN (SELECT name FROM visits WHERE at < ? ORDER BY at LIMIT ?)
                 AND NOT (SELECT locked FROM settings)",
            )?
            .execute(params![date - HOUR, VISITS_FORGOTTEN])
        });
    }

    /// Leaves only the visits of the hour before `date`.
    pub fn forget_old_visits(&mut self, date: i64) {
        self.write(|db| db.execute("DELETE FROM visits WHERE at < ?", [date - HOUR]));
    }

    pub fn has_visited(&mut self, name: &Folded) -> bool {
        self.read(|db| db.prepare_cached("SELECT 1 FROM visits WHERE name = ?")?.exists([name.as_str()]))
    }

    /// Gives `name` this code, in place of any other.
    pub fn set_code(&mut self, name: &Folded, code: &Digest, expires_at: i64, tries: u32) {
        self.write(|db| {
            db.execute(
                "REPLACE INTO codes VALUES (?, ?, ?, ?)",
                params![name.as_str(), code.0, expires_at, tries],
            )
        });
    }

    /// Whether `code` is good for `name` at `date`. A wrong one uses up a try.
    pub fn try_code(&mut self, name: &Folded, code: &Digest, date: i64) -> bool {
        let query = "SELECT code = ? FROM codes WHERE name = ? AND expires_at > ? AND tries_left > 0";
        let is_good = self.read(|db| {
            db.query_row(query, params![code.0, name.as_str(), date], |row| row.get(0)).optional()
        });
        if is_good == Some(false) {
            self.write(|db| {
                db.execute("UPDATE codes SET tries_left = tries_left - 1 WHERE name = ?", [name.as_str()])
            });
        }
        is_good == Some(true)
    }
}
