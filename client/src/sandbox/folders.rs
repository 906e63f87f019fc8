//! The temporary folders that hold programs. All of one run's are inside one, which no bot may read.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf, is_separator};
use std::sync::{Mutex, PoisonError};

use tempfile::TempDir;
use walkdir::WalkDir;

const PREFIX: &str = "batalha-bots-";
const LOCK: &str = "lock";

/// This run's folder, and the lock that tells other runs that it is in use.
static OWN: Mutex<Option<(PathBuf, File)>> = Mutex::new(None);

/// An empty folder for a submission's files.
pub fn private_folder() -> io::Result<TempDir> {
    let mut own = OWN.lock().unwrap_or_else(PoisonError::into_inner);
    let (folder, _) = match &mut *own {
        Some(own) => own,
        none => none.insert(claim()?),
    };
    TempDir::with_prefix_in("", folder)
}

/// For the end of the run.
pub fn remove_private_folders() {
    if let Some((folder, lock)) = OWN.lock().unwrap_or_else(PoisonError::into_inner).take() {
        drop(lock);
        remove(&folder);
    }
}

/// Makes this run's folder, and removes any that a killed run left.
fn claim() -> io::Result<(PathBuf, File)> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    let folder = builder.prefix(PREFIX).tempdir()?.keep();
    let mut lock = File::create(folder.join(LOCK))?;
    lock.lock()?;
    // An empty lock has yet to be taken.
    lock.write_all(b"taken")?;
    for other in of_every_run().iter().filter(|other| have_one_owner(other, &folder)) {
        let is_free =
            |lock: File| lock.metadata().is_ok_and(|lock| lock.len() > 0) && lock.try_lock().is_ok();
        if File::open(other.join(LOCK)).is_ok_and(is_free) {
            remove(other);
        }
    }
    Ok((folder, lock))
}

pub fn of_every_run() -> Vec<PathBuf> {
    let entries = std::env::temp_dir().read_dir().into_iter().flatten().flatten();
    entries
        .filter(|entry| entry.file_name().to_string_lossy().starts_with(PREFIX))
        .map(|entry| entry.path())
        .collect()
}

#[cfg(unix)]
fn have_one_owner(one: &Path, other: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    let owner = |path: &Path| path.symlink_metadata().ok().map(|folder| folder.uid());
    owner(one) == owner(other)
}

/// Each user has a temporary folder of their own.
#[cfg(not(unix))]
fn have_one_owner(_: &Path, _: &Path) -> bool {
    true
}

/// A bot may have made folders that cannot be listed, or that go deeper than Rust's own removal can.
pub fn remove(folder: &Path) {
    if fs::remove_dir_all(folder).is_err() && cfg!(unix) {
        let script = r#"chmod -R u+rwx "$0"; rm -rf "$0""#;
        let _ = batalha_scripts::child::command("sh").args(["-c", script]).arg(folder).output();
    }
}

/// Copies what is in `from` into `to`, but for links.
pub fn copy(from: &Path, to: &Path) -> io::Result<()> {
    for entry in WalkDir::new(from).min_depth(1) {
        let entry = entry?;
        let target = to.join(entry.path().strip_prefix(from).map_err(io::Error::other)?);
        if entry.file_type().is_dir() {
            fs::create_dir(target)?;
        } else if entry.file_type().is_file() {
            fs::copy(entry.path(), &target)?;
            // A confined compiler cannot mark its program as executable.
            #[cfg(unix)]
            fs::set_permissions(target, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
        }
    }
    Ok(())
}

/// `text` with its files named as they are in the submission, since its author never saw the copy.
pub fn without_private_folders(text: String) -> String {
    if !text.contains(PREFIX) {
        return text;
    }
    let temporary = std::env::temp_dir();
    temporary.canonicalize().into_iter().chain([temporary]).fold(text, |text, temporary| {
        let start = temporary.join(PREFIX).to_string_lossy().into_owned();
        let mut pieces = text.split(&start);
        let first = pieces.next().unwrap_or_default();
        let rests = pieces.map(|mut rest| {
            // This run's folder, and then the bot's.
            for _ in 0..2 {
                rest = rest.trim_start_matches(char::is_alphanumeric).trim_start_matches(is_separator);
            }
            ["copy/", "copy\\", "./", ".\\"]
                .iter()
                .fold(rest, |rest, start| rest.strip_prefix(start).unwrap_or(rest))
        });
        [first].into_iter().chain(rests).collect()
    })
}
