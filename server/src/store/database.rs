//! The open database.
//!
//! Writes gather in one transaction until [`Store::commit`]. The first failure is kept for `commit` to report, and
//! later calls do nothing. Nobody is told anything before a commit, so callers need not check each call.

use std::fmt::Display;
use std::path::PathBuf;

use batalha_rules::battle::Roster;
use rusqlite::types::Type;
use rusqlite::{Connection, Row};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::folder::DataFolder;
use super::journal::Journal;
use crate::error::ServerError;

pub struct Store {
    pub(super) db: Connection,
    /// The database file, or `None` in memory.
    pub(super) path: Option<PathBuf>,
    pub(super) keep_matches: u32,
    pub(super) journal: Journal,
    /// The roster that was stored last, and its row.
    pub(super) last_roster: Option<(Roster, i64)>,
    failure: Option<rusqlite::Error>,
    /// It comes last, so that its lock goes after `db` has closed.
    _folder: Option<DataFolder>,
}

impl Store {
    pub(super) fn new(
        db: Connection,
        path: Option<PathBuf>,
        keep_matches: u32,
        folder: Option<DataFolder>,
    ) -> Store {
        let journal = Journal::default();
        Store { db, path, keep_matches, journal, last_roster: None, failure: None, _folder: folder }
    }

    /// Makes every write since the last commit survive a power cut.
    pub fn commit(&mut self) -> Result<(), ServerError> {
        if let Some(row) = self.journal.take_row() {
            self.write(|db| row.insert(db));
        }
        if !self.db.is_autocommit() {
            self.read(|db| db.prepare_cached("COMMIT")?.execute([]));
        }
        match &self.failure {
            Some(error) => Err(ServerError::Storage(error.to_string())),
            None => Ok(()),
        }
    }

    pub fn damaged(&self, detail: impl Display) -> ServerError {
        ServerError::Unusable { path: self.path.clone().unwrap_or_default(), cause: damage(detail) }
    }

    pub(super) fn read<T: Default>(&mut self, query: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> T {
        if self.failure.is_some() {
            return T::default();
        }
        query(&self.db).unwrap_or_else(|error| {
            self.failure = Some(error);
            T::default()
        })
    }

    pub(super) fn write<T: Default>(&mut self, change: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> T {
        self.read(|db| {
            if db.is_autocommit() {
                db.prepare_cached("BEGIN IMMEDIATE")?.execute([])?;
            }
            change(db)
        })
    }
}

pub fn damage(detail: impl Display) -> String {
    format!("it is damaged ({detail}), and needs restoring from a backup")
}

pub fn to_json(value: &impl Serialize) -> rusqlite::Result<String> {
    serde_json::to_string(value).map_err(|error| rusqlite::Error::ToSqlConversionFailure(error.into()))
}

/// Reads a column that holds JSON.
pub fn from_json<T: DeserializeOwned>(row: &Row<'_>, column: usize) -> rusqlite::Result<T> {
    serde_json::from_str(row.get_ref(column)?.as_str()?)
        .map_err(|error| rusqlite::Error::FromSqlConversionFailure(column, Type::Text, error.into()))
}
