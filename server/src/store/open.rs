//! Opening a database, without harming one that is damaged or not ours.

use std::path::Path;
use std::time::Duration;

use batalha_words::{Sentence, ServerText};
use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags};

use super::cause::explain;
use super::database::{FinishedCounts, Store, is_busy};
use super::folder::{DATABASE, DataFolder, file_number};
use super::migrations::{self, APPLICATION, FORMAT, FORMAT_WITH_KEY};
use crate::error::ServerError;
use crate::secret;

/// A file up to this size is checked whole at the start. In a larger one, that would make the start slow.
const CHECKED_BYTES: u64 = 8 << 20;
/// More than the store has statements.
const STATEMENTS: usize = 192;
/// How long SQLite waits for another program before it says so.
const BUSY_TIME: Duration = Duration::from_secs(1);

pub enum Access {
    Read,
    Write,
}

impl Store {
    /// The store of a server: in `folder`, or else in memory.
    pub fn open(folder: Option<DataFolder>, keep_matches: u32) -> Result<Store, ServerError> {
        let path = folder.as_ref().map(|folder| folder.path.join(DATABASE));
        let (db, finished) = open_for_server(path.as_deref())
            .map_err(|cause| ServerError::unusable(path.clone().unwrap_or_default(), cause))?;
        let mut store = Store::new(db, path, keep_matches, folder);
        store.finished = finished;
        store.must_scrub = store.exists("SELECT 1 FROM settings WHERE must_scrub", []);
        Ok(store)
    }

    /// The store in `folder`, if there is one, whether or not a server has it.
    ///
    /// With no lock it must not create, migrate or checkpoint anything.
    pub fn open_shared(folder: &Path, access: Access) -> Result<Option<Store>, ServerError> {
        let path = folder.join(DATABASE);
        let unusable = |cause| ServerError::unusable(path.clone(), cause);
        if checked_size(&path).map_err(unusable)? == 0 {
            return Ok(None);
        }
        let flags = match access {
            Access::Read => OpenFlags::SQLITE_OPEN_READ_ONLY,
            Access::Write => OpenFlags::SQLITE_OPEN_READ_WRITE,
        };
        let (db, format) = connect(Some(&path), flags).map_err(unusable)?;
        db.execute_batch("PRAGMA wal_autocheckpoint = 0").map_err(explain).map_err(unusable)?;
        if format == 0 {
            return Ok(None);
        }
        let lacks_results =
            migrations::stand_in_for_records(&db, format).map_err(explain).map_err(unusable)?;
        let mut store = Store::new(db, Some(path), u32::MAX, None);
        store.lacks_results = lacks_results;
        Ok(Some(store))
    }

    /// Unlike a write, this does not wait for another program.
    pub fn why_unable_to_write(&self) -> Option<String> {
        // SQLite would go on writing to a file that nobody can find again.
        if self.path.as_deref().and_then(file_number) != self.file_number {
            return Some("the database's file has been moved, deleted or replaced".into());
        } else if !self.db.is_autocommit() {
            return None;
        }
        let tried = self
            .db
            .busy_timeout(Duration::ZERO)
            .and_then(|()| self.db.execute_batch("BEGIN IMMEDIATE; ROLLBACK"));
        tried.and(self.db.busy_timeout(BUSY_TIME)).err().map(|error| error.to_string())
    }

    /// Lets SQLite fold its log into the file on closing. Until this is called, a refused start changes neither.
    pub fn allow_checkpoint_on_close(&self) -> Result<(), ServerError> {
        let set = self.db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false);
        set.map(drop).map_err(|error| self.damaged(error))
    }
}

fn open_for_server(path: Option<&Path>) -> Result<(Connection, FinishedCounts), Sentence> {
    let files = path.iter().flat_map(|path| ["db", "db-wal", "db-shm"].map(|end| path.with_extension(end)));
    // Checked first, because SQLite would make a log as read-only as the file, and leave it behind.
    for file in files.clone() {
        if file.metadata().is_ok_and(|file| file.permissions().readonly()) {
            return Err(Sentence::of(ServerText::ReadOnly(&file.display())));
        }
    }
    let (mut db, format) = connect(path, OpenFlags::default())?;
    if let (0, Some(path)) = (format, path) {
        tracing::info!("starting a new database, {}", path.display());
    }
    if format < FORMAT_WITH_KEY {
        // SQLite gives each later log the permissions of the database.
        files.for_each(|file| secret::keep_private(&file));
    }
    // This bounds the log, at 32 MiB, when commits are large. Otherwise `checkpoint_if_due` comes first.
    db.execute_batch("PRAGMA journal_mode = WAL; PRAGMA wal_autocheckpoint = 8000").map_err(explain)?;
    // Most pages are written once and never read, and the system caches the file too.
    db.execute_batch("PRAGMA cache_size = -1024").map_err(explain)?;
    // SQLite opens what it may not write without a word, and the first match would be the one to find out.
    if let Err(error) = db.execute_batch("BEGIN IMMEDIATE; PRAGMA application_id = 0; ROLLBACK")
        && !is_busy(&error)
    {
        return Err(explain(error));
    }
    migrations::run(&mut db, path, format).map_err(explain)?;
    let count = |query| db.query_row(query, [], |row| row.get::<_, u32>(0)).map_err(explain);
    let (all, uncounted) =
        (count("SELECT count(*) FROM finished")?, count("SELECT count(*) FROM uncounted")?);
    Ok((db, FinishedCounts { counted: all.saturating_sub(uncounted), uncounted }))
}

/// Opens the database and checks it, writing nothing. Returns it with its format.
fn connect(path: Option<&Path>, flags: OpenFlags) -> Result<(Connection, i64), Sentence> {
    let size = path.map_or(Ok(0), checked_size)?;
    let db = path.map_or_else(Connection::open_in_memory, |path| Connection::open_with_flags(path, flags));
    let db = db.map_err(explain)?;
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true).map_err(explain)?;
    db.set_prepared_statement_cache_capacity(STATEMENTS);
    db.busy_timeout(BUSY_TIME).map_err(explain)?;
    let format = read_format(&db)?;
    if size <= CHECKED_BYTES {
        let verdict: String = db.query_row("PRAGMA quick_check(1)", [], |row| row.get(0)).map_err(explain)?;
        if verdict != "ok" {
            return Err(Sentence::of(ServerText::Damaged(&verdict.replace('\n', " "))));
        }
    }
    // NORMAL would survive a kill, but not a power cut. Only macOS needs, or heeds, `fullfsync`.
    db.execute_batch("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON")
        .map_err(explain)?;
    Ok((db, format))
}

/// The size of the database, or 0 if there is none. SQLite would discard a log that it found beside no database.
fn checked_size(path: &Path) -> Result<u64, Sentence> {
    let size_of = |path: &Path| path.metadata().map_or(0, |file| file.len());
    let log = path.with_extension("db-wal");
    if size_of(path) == 0 && size_of(&log) > 0 {
        return Err(Sentence::of(ServerText::OnlyItsLog(&log.display())));
    }
    Ok(size_of(path))
}

fn read_format(db: &Connection) -> Result<i64, Sentence> {
    let number = |query| db.query_row(query, [], |row| row.get::<_, i64>(0)).map_err(explain);
    let is_empty = number("SELECT count(*) FROM sqlite_schema")? == 0;
    match (number("PRAGMA application_id")?, number("PRAGMA user_version")?) {
        (_, format) if format > FORMAT => Err(Sentence::of(ServerText::LaterFormat(format, FORMAT))),
        (APPLICATION, format @ 1..) => Ok(format),
        (0, 0) if is_empty => Ok(0),
        _ => Err(Sentence::of(ServerText::NotOurs)),
    }
}
