//! The servers whose data folders are on this machine.

use std::path::{Path, PathBuf};

use batalha_server::ServerError;
use batalha_server::class::{self, ChosenClass};
use batalha_server::host::flags::ServerFlags;
use batalha_server::host::records::Archive;

/// The folder of the server with this `id`, if that is `data`, or else the usual one, or that of one of its classes.
pub fn folder(data: Option<&Path>, id: &str, is_class: bool) -> Result<Option<PathBuf>, ServerError> {
    let main = ServerFlags { data: data.map(Path::to_owned), ..ServerFlags::default() }.data_folder()?;
    let classes = if is_class { class::names_in(&main) } else { Vec::new() };
    let mut classes = classes.into_iter().map(|name| ChosenClass::named(&main, name).folder());
    // One class's damaged database must not hide the others.
    if let Some(class) = classes.find(|folder| has_id(folder, id).unwrap_or(false)) {
        return Ok(Some(class));
    }
    Ok(has_id(&main, id)?.then_some(main))
}

fn has_id(folder: &Path, id: &str) -> Result<bool, ServerError> {
    Ok(Archive::open(folder)?.and_then(|archive| archive.server_id()).is_some_and(|stored| stored == id))
}
