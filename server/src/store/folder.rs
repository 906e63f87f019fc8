use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use batalha_words::Sentence;

use crate::error::ServerError;

pub const DATABASE: &str = "batalha.db";
const LOCK: &str = "batalha.lock";

/// A data folder that no other server can have, until this is dropped. SQLite itself would let one in.
pub struct DataFolder {
    pub path: PathBuf,
    lock: File,
}

impl DataFolder {
    pub fn lock(folder: &Path) -> Result<DataFolder, ServerError> {
        let path = folder.to_owned();
        let unusable = |error: std::io::Error| ServerError::unusable(path.clone(), Sentence::of(&error));
        fs::create_dir_all(folder).map_err(unusable)?;
        let file = File::options()
            .create(true)
            .truncate(false)
            .write(true)
            .open(folder.join(LOCK))
            .map_err(unusable)?;
        match file.try_lock() {
            Ok(()) => Ok(DataFolder { path, lock: file }),
            Err(TryLockError::WouldBlock) => Err(ServerError::DataInUse(path)),
            Err(TryLockError::Error(error)) => Err(unusable(error)),
        }
    }
}

impl Drop for DataFolder {
    /// Closing the file is not enough: a child process that is just being started holds a copy of it.
    fn drop(&mut self) {
        let _ = self.lock.unlock();
    }
}

/// It changes when another file takes this one's place, which Windows does not allow while it is open.
pub fn file_number(path: &Path) -> Option<u64> {
    #[cfg(unix)]
    return path.metadata().ok().as_ref().map(std::os::unix::fs::MetadataExt::ino);
    #[cfg(not(unix))]
    return path.exists().then_some(0);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_is_free_once_dropped_though_a_copy_of_its_lock_is_open() {
        let folder = tempfile::tempdir().unwrap();
        let first = DataFolder::lock(folder.path()).unwrap();
        let _copy = first.lock.try_clone().unwrap();
        drop(first);
        assert!(DataFolder::lock(folder.path()).is_ok());
    }
}
