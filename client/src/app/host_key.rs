//! The host key that this machine has for a server.

use std::path::PathBuf;

use batalha_server::flags::{HOST_KEY_VARIABLE, ServerFlags, from_environment};
use batalha_server::host_key;
use batalha_server::records::Archive;

use crate::failure::Failure;
use crate::known_server::KnownServer;

/// The key in the environment, or else in a data folder. A folder's key is sent only to that folder's server.
pub fn find(data: Option<PathBuf>, server: &KnownServer) -> Result<Option<String>, Failure> {
    if let Some(key) = from_environment(HOST_KEY_VARIABLE) {
        return Ok(Some(key));
    }
    let folder = ServerFlags { data, ..ServerFlags::default() }.data_folder()?;
    if Archive::open(&folder)?.is_none_or(|archive| archive.server_id() != server.id) {
        return Ok(None);
    }
    host_key::read(&folder).map_err(|error| Failure::File(folder, error))
}
