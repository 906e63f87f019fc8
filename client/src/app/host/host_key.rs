//! The host key that this machine has for a server.

use batalha_server::host::flags::{HOST_KEY_VARIABLE, from_environment};
use batalha_server::host::host_key;

use crate::connection::known_server::KnownServer;
use crate::failure::Failure;

/// The key in the environment, or else in a data folder. A folder's key is only for a server with that folder's id.
pub fn find(server: &KnownServer) -> Result<Option<String>, Failure> {
    if let Some(key) = from_environment(HOST_KEY_VARIABLE) {
        return Ok(Some(key));
    }
    let Some(folder) = server.own_folder()? else { return Ok(None) };
    host_key::read(&folder).map_err(|error| Failure::File(folder, error))
}

/// Whether `server` is this user's own, on this machine. One elsewhere could claim its id.
pub fn is_own(server: &KnownServer) -> bool {
    server.address.is_loopback() && matches!(server.own_folder(), Ok(Some(_)))
}
