//! One versioned JSON file a lab.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

use crate::command::Lab;
use crate::name::quotable;
use crate::refusal::Refusal;

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Stored<T> {
    version: u32,
    records: T,
}

/// Needs no lock, because the file is only ever replaced whole.
pub fn read<L: Lab>(folder: &Path) -> Result<L, Refusal> {
    let path = path::<L>(folder);
    let bytes = match fs::read(&path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(L::default()),
        bytes => bytes.map_err(|error| Refusal::File(path.clone(), error))?,
    };
    // An editor on Windows may have added a BOM.
    let bytes = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(&bytes);
    match parse::<L>(bytes) {
        Ok(Stored { version: VERSION, records }) if records.is_sound() => Ok(records),
        outcome => Err(match parse::<IgnoredAny>(bytes) {
            Ok(Stored { version, .. }) if version > VERSION => Refusal::LaterFormat(path, version),
            _ => Refusal::Damaged(
                path,
                outcome.err().map(|error| format!(" ({})", quotable(&error.to_string()))).unwrap_or_default(),
            ),
        }),
    }
}

/// Reads, changes and writes the file while other writers wait. A refused change writes nothing.
pub fn update<L: Lab, T>(
    folder: &Path,
    change: impl FnOnce(&mut L) -> Result<T, Refusal>,
) -> Result<T, Refusal> {
    let path = path::<L>(folder);
    let failed = |error| Refusal::File(path.clone(), error);
    let _lock = lock(folder, &path).map_err(failed)?;
    let mut records = read(folder)?;
    let outcome = change(&mut records)?;
    replace(folder, &path, &Stored { version: VERSION, records }).map_err(failed)?;
    Ok(outcome)
}

fn path<L: Lab>(folder: &Path) -> PathBuf {
    folder.join(L::NAME).with_extension("json")
}

fn parse<T: DeserializeOwned>(bytes: &[u8]) -> serde_json::Result<Stored<T>> {
    serde_json::from_slice(bytes)
}

fn lock(folder: &Path, path: &Path) -> io::Result<File> {
    fs::create_dir_all(folder)?;
    let file = File::options().create(true).truncate(false).write(true).open(path.with_extension("lock"))?;
    file.lock().map(|()| file)
}

/// A crash at any point leaves either the old file or the new one.
fn replace(folder: &Path, path: &Path, stored: &impl Serialize) -> io::Result<()> {
    let mut file = NamedTempFile::new_in(folder)?;
    file.write_all(&serde_json::to_vec(stored)?)?;
    if let Ok(old) = path.metadata() {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.as_file().sync_all()?;
    file.persist(path)?;
    // The new name is safe only once the folder is synced. Not every system allows that, and the change is made.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}
