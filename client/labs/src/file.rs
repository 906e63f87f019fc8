//! One versioned JSON file a lab.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use batalha_words::LabText as Text;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};

use crate::refusal::{Refusal, Result};

const VERSION: u32 = 1;

/// What a lab keeps in its file. The default stands for a file that does not exist yet.
pub trait Storable: Default + Serialize + DeserializeOwned + 'static {
    /// The lab's name, and its file's.
    const NAME: &str;

    /// A file may have been changed outside the program, so what it holds is checked before it is used.
    fn keeps_rules(&self) -> bool;
}

#[derive(Serialize, Deserialize)]
struct Stored<T> {
    version: u32,
    records: T,
}

/// Needs no lock, because the file is only ever replaced whole.
pub fn read<S: Storable>(folder: &Path) -> Result<S> {
    let path = path(folder, S::NAME);
    let bytes = match fs::read(&path) {
        Ok(bytes) => bytes,
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(S::default()),
        Err(error) => return Err(cannot_use(&path, &error)),
    };
    // An editor on Windows may have added a byte order mark.
    let bytes = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(&bytes);
    let place = match parse::<S>(bytes) {
        Ok(stored) if stored.version == VERSION && stored.records.keeps_rules() => return Ok(stored.records),
        Ok(_) => Text::Blank,
        Err(error) => Text::AtLine(error.line()),
    };
    let path = path.display().to_string();
    // A later format may hold anything, so only its version is read.
    match parse::<IgnoredAny>(bytes) {
        Ok(stored) if stored.version > VERSION => Err(Text::LaterFormat(&path, stored.version).into()),
        _ => Err(Refusal::by(|lang| lang.text(Text::Damaged(&path, &lang.text(place))))),
    }
}

/// Reads, changes and writes the file while other writers wait. A refused change writes nothing.
pub fn update<S: Storable, T>(folder: &Path, change: impl FnOnce(&mut S) -> Result<T>) -> Result<T> {
    let path = path(folder, S::NAME);
    let failed = |error| cannot_use(&path, &error);
    let _lock = lock(folder, &path).map_err(failed)?;
    let mut records = read(folder)?;
    let outcome = change(&mut records)?;
    if let Err(error) = replace(folder, &path, &Stored { version: VERSION, records }) {
        let _ = fs::remove_file(temporary(&path));
        return Err(failed(error));
    }
    Ok(outcome)
}

/// Removes the lab's temporary file, unless a writer is at work on it.
pub fn clear_leftover(folder: &Path, name: &str) {
    let path = path(folder, name);
    if let Ok(lock) = File::open(path.with_extension("lock"))
        && lock.try_lock().is_ok()
    {
        let _ = fs::remove_file(temporary(&path));
    }
}

fn cannot_use(path: &Path, error: &io::Error) -> Refusal {
    Refusal::by(|lang| lang.text(Text::CannotUse(&path.display().to_string(), &lang.text(error))))
}

fn temporary(path: &Path) -> PathBuf {
    path.with_extension("json.tmp")
}

fn path(folder: &Path, name: &str) -> PathBuf {
    folder.join(name).with_extension("json")
}

fn parse<T: DeserializeOwned>(bytes: &[u8]) -> serde_json::Result<Stored<T>> {
    serde_json::from_slice(bytes)
}

fn lock(folder: &Path, path: &Path) -> io::Result<File> {
    fs::create_dir_all(folder)?;
    let file = File::options().create(true).truncate(false).write(true).open(path.with_extension("lock"))?;
    file.lock()?;
    Ok(file)
}

/// A crash at any point leaves either the old file or the new one.
fn replace(folder: &Path, path: &Path, stored: &impl Serialize) -> io::Result<()> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let mut file = options.write(true).create(true).truncate(true).open(temporary(path))?;
    file.write_all(&serde_json::to_vec(stored)?)?;
    if let Ok(old) = path.metadata() {
        file.set_permissions(old.permissions())?;
    }
    file.sync_all()?;
    fs::rename(temporary(path), path)?;
    // Syncing the folder makes the rename survive a power cut. Not every system allows it, and the file is
    // already replaced, so a failure here is no refusal.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}
