//! Opening a database, without harming one that is damaged or not ours.

use std::error::Error;
use std::path::Path;

use rusqlite::config::DbConfig;
use rusqlite::{Connection, ErrorCode};

use super::database::{Store, damage};
use super::folder::{DATABASE, DataFolder};
use super::migrations::{self, APPLICATION, FORMAT};
use crate::error::ServerError;

/// A file up to this size is checked whole at the start. In a larger one, that would make the start slow.
const CHECKED_BYTES: u64 = 8 << 20;
/// More than the store has statements.
const STATEMENTS: usize = 32;

impl Store {
    /// The store of a server: in `folder`, or else in memory.
    pub fn open(folder: Option<DataFolder>, keep_matches: u32) -> Result<Store, ServerError> {
        let path = folder.as_ref().map(|folder| folder.path.join(DATABASE));
        let unusable = |cause| ServerError::Unusable { path: path.clone().unwrap_or_default(), cause };
        let (mut db, format) = connect(path.as_deref()).map_err(unusable)?;
        migrations::run(&mut db, path.as_deref(), format).map_err(explain).map_err(unusable)?;
        Ok(Store::new(db, path, keep_matches, folder))
    }

    /// The store in `folder`, if there is one, whether or not a server has it.
    ///
    /// With no lock it cannot migrate, so it serves only for keys and standings, which every format has alike.
    pub fn open_shared(folder: &Path) -> Result<Option<Store>, ServerError> {
        let path = folder.join(DATABASE);
        if !path.exists() {
            return Ok(None);
        }
        match connect(Some(&path)) {
            Ok((_, 0)) => Ok(None),
            Ok((db, _)) => Ok(Some(Store::new(db, Some(path), u32::MAX, None))),
            Err(cause) => Err(ServerError::Unusable { path, cause }),
        }
    }

    /// Lets SQLite fold its log into the file on closing. Until this is called, a refused start changes neither.
    pub fn allow_checkpoint_on_close(&self) -> Result<(), ServerError> {
        let set = self.db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false);
        set.map(drop).map_err(|error| self.damaged(error))
    }
}

/// Opens the database and checks it before anything writes to it. Returns it with its format.
fn connect(path: Option<&Path>) -> Result<(Connection, i64), String> {
    let db = path.map_or_else(Connection::open_in_memory, Connection::open).map_err(explain)?;
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true).map_err(explain)?;
    db.set_prepared_statement_cache_capacity(STATEMENTS);
    let format = read_format(&db)?;
    let size = path.and_then(|path| path.metadata().ok()).map_or(0, |file| file.len());
    if size <= CHECKED_BYTES {
        let verdict: String = db.query_row("PRAGMA quick_check(1)", [], |row| row.get(0)).map_err(explain)?;
        if verdict != "ok" {
            return Err(damage(verdict.replace('\n', " ")));
        }
    }
    // NORMAL would survive a kill, but not a power cut. Only macOS needs, or heeds, `fullfsync`.
    let settings = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON";
    db.execute_batch(settings).map_err(explain)?;
    Ok((db, format))
}

fn read_format(db: &Connection) -> Result<i64, String> {
    let number = |query| db.query_row(query, [], |row| row.get::<_, i64>(0)).map_err(explain);
    let is_empty = number("SELECT count(*) FROM sqlite_schema")? == 0;
    match (number("PRAGMA application_id")?, number("PRAGMA user_version")?) {
        (_, format) if format > FORMAT => {
            Err(format!("it has format {format}, from a later version of Batalha; this one reads {FORMAT}"))
        }
        (APPLICATION, format @ 1..) => Ok(format),
        (0, 0) if is_empty => Ok(0),
        _ => Err("it is not a Batalha database".to_owned()),
    }
}

fn explain(error: impl Into<Box<dyn Error>>) -> String {
    let error = error.into();
    match error.downcast_ref::<rusqlite::Error>() {
        // Its whole text would quote the statement, over many lines.
        Some(rusqlite::Error::SqlInputError { msg, .. }) => msg.clone(),
        Some(rusqlite::Error::SqliteFailure(failure, _))
            if matches!(failure.code, ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) =>
        {
            damage(&error)
        }
        _ => error.to_string(),
    }
}
