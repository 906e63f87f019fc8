//! The open database.
//!
//! Writes gather in one transaction until [`Store::commit`]. The first that fails is kept for `commit` to report, and
//! later ones do nothing. Nobody is told anything before a commit, so callers need not check each write.
//!
//! A read that fails is logged and finds nothing, so one bad record costs only itself.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use batalha_protocol::{GameKind, MatchId};
use batalha_rules::battle::Roster;
use batalha_standings::{Ladder, Tiers};
use batalha_words::{Sentence, ServerText};
use rusqlite::types::Type;
use rusqlite::{Connection, ErrorCode, OptionalExtension, Params, Row};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio_util::sync::CancellationToken;

use super::cause::explain;
use super::copy::copy_database;
use super::folder::{DataFolder, file_number};
use super::matches::journal::Journal;
use crate::error::ServerError;

/// Folding the log into the file holds everyone up, so it is done often and briefly. It takes three syncs, so it goes by
/// commits rather than pages: a slow disk makes few large ones.
const COMMITS_TO_A_CHECKPOINT: u32 = 32;

type ReadRow<T> = fn(&Row<'_>) -> rusqlite::Result<T>;

pub struct Store {
    pub(super) db: Connection,
    /// The database file, or `None` in memory.
    pub(super) path: Option<PathBuf>,
    /// Which file that was, when it was opened.
    pub(super) file_number: Option<u64>,
    pub(super) keep_matches: u32,
    pub(super) journal: Journal,
    /// The roster that was stored last, and its row.
    pub(super) last_roster: Option<(Roster, i64)>,
    pub(super) finished: FinishedCounts,
    pub(super) ladder: Option<Ladder>,
    pub(super) tiers: HashMap<GameKind, Tiers>,
    /// Whether a reader has it in an older format, and has yet to make its history.
    pub(super) lacks_results: bool,
    /// The unfinished matches that could not be carried on.
    pub set_aside: BTreeSet<MatchId>,
    pub(super) date_noted: Option<i64>,
    pub(super) date_of_trial: i64,
    /// Whether somebody has been forgotten, and the next commit must clear the files of their name.
    pub(super) must_scrub: bool,
    /// How many commits have waited for the disk.
    pub commits: u64,
    pub commit_time: Duration,
    commits_in_log: u32,
    failure: Option<rusqlite::Error>,
    /// Why the latest read that failed did. A server goes on without it, and an export must not.
    failed_read: Option<String>,
    stop: CancellationToken,
    /// It comes last, so that its lock goes after `db` has closed.
    _folder: Option<DataFolder>,
}

/// How many finished matches are stored, by whether they count for anyone.
#[derive(Default)]
pub struct FinishedCounts {
    pub counted: u32,
    pub uncounted: u32,
}

impl Store {
    pub(super) fn new(
        db: Connection,
        path: Option<PathBuf>,
        keep_matches: u32,
        folder: Option<DataFolder>,
    ) -> Store {
        Store {
            db,
            file_number: path.as_deref().and_then(file_number),
            path,
            keep_matches,
            journal: Journal::default(),
            last_roster: None,
            finished: FinishedCounts::default(),
            ladder: None,
            tiers: HashMap::new(),
            lacks_results: false,
            set_aside: BTreeSet::new(),
            date_noted: None,
            date_of_trial: 0,
            must_scrub: false,
            commits: 0,
            commit_time: Duration::ZERO,
            commits_in_log: 0,
            failure: None,
            failed_read: None,
            stop: CancellationToken::new(),
            _folder: folder,
        }
    }

    /// Makes a write give up waiting for another program once `stop` is cancelled.
    pub fn stop_waiting_on(&mut self, stop: CancellationToken) {
        self.stop = stop;
    }

    /// Whether the next commit will wait for the disk.
    pub fn needs_sync(&self) -> bool {
        self.path.is_some() && (!self.db.is_autocommit() || self.journal.has_pending())
    }

    /// Makes every write since the last commit survive a power cut.
    pub fn commit(&mut self) -> Result<(), ServerError> {
        self.write_steps();
        // In memory there is nothing to survive, so one transaction lasts for ever.
        if self.needs_sync() {
            let start = Instant::now();
            self.execute("COMMIT", []);
            self.commit_time += start.elapsed();
            self.commits += 1;
            self.commits_in_log += 1;
        }
        if std::mem::take(&mut self.must_scrub)
            && self.failure.is_none()
            && let Err(error) = self.scrub()
        {
            tracing::warn!(%error, "a forgotten name may be in the data folder until the next start");
        }
        let Some(error) = &self.failure else { return Ok(()) };
        Err(ServerError::Storage(match error.sqlite_error_code() {
            Some(ErrorCode::SystemIoFailure | ErrorCode::DiskFull) => ServerText::DiskFailed.into(),
            _ => ServerText::DatabaseSaid(&error.to_string()).into(),
        }))
    }

    pub(super) fn write_steps(&mut self) {
        if let Some(row) = self.journal.take_row() {
            self.execute("INSERT INTO steps (id, lines) VALUES (?, CAST(? AS TEXT))", row);
        }
    }

    pub fn checkpoint_if_due(&mut self) {
        if self.commits_in_log >= COMMITS_TO_A_CHECKPOINT && self.db.is_autocommit() {
            self.commits_in_log = 0;
            // What it cannot fold in now stays safe in the log.
            let _ = self.db.execute_batch("PRAGMA wal_checkpoint");
        }
    }

    pub fn copy_to(&self, file: &Path) -> Result<(), Sentence> {
        copy_database(&self.db, file).map_err(explain)
    }

    /// Fails if any read has.
    pub fn check_reads(&self) -> Result<(), ServerError> {
        self.failed_read.as_ref().map_or(Ok(()), |error| Err(self.damaged(error)))
    }

    pub fn damaged(&self, error: impl ToString) -> ServerError {
        let cause = Sentence::of(ServerText::Damaged(&error.to_string()));
        ServerError::unusable(self.path.clone().unwrap_or_default(), cause)
    }

    /// Runs one statement that writes, and gives how many rows it changed.
    pub(super) fn execute(&mut self, sql: &str, values: impl Params) -> usize {
        self.write(|db| db.prepare_cached(sql)?.execute(values))
    }

    pub(super) fn exists(&mut self, sql: &str, values: impl Params) -> bool {
        self.read(|db| db.prepare_cached(sql)?.exists(values))
    }

    /// The first row, if there is one.
    pub(super) fn find<T>(&mut self, sql: &str, values: impl Params, read: ReadRow<T>) -> Option<T> {
        self.read(|db| db.prepare_cached(sql)?.query_row(values, read).optional())
    }

    /// Every row, but for any that makes no sense.
    pub(super) fn find_all<T>(&mut self, sql: &str, values: impl Params, read: ReadRow<T>) -> Vec<T> {
        self.read(|db| Ok(db.prepare_cached(sql)?.query_map(values, read)?.flatten().collect()))
    }

    pub(super) fn read<T: Default>(&mut self, query: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> T {
        let was_writing = !self.db.is_autocommit();
        query(&self.db).unwrap_or_else(|error| {
            tracing::warn!(%error, "cannot read a record of the database");
            self.failed_read = Some(error.to_string());
            if was_writing && self.db.is_autocommit() {
                // SQLite has rolled back writes that the hub takes as made.
                self.failure.get_or_insert(error);
            }
            T::default()
        })
    }

    pub(super) fn write<T: Default>(&mut self, change: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> T {
        if self.failure.is_some() {
            return T::default();
        }
        self.begin().and_then(|()| change(&self.db)).unwrap_or_else(|error| {
            self.failure = Some(error);
            T::default()
        })
    }

    /// Opens the transaction, unless it is open. If another program is writing, it waits for as long as that takes.
    fn begin(&self) -> rusqlite::Result<()> {
        let mut waiting_since = None;
        while self.db.is_autocommit() {
            match self.db.prepare_cached("BEGIN IMMEDIATE")?.execute([]) {
                Err(error) if is_busy(&error) && !self.stop.is_cancelled() => {
                    if waiting_since.is_none() {
                        tracing::warn!(
                            "another program has locked the database; every match waits until it lets go"
                        );
                        waiting_since = Some(Instant::now());
                    }
                }
                outcome => drop(outcome?),
            }
        }
        if let Some(since) = waiting_since {
            tracing::info!("the database is free again, after {} s", since.elapsed().as_secs() + 1);
        }
        Ok(())
    }
}

/// Whether another program held the database for all the time that SQLite waits.
pub fn is_busy(error: &rusqlite::Error) -> bool {
    error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy)
}

pub fn to_json(value: &impl Serialize) -> rusqlite::Result<String> {
    serde_json::to_string(value).map_err(|error| rusqlite::Error::ToSqlConversionFailure(error.into()))
}

/// Reads a column that holds JSON.
pub fn from_json<T: DeserializeOwned>(row: &Row<'_>, column: usize) -> rusqlite::Result<T> {
    serde_json::from_str(row.get_ref(column)?.as_str()?)
        .map_err(|error| rusqlite::Error::FromSqlConversionFailure(column, Type::Text, error.into()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_log_is_folded_into_the_file_when_that_is_due_and_never_in_a_commit() {
        let folder = tempfile::TempDir::new().unwrap();
        let mut store = Store::open(Some(DataFolder::lock(folder.path()).unwrap()), 1).unwrap();
        let size = |store: &Store| store.path.as_ref().unwrap().metadata().unwrap().len();
        let at_first = size(&store);
        for _ in 0..COMMITS_TO_A_CHECKPOINT {
            store.checkpoint_if_due();
            store.write(|db| db.execute("UPDATE settings SET chat = NOT chat", []));
            store.commit().unwrap();
        }
        assert_eq!(size(&store), at_first);
        store.checkpoint_if_due();
        assert!(size(&store) > at_first);
    }
}
