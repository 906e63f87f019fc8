//! What the client keeps between runs. These files hold secrets, so only their owner can read them.

pub mod entries;
pub mod invitations;
pub mod keys;
pub mod last_choices;
pub mod last_server;
pub mod output_file;
pub mod person;
pub mod pins;
pub mod seats;

use std::fs::{self, DirBuilder, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use batalha_protocol::{Name, to_line};
use caseless::Caseless;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use tempfile::NamedTempFile;
use unicode_normalization::UnicodeNormalization;

/// The format of every file written here. Format 1 knew servers only by address, and one key for a name.
const VERSION: u32 = 2;

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    content: T,
}

/// A file or folder under the user's data folder.
pub fn path(name: &str) -> io::Result<PathBuf> {
    let home = batalha_server::host::records::user_folder().ok_or(io::ErrorKind::NotFound)?;
    Ok(home.join(name))
}

/// Where the games of `solo` and `local` and their ranking are kept, apart from a hosted server's.
pub fn local_games() -> io::Result<PathBuf> {
    path("local")
}

/// The file in `folder` for one spelling of a name on the server with this label.
fn path_for(folder: &str, server: &str, name: &Name) -> io::Result<PathBuf> {
    // Not `Name::folded`, which may come to join more spellings: files would then be lost, or written over.
    let spelling: String = name.as_str().nfd().default_case_fold().nfc().collect();
    hashed_path(folder, &format!("{server} {spelling}"))
}

/// Every file in `folder` that can be read, always in the same order.
fn read_all<T: DeserializeOwned>(folder: &str) -> Vec<(PathBuf, T)> {
    let entries = path(folder).and_then(fs::read_dir).into_iter().flatten().flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "json"));
    paths.sort();
    paths.into_iter().filter_map(|path| read(&path).ok().map(|content| (path, content))).collect()
}

/// A hash, because `label` may hold anything.
fn hashed_path(folder: &str, label: &str) -> io::Result<PathBuf> {
    let digest = Sha256::digest(label);
    let stem: String = digest.iter().take(12).map(|byte| format!("{byte:02x}")).collect();
    Ok(path(folder)?.join(stem).with_extension("json"))
}

/// Claims the file at `path` until the lock is dropped. Fails with `WouldBlock` if another client has it.
fn lock(path: &Path) -> io::Result<File> {
    create_parent(path)?;
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let lock = options.create(true).truncate(false).write(true).open(path.with_extension("lock"))?;
    lock.try_lock()?;
    Ok(lock)
}

/// Fails with `InvalidData` for a file that is damaged or of a later format.
fn read<T: DeserializeOwned>(path: &Path) -> io::Result<T> {
    match serde_json::from_slice::<Versioned<T>>(&fs::read(path)?) {
        Ok(file) if (1..=VERSION).contains(&file.version) => Ok(file.content),
        _ => Err(io::Error::new(io::ErrorKind::InvalidData, path.display().to_string())),
    }
}

/// Gives `None` only if there is no file.
fn read_if_there<T: DeserializeOwned>(path: &Path) -> io::Result<Option<T>> {
    match read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        outcome => outcome.map(Some),
    }
}

/// Replaces the file in one step, so that a crash leaves the old one or the new.
fn write(path: &Path, content: &impl Serialize) -> io::Result<()> {
    let folder = create_parent(path)?;
    clear_leftovers(folder);
    // A temporary file is created readable by its owner only.
    let mut file = NamedTempFile::new_in(folder)?;
    file.write_all(to_line(&Versioned { version: VERSION, content }).as_bytes())?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}

/// Removes the temporary files of clients that were killed. No write takes an hour.
fn clear_leftovers(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let age = entry.metadata().and_then(|file| file.modified()).ok().and_then(|time| time.elapsed().ok());
        if entry.file_name().to_string_lossy().starts_with(".tmp") && age > Some(Duration::from_hours(1)) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

fn create_parent(path: &Path) -> io::Result<&Path> {
    let parent = path.parent().ok_or(io::ErrorKind::InvalidInput)?;
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(parent).map(|()| parent)
}
