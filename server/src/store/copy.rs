use std::error::Error;
use std::io::{self, ErrorKind};
use std::path::Path;

use rusqlite::Connection;

/// Writes the whole database, with its log, to the new file `target`. That appears only once it is complete.
///
/// SQLite's backup would start over at every outside write, which `VACUUM INTO` does not.
pub fn copy_database(db: &Connection, target: &Path) -> Result<(), Box<dyn Error>> {
    // Absolute, so that SQLite never takes it for a `file:` address.
    let target = std::path::absolute(target)?;
    // It has a name that no file has yet, only its owner can read it, and it is removed if the copy fails.
    let partial = tempfile::Builder::new()
        .prefix("batalha-")
        .suffix(".partial")
        .tempfile_in(target.parent().unwrap_or(&target))?
        .into_temp_path();
    // As bytes, because a path need not be UTF-8.
    db.execute("VACUUM INTO CAST(? AS TEXT)", [partial.as_os_str().as_encoded_bytes()])?;
    // `persist_noclobber` does not work on every memory stick.
    if target.symlink_metadata().is_ok() {
        return Err(io::Error::from(ErrorKind::AlreadyExists).into());
    }
    Ok(partial.persist(target).map_err(io::Error::from)?)
}
