//! The host key that this machine has for a server.

use std::path::{Path, PathBuf};

use batalha_server::class::{self, ChosenClass};
use batalha_server::host::flags::{HOST_KEY_VARIABLE, ServerFlags, from_environment};
use batalha_server::host::records::Archive;
use batalha_server::host::{fingerprint_file, host_key};

use crate::connection::address::Address;
use crate::connection::known_server::KnownServer;
use crate::failure::Failure;
use crate::saved::pins::{self, Pin};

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

/// Takes the data folders' word for their servers' keys, which a renewed certificate may have changed.
pub fn renew_own_pins(data: Option<PathBuf>, address: &Address) {
    if !address.is_loopback() {
        return;
    }
    let Ok(main) = (ServerFlags { data, ..ServerFlags::default() }).data_folder() else { return };
    for folder in with_its_classes(&main) {
        if let Some(fingerprint) = fingerprint_file::read(&folder)
            && let Some(id) = Archive::open(&folder).ok().flatten().and_then(|archive| archive.server_id())
            && let Ok(Some(pin)) = pins::load(&id)
            && pin.fingerprint != fingerprint
        {
            let _ = pins::save(Pin { fingerprint, ..pin });
        }
    }
}

fn with_its_classes(main: &Path) -> Vec<PathBuf> {
    let classes = class::names_in(main).into_iter().map(|name| ChosenClass::named(main, name).folder());
    classes.chain([main.to_owned()]).collect()
}

/// `data`, or else the usual data folder or that of one of its classes, if it is that of `server`.
fn folder_of(data: Option<PathBuf>, server: &KnownServer) -> Result<Option<PathBuf>, Failure> {
    let main = ServerFlags { data, ..ServerFlags::default() }.data_folder()?;
    for folder in if server.class.is_some() { with_its_classes(&main) } else { vec![main] } {
        if Archive::open(&folder)?.is_some_and(|archive| archive.server_id() == server.id) {
            return Ok(Some(folder));
        }
    }
    Ok(None)
}
