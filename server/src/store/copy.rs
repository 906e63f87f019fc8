use std::error::Error;
use std::fs;
use std::path::Path;

use rusqlite::Connection;

use crate::secret;

/// Writes the whole database, with its log, to `target`. That file appears only once it is complete.
///
/// SQLite's backup would start over at every outside write, which `VACUUM INTO` does not.
pub fn copy_database(db: &Connection, target: &Path) -> Result<(), Box<dyn Error>> {
    // Absolute, so that SQLite never takes it for a `file:` address.
    let partial = std::path::absolute(target)?.with_added_extension("partial");
    // SQLite takes an empty file, and would not say why it cannot make one.
    fs::write(&partial, "")?;
    secret::keep_private(&partial);
    // As bytes, because a path need not be UTF-8.
    if let Err(error) = db.execute("VACUUM INTO CAST(? AS TEXT)", [partial.as_os_str().as_encoded_bytes()]) {
        let _ = fs::remove_file(&partial);
        return Err(error.into());
    }
    Ok(fs::rename(partial, target)?)
}
