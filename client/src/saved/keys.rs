//! The keys of registered names. A new key never takes the place of an old one.

use std::path::Path;
use std::{fs, io};

use batalha_protocol::Name;
use serde::{Deserialize, Serialize};

use crate::known_server::KnownServer;

const FOLDER: &str = "keys";

/// The server and the name are for a person who opens the file.
#[derive(Serialize, Deserialize)]
struct SavedKeys {
    server: String,
    name: Name,
    key: String,
    #[serde(default)]
    older: Vec<String>,
}

/// The keys that are filed under this server, newest first.
pub fn load(server: &KnownServer, name: &Name) -> Vec<String> {
    super::path_for(FOLDER, &server.label(), name).and_then(|path| read(&path)).unwrap_or_default()
}

/// The keys from before the server at this address had an id. They may be another server's.
pub fn load_by_address(server: &KnownServer, name: &Name) -> Vec<String> {
    server.without_id().map(|by_address| load(&by_address, name)).unwrap_or_default()
}

/// Files a key that has proved good. Once it is under an id, no later server at this address is sent it.
pub fn save(server: &KnownServer, name: &Name, key: &str) -> io::Result<()> {
    let mut keys = read(&super::path_for(FOLDER, &server.label(), name)?)?;
    if keys.first().is_none_or(|newest| newest != key) {
        keys.retain(|other| other != key);
        keys.insert(0, key.to_owned());
        write(server, name, &keys)?;
    }
    let mut unproved = load_by_address(server, name);
    if let Some(by_address) = server.without_id()
        && let Some(position) = unproved.iter().position(|other| other == key)
    {
        unproved.remove(position);
        write(&by_address, name, &unproved)?;
    }
    Ok(())
}

/// A file that cannot be read is an error, so that it is not written over.
fn read(path: &Path) -> io::Result<Vec<String>> {
    let saved = super::read_if_there::<SavedKeys>(path)?;
    Ok(saved.map(|saved| [vec![saved.key], saved.older].concat()).unwrap_or_default())
}

fn write(server: &KnownServer, name: &Name, keys: &[String]) -> io::Result<()> {
    let path = super::path_for(FOLDER, &server.label(), name)?;
    let [key, older @ ..] = keys else { return fs::remove_file(path) };
    let saved =
        SavedKeys { server: server.label(), name: name.clone(), key: key.clone(), older: older.to_vec() };
    super::write(&path, &saved)
}
