//! The keys of registered names. A new key never takes the place of an old one.

use std::path::Path;
use std::{fs, io};

use batalha_protocol::Name;
use serde::{Deserialize, Serialize};

use crate::connection::known_server::KnownServer;

const FOLDER: &str = "keys";
/// The ending of an empty file beside that of a key which has never been shown.
const UNSEEN: &str = "unseen";

#[derive(Serialize, Deserialize)]
struct SavedKeys {
    server: String,
    name: Name,
    key: String,
    #[serde(default)]
    older: Vec<String>,
}

impl SavedKeys {
    fn newest_first(self) -> Vec<String> {
        [vec![self.key], self.older].concat()
    }
}

/// The keys that are filed under this server, newest first.
pub fn load(server: &KnownServer, name: &Name) -> Vec<String> {
    load_under(&server.label(), name)
}

/// The keys of format 1, which went by address. They may be another server's.
pub fn load_by_address(server: &KnownServer, name: &Name) -> Vec<String> {
    load_under(&server.address.identity(), name)
}

/// Files a key that has proved good. Once it is under an id, no later server at this address is sent it.
pub fn save(server: &KnownServer, name: &Name, key: &str) -> io::Result<()> {
    let path = super::path_for(FOLDER, &server.label(), name)?;
    let mut keys = read(&path)?;
    if keys.first().is_none_or(|newest| newest != key) {
        keys.retain(|other| other != key);
        keys.insert(0, key.to_owned());
        write(&path, server.label(), name, &keys)?;
    }
    for (path, saved) in super::read_all::<SavedKeys>(FOLDER) {
        let (label, name) = (saved.server.clone(), saved.name.clone());
        let mut keys = saved.newest_first();
        if label == server.address.identity() && keys.iter().any(|other| other == key) {
            keys.retain(|other| other != key);
            write(&path, label, &name, &keys)?;
        }
    }
    Ok(())
}

/// Notes that `name` is about to get a key that nobody will be shown. It fails if that key could not be saved.
pub fn expect_unseen(server: &KnownServer, name: &Name) -> io::Result<()> {
    let path = super::path_for(FOLDER, &server.label(), name)?;
    read(&path)?;
    super::write(&path.with_extension(UNSEEN), &())
}

/// Whether the key of `name` has yet to be shown. It says so only once.
pub fn take_unseen(server: &KnownServer, name: &Name) -> bool {
    let path = super::path_for(FOLDER, &server.label(), name);
    path.and_then(|path| fs::remove_file(path.with_extension(UNSEEN))).is_ok()
}

/// Erases the keys of `name`, also where they are filed under an earlier name. Returns all those names.
pub fn erase(server: &KnownServer, name: &Name) -> io::Result<Vec<Name>> {
    let (theirs, mut names) = (load(server, name), vec![name.clone()]);
    for (path, saved) in super::read_all::<SavedKeys>(FOLDER) {
        let (is_here, name) = (saved.server == server.label(), saved.name.clone());
        if is_here && saved.newest_first().iter().any(|key| theirs.contains(key)) {
            fs::remove_file(path)?;
            take_unseen(server, &name);
            names.push(name);
        }
    }
    Ok(names)
}

/// Those of this very spelling come before those of any other spelling of the name.
fn load_under(label: &str, name: &Name) -> Vec<String> {
    let own_path = super::path_for(FOLDER, label, name).unwrap_or_default();
    let mut files = super::read_all::<SavedKeys>(FOLDER);
    files.retain(|(_, saved)| saved.server == label && saved.name.folded() == name.folded());
    files.sort_by_key(|(path, _)| *path != own_path);
    files.into_iter().flat_map(|(_, saved)| saved.newest_first()).collect()
}

/// A file that cannot be read is an error, so that it is not written over.
fn read(path: &Path) -> io::Result<Vec<String>> {
    Ok(super::read_if_there(path)?.map(SavedKeys::newest_first).unwrap_or_default())
}

fn write(path: &Path, server: String, name: &Name, keys: &[String]) -> io::Result<()> {
    let [key, older @ ..] = keys else { return fs::remove_file(path) };
    super::write(path, &SavedKeys { server, name: name.clone(), key: key.clone(), older: older.to_vec() })
}
