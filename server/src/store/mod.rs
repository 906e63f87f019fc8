//! Matches and players, in SQLite.
//!
//! Writes gather in one transaction until [`Store::commit`]. The first failure is kept for `commit` to report, and
//! later calls do nothing. Nobody is told anything before a commit, so callers need not check each call.

mod file;
mod journal;
mod matches;
mod players;

use std::fs::File;
use std::path::PathBuf;

use batalha_rules::battle::Roster;
use rusqlite::types::Type;
use rusqlite::{Connection, Row};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::ServerError;
use journal::Journal;
pub use journal::{Step, StepId};
pub use matches::{Finished, Setup, Unfinished};

pub struct Store {
    db: Connection,
    /// The database file, or `None` in memory.
    path: Option<PathBuf>,
    keep_matches: u32,
    journal: Journal,
    failure: Option<rusqlite::Error>,
    /// The roster that was stored last, and its row.
    last_roster: Option<(Roster, i64)>,
    /// Keeps other servers out of the folder, which SQLite itself would not. It goes after `db` has closed.
    _lock: Option<File>,
}

impl Store {
    /// Makes every write since the last commit survive a power cut.
    pub fn commit(&mut self) -> Result<(), ServerError> {
        if let Some(steps) = self.journal.take_write() {
            self.write(steps);
        }
        self.read(|db| {
            if db.is_autocommit() { Ok(()) } else { db.prepare_cached("COMMIT")?.execute([]).map(drop) }
        });
        self.failure.as_ref().map_or(Ok(()), |error| Err(ServerError::Storage(error.to_string())))
    }

    fn read<T: Default>(&mut self, query: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> T {
        if self.failure.is_some() {
            return T::default();
        }
        query(&self.db).unwrap_or_else(|error| {
            self.failure = Some(error);
            T::default()
        })
    }

    fn write<T: Default>(&mut self, change: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> T {
        self.read(|db| {
            if db.is_autocommit() {
                db.prepare_cached("BEGIN IMMEDIATE")?.execute([])?;
            }
            change(db)
        })
    }
}

fn to_json(value: &impl Serialize) -> rusqlite::Result<String> {
    serde_json::to_string(value).map_err(|error| rusqlite::Error::ToSqlConversionFailure(error.into()))
}

/// A column that holds JSON. NULL reads as JSON's `null`.
fn from_json<T: DeserializeOwned>(row: &Row<'_>, column: usize) -> rusqlite::Result<T> {
    serde_json::from_str(row.get_ref(column)?.as_str_or_null()?.unwrap_or("null"))
        .map_err(|error| rusqlite::Error::FromSqlConversionFailure(column, Type::Text, error.into()))
}
