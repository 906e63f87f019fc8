//! The host key that this machine has for a server.

use std::path::PathBuf;

use batalha_server::class::{self, ChosenClass};
use batalha_server::host::flags::{HOST_KEY_VARIABLE, ServerFlags, from_environment};
use batalha_server::host::host_key;
use batalha_server::host::records::Archive;

use crate::connection::known_server::KnownServer;
use crate::failure::Failure;

/// The key in the environment, or else in a data folder. A folder's key is sent only to that folder's server.
pub fn find(data: Option<PathBuf>, server: &KnownServer) -> Result<Option<String>, Failure> {
    if let Some(key) = from_environment(HOST_KEY_VARIABLE) {
        return Ok(Some(key));
    }
    let Some(folder) = folder_of(data, server)? else { return Ok(None) };
    host_key::read(&folder).map_err(|error| Failure::File(folder, error))
}

/// Whether `server` is this user's own, on this machine. One elsewhere could claim its id.
pub fn is_own(server: &KnownServer) -> bool {
    server.address.is_loopback() && matches!(folder_of(None, server), Ok(Some(_)))
}

/// `data`, or else the usual data folder or that of one of its classes, if it is that of `server`.
fn folder_of(data: Option<PathBuf>, server: &KnownServer) -> Result<Option<PathBuf>, Failure> {
    let main = ServerFlags { data, ..ServerFlags::default() }.data_folder()?;
    let classes = if server.class.is_some() { class::names_in(&main) } else { Vec::new() };
    for folder in
        classes.into_iter().map(|name| ChosenClass::named(&main, name).folder()).chain([main.clone()])
    {
        if Archive::open(&folder)?.is_some_and(|archive| archive.server_id() == server.id) {
            return Ok(Some(folder));
        }
    }
    Ok(None)
}
