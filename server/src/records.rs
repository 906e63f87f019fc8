//! A data folder, used from outside a server. All of this is safe while one is running.

use std::path::{Path, PathBuf};

use batalha_protocol::{GameKind, Name, Standing};
use etcetera::BaseStrategy;

use crate::error::ServerError;
use crate::store::Store;

/// Whether this is a portable build for Linux. Its C library must never look up a host or a user: that loads
/// modules of the machine, and those of another release crash it.
pub const HAS_STATIC_GLIBC: bool =
    cfg!(all(target_os = "linux", target_env = "gnu", target_feature = "crt-static"));

/// The folder under which both programs keep their data, if this user has a home.
pub fn user_folder() -> Option<PathBuf> {
    // With no `HOME`, the user would be looked up.
    if HAS_STATIC_GLIBC && std::env::var_os("HOME").is_none_or(|home| home.is_empty()) {
        return None;
    }
    Some(etcetera::choose_base_strategy().ok()?.data_dir().join("batalha"))
}

/// Lets `name` be used without a key again. Its record stays.
pub fn release(folder: &Path, name: &Name) -> Result<(), ServerError> {
    let unknown = || ServerError::NotRegistered(name.clone(), folder.to_owned());
    let mut store = Store::open_shared(folder)?.ok_or_else(unknown)?;
    let released = store.release(&name.folded());
    store.commit()?;
    if released { Ok(()) } else { Err(unknown()) }
}

pub fn ranking(folder: &Path, game: GameKind, asker: Option<&Name>) -> Result<Vec<Standing>, ServerError> {
    let Some(mut store) = Store::open_shared(folder)? else { return Ok(Vec::new()) };
    let rows = store.ranking(game, asker);
    // It reports any failure to read.
    store.commit()?;
    Ok(rows)
}
