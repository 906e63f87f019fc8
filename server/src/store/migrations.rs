//! Bringing a database up to today's format.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{fs, io};

use rusqlite::Connection;

use super::copy::copy_database;
use super::records::summary::summarise_all;
use super::records::versus::tally_kept_battles;
use super::refolding::refold_names;

/// The nth of these turns format n - 1 into format n, and a new database is format 0. Never edit a released one.
const MIGRATIONS: &[&str] = &[
    include_str!("migrations/1.sql"),
    include_str!("migrations/2.sql"),
    include_str!("migrations/3.sql"),
    include_str!("migrations/4.sql"),
    include_str!("migrations/5.sql"),
    include_str!("migrations/6.sql"),
    include_str!("migrations/7.sql"),
    include_str!("migrations/8.sql"),
    include_str!("migrations/9.sql"),
];
/// The format that brings the history, the ratings and the bans.
const FORMAT_WITH_RECORDS: i64 = 3;
/// From this format on, the database holds the server's private key.
pub const FORMAT_WITH_KEY: i64 = 5;
const FORMAT_WITH_TODAYS_NAMES: i64 = 6;
pub const FORMAT_WITH_CLASSES: i64 = 7;
const FORMAT_WITH_VERSUS: i64 = 8;
const COPY_PREFIX: &str = "batalha-format-";
/// Today's format, kept in SQLite's `user_version`.
pub const FORMAT: i64 = MIGRATIONS.len() as i64;
/// "BTLH", kept in SQLite's `application_id`.
pub const APPLICATION: i64 = 0x4254_4C48;

/// Migrates the database at `path` from `format`. The caller holds the folder's lock.
pub fn run(db: &mut Connection, path: Option<&Path>, format: i64) -> Result<(), Box<dyn Error>> {
    let mut copy = None;
    if let Some(path) = path
        && (1..FORMAT).contains(&format)
    {
        copy = Some(set_copy_aside(db, path, format)?);
    }
    if let Err(error) = migrate(db, format) {
        // The database is as it was, and a copy for each failed start would fill the disk.
        copy.iter().for_each(|copy| drop(fs::remove_file(copy)));
        return Err(error.into());
    }
    if let Some(copy) = copy {
        tracing::info!("the database is now format {FORMAT}; a copy from before is in {}", copy.display());
    }
    Ok(())
}

/// Gives a reader of an older database the tables that it lacks, as temporary ones. Says whether the history is one.
pub fn stand_in_for_records(db: &Connection, format: i64) -> rusqlite::Result<bool> {
    for (_, migration) in (1..)
        .zip(MIGRATIONS)
        .filter(|&(next, _)| next > format && (FORMAT_WITH_RECORDS..=FORMAT_WITH_KEY).contains(&next))
    {
        db.execute_batch(&migration.replace("CREATE TABLE", "CREATE TEMP TABLE"))?;
    }
    Ok(format < FORMAT_WITH_RECORDS)
}

/// In one transaction, so that a full disk leaves the format as it was.
fn migrate(db: &mut Connection, format: i64) -> rusqlite::Result<()> {
    if format == FORMAT {
        return Ok(());
    }
    let transaction = db.transaction()?;
    for (_, migration) in (1..).zip(MIGRATIONS).filter(|&(next, _)| next > format) {
        transaction.execute_batch(migration)?;
    }
    if format < FORMAT_WITH_TODAYS_NAMES {
        refold_names(&transaction)?;
    }
    if format < FORMAT_WITH_RECORDS {
        summarise_all(&transaction)?;
    }
    if format < FORMAT_WITH_VERSUS {
        tally_kept_battles(&transaction)?;
    }
    transaction.pragma_update(None, "application_id", APPLICATION)?;
    transaction.pragma_update(None, "user_version", FORMAT)?;
    transaction.commit()
}

/// Copies the database, with its log, to a name that no file has yet.
fn set_copy_aside(db: &Connection, path: &Path, format: i64) -> Result<PathBuf, Box<dyn Error>> {
    let mut copy = path.with_file_name(format!("{COPY_PREFIX}{format}.db"));
    let mut number = 1;
    while copy.exists() {
        number += 1;
        copy = path.with_file_name(format!("{COPY_PREFIX}{format}-{number}.db"));
    }
    copy_database(db, &copy)?;
    Ok(copy)
}

/// Deletes the copies that upgrades have left beside the database at `path`.
pub fn delete_copies(path: &Path) -> io::Result<()> {
    for entry in fs::read_dir(path.with_file_name("."))? {
        let entry = entry?;
        if entry.file_name().to_string_lossy().starts_with(COPY_PREFIX) {
            fs::remove_file(entry.path())?;
        }
    }
    Ok(())
}
