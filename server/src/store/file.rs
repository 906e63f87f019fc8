//! Opening a database, without harming one that is damaged or not ours.

use std::fmt::Display;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use rusqlite::config::DbConfig;
use rusqlite::{Connection, ErrorCode};

use super::Store;
use crate::ServerError;

const DATABASE: &str = "batalha.db";
const LOCK: &str = "batalha.lock";
/// The format's version, kept in SQLite's `user_version`.
const VERSION: i64 = 1;
/// "BTLH", kept in SQLite's `application_id`.
const APPLICATION: i64 = 0x4254_4C48;
/// A file up to this size is checked whole at the start. In a larger one, that would make the start slow.
const CHECKED_BYTES: u64 = 8 << 20;
/// More than the store has statements.
const STATEMENTS: usize = 32;

impl Store {
    /// The store of a server: in `folder`, which it takes for itself, or else in memory.
    pub fn open(folder: Option<&Path>, keep_matches: u32) -> Result<Store, ServerError> {
        let lock = folder.map(lock).transpose()?;
        Store::connect(folder.map(|folder| folder.join(DATABASE)), keep_matches, lock)
    }

    /// The store in `folder`, if there is one, whether or not a server has it.
    pub fn visit(folder: &Path) -> Result<Option<Store>, ServerError> {
        let path = folder.join(DATABASE);
        path.exists().then(|| Store::connect(Some(path), u32::MAX, None)).transpose()
    }

    /// Once all that a start needs has been read and made sense, lets SQLite fold its log into the file on closing.
    pub fn trust(&self) -> Result<(), ServerError> {
        let set = self.db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false);
        set.map(drop).map_err(|error| self.damaged(error))
    }

    pub fn damaged(&self, detail: impl Display) -> ServerError {
        ServerError::Unusable { path: self.path.clone().unwrap_or_default(), cause: damage(detail) }
    }

    fn connect(path: Option<PathBuf>, keep_matches: u32, lock: Option<File>) -> Result<Store, ServerError> {
        let unusable = |cause| ServerError::Unusable { path: path.clone().unwrap_or_default(), cause };
        let db = path.as_ref().map_or_else(Connection::open_in_memory, Connection::open);
        let db = db.map_err(explain).map_err(unusable)?;
        let size = path.as_ref().and_then(|path| path.metadata().ok()).map_or(0, |file| file.len());
        prepare(&db, size).map_err(unusable)?;
        Ok(Store {
            db,
            path,
            keep_matches,
            journal: Default::default(),
            failure: None,
            last_roster: None,
            _lock: lock,
        })
    }
}

fn lock(folder: &Path) -> Result<File, ServerError> {
    let unusable =
        |error: std::io::Error| ServerError::Unusable { path: folder.to_owned(), cause: error.to_string() };
    fs::create_dir_all(folder).map_err(unusable)?;
    let file =
        File::options().create(true).truncate(false).write(true).open(folder.join(LOCK)).map_err(unusable)?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(ServerError::DataInUse(folder.to_owned())),
        Err(TryLockError::Error(error)) => Err(unusable(error)),
    }
}

/// Checks the database before anything writes to it, and creates the tables if it is new.
fn prepare(db: &Connection, size: u64) -> Result<(), String> {
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true).map_err(explain)?;
    db.set_prepared_statement_cache_capacity(STATEMENTS);
    let number = |query| db.query_row(query, [], |row| row.get::<_, i64>(0)).map_err(explain);
    let is_new = number("SELECT count(*) FROM sqlite_schema")? == 0;
    match (number("PRAGMA application_id")?, number("PRAGMA user_version")?) {
        (_, version) if version > VERSION => {
            return Err(format!(
                "it has format {version}, from a later version of Batalha; this one reads {VERSION}"
            ));
        }
        (APPLICATION, VERSION) => {}
        (0, 0) if is_new => {}
        _ => return Err("it is not a Batalha database".to_owned()),
    }
    if size <= CHECKED_BYTES {
        let verdict: String = db.query_row("PRAGMA quick_check(1)", [], |row| row.get(0)).map_err(explain)?;
        if verdict != "ok" {
            return Err(damage(verdict.replace('\n', " ")));
        }
    }
    // NORMAL would survive a kill, but not a power cut. Only macOS needs, or heeds, `fullfsync`.
    db.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON")
        .map_err(explain)?;
    if is_new {
        let marks = format!("PRAGMA application_id = {APPLICATION}; PRAGMA user_version = {VERSION}");
        db.execute_batch(&format!("BEGIN; {} {marks}; COMMIT", include_str!("schema.sql")))
            .map_err(explain)?;
    }
    Ok(())
}

fn explain(error: rusqlite::Error) -> String {
    match error.sqlite_error_code() {
        Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => damage(error),
        _ => error.to_string(),
    }
}

fn damage(detail: impl Display) -> String {
    format!("it is damaged ({detail}), and needs restoring from a backup")
}
