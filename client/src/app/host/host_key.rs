//! The host key that this machine has for a server.

use std::path::Path;

use batalha_server::host::flags::{HOST_KEY_VARIABLE, from_environment};
use batalha_server::host::{fingerprint_file, host_key};

use crate::connection::known_server::KnownServer;
use crate::failure::Failure;
use crate::text::ErrorText;

/// The key in the environment, or else in a data folder. A folder's key is only for that folder's server.
pub fn find(server: &KnownServer) -> Result<Option<String>, Failure> {
    if let Some(key) = from_environment(HOST_KEY_VARIABLE) {
        return Ok(Some(key));
    }
    let Some(folder) = server.own_folder()? else { return Ok(None) };
    if !shows_key_of(server, &folder) {
        return Err(Failure::Usage(ErrorText::NotProvedYours));
    }
    host_key::read(&folder).map_err(|error| Failure::File(folder, error))
}

/// Whether `server` is this user's own, on this machine.
pub fn is_own(server: &KnownServer) -> bool {
    server.address.is_loopback()
        && matches!(server.own_folder(), Ok(Some(folder)) if shows_key_of(server, &folder))
}

/// Anyone can claim an id, but only the real server has its key. `#plain` shows none, so only this machine is believed.
fn shows_key_of(server: &KnownServer, folder: &Path) -> bool {
    match &server.credentials {
        Some(shown) => fingerprint_file::read(folder).as_ref() == Some(&shown.fingerprint),
        None => server.address.is_loopback(),
    }
}
