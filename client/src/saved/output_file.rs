//! A file that the user has asked for. It replaces only an earlier one of its own kind, and only once it is whole.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tempfile::NamedTempFile;

use crate::failure::Failure;
use crate::text::{FileText, Lang};

/// No file of ours is larger.
const MOST_BYTES: u64 = 256 << 20;

type Test = dyn Fn(&[u8]) -> bool + Send + Sync;

#[derive(Clone)]
pub struct OutputFile {
    pub path: PathBuf,
    /// Says whether an earlier file with these bytes may be replaced.
    is_own_kind: Arc<Test>,
    is_private: bool,
    force: bool,
    lang: Lang,
}

impl OutputFile {
    /// Fails if the file could not be written now, so call it before any long work.
    pub fn new(
        path: &Path,
        is_own_kind: impl Fn(&str) -> bool + Send + Sync + 'static,
        force: bool,
        lang: Lang,
    ) -> Result<OutputFile, Failure> {
        OutputFile::of_bytes(path, move |bytes| is_own_kind(&String::from_utf8_lossy(bytes)), force, lang)
    }

    /// The same, for a file that may not be text.
    pub fn of_bytes(
        path: &Path,
        is_own_kind: impl Fn(&[u8]) -> bool + Send + Sync + 'static,
        force: bool,
        lang: Lang,
    ) -> Result<OutputFile, Failure> {
        let file = OutputFile {
            path: path.to_owned(),
            is_own_kind: Arc::new(is_own_kind),
            is_private: false,
            force,
            lang,
        };
        if !is_stream(path) {
            temporary_beside(&file.target()?, false).map_err(|error| file.failure(error))?;
        }
        Ok(file)
    }

    /// Lets only its owner read it. One that is replaced keeps the permissions that it had.
    pub fn private(self) -> OutputFile {
        OutputFile { is_private: true, ..self }
    }

    pub fn write(&self, content: impl AsRef<[u8]>) -> Result<(), Failure> {
        let bytes = content.as_ref();
        let written = if is_stream(&self.path) {
            File::options().append(true).open(&self.path).and_then(|mut file| file.write_all(bytes))
        } else {
            // Somebody may have changed the file since `new` looked at it.
            replace(&self.target()?, bytes, self.is_private)
        };
        written.map_err(|error| self.failure(error))
    }

    /// The file behind any links, if it may be written.
    fn target(&self) -> Result<PathBuf, Failure> {
        let target = follow_links(&self.path).map_err(|error| self.failure(error))?;
        let shown = self.path.to_string_lossy();
        let refusal = if target.is_dir() || shown.ends_with(std::path::is_separator) {
            return Err(self.failure(ErrorKind::IsADirectory.into()));
        } else if is_part_of_a_database(&target) {
            FileText::Database(&shown)
        } else if !target.exists() {
            return Ok(target);
        } else if !target.is_file() || is_locked(&target).map_err(|error| self.failure(error))? {
            FileText::InUse(&shown)
        } else if self.force || read(&target).is_some_and(|old| old.is_empty() || (self.is_own_kind)(&old)) {
            return Ok(target);
        } else {
            FileText::OfAnotherKind(&shown)
        };
        Err(Failure::Explained(self.lang.text(refusal)))
    }

    fn failure(&self, error: io::Error) -> Failure {
        Failure::File(self.path.clone(), error)
    }
}

/// Whether `path` is a file whose text passes the `test`.
pub fn holds(path: &Path, test: impl Fn(&str) -> bool) -> bool {
    read(path).is_some_and(|bytes| test(&String::from_utf8_lossy(&bytes)))
}

fn read(path: &Path) -> Option<Vec<u8>> {
    path.metadata().ok().filter(|file| file.is_file() && file.len() <= MOST_BYTES)?;
    fs::read(path).ok()
}

/// A pipe or a terminal has nothing to lose, and standard output is only added to, wherever it leads.
#[cfg(unix)]
pub fn is_stream(path: &Path) -> bool {
    use std::os::unix::fs::FileTypeExt;
    ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd"].iter().any(|start| path.starts_with(start))
        || path.metadata().is_ok_and(|file| file.file_type().is_fifo() || file.file_type().is_char_device())
}

#[cfg(not(unix))]
pub fn is_stream(path: &Path) -> bool {
    ["con", "nul"].iter().any(|device| path.as_os_str().eq_ignore_ascii_case(device))
}

/// Unlike `fs::canonicalize`, it also leads to a file that does not exist yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    // This fails for links that go in a circle.
    path.try_exists()?;
    let mut path = std::path::absolute(path)?;
    while let Ok(link) = path.read_link() {
        path.pop();
        path.push(link);
    }
    Ok(path)
}

/// SQLite keeps part of a database in files beside it, which may be empty or missing for the moment.
fn is_part_of_a_database(path: &Path) -> bool {
    const START: &[u8] = b"SQLite format 3\0";
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let stems = ["-wal", "-shm", "-journal"].into_iter().filter_map(|ending| name.strip_suffix(ending));
    stems.map(|stem| path.with_file_name(stem)).chain([path.to_owned()]).any(|file| {
        let mut start = [0; START.len()];
        file.is_file()
            && File::open(file).and_then(|mut file| file.read_exact(&mut start)).is_ok()
            && start == START
    })
}

/// As a running server's lock file is. Fails for a read-only file, which a rename would replace all the same.
fn is_locked(path: &Path) -> io::Result<bool> {
    Ok(matches!(File::options().write(true).open(path)?.try_lock(), Err(TryLockError::WouldBlock)))
}

/// `File::create_new` gives it a new file's usual permissions, where tempfile's own are private.
fn temporary_beside(target: &Path, is_private: bool) -> io::Result<NamedTempFile> {
    let folder = target.parent().unwrap_or(target);
    if is_private {
        NamedTempFile::new_in(folder)
    } else {
        tempfile::Builder::new().make_in(folder, |path| File::create_new(path))
    }
}

fn replace(target: &Path, bytes: &[u8], is_private: bool) -> io::Result<()> {
    let temporary = temporary_beside(target, is_private)?;
    let mut file = temporary.as_file();
    if let Ok(old) = target.metadata() {
        // Some disks have no permissions.
        let _ = file.set_permissions(old.permissions());
    }
    file.write_all(bytes)?;
    file.sync_all()?;
    temporary.persist(target)?;
    Ok(())
}
