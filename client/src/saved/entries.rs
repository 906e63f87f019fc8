//! An entrant's token, so that a client that was closed between rounds can come back under the name that is held.

use std::fs::{self, File};
use std::io;
use std::path::PathBuf;

use batalha_protocol::Name;
use serde::{Deserialize, Serialize};

use crate::connection::known_server::KnownServer;

const FOLDER: &str = "entries";

#[derive(Serialize, Deserialize)]
struct SavedEntry {
    token: String,
    /// With these it is found under any spelling of the name. Older files lack them.
    server: Option<String>,
    name: Option<Name>,
}

/// It is locked while in use, so that a classmate who shares the account and types the same name does not take over.
pub struct EntryFile {
    path: PathBuf,
    _lock: File,
}

impl EntryFile {
    pub fn claim(server: &KnownServer, name: &Name) -> io::Result<EntryFile> {
        EntryFile::at(super::path_for(FOLDER, &server.label(), name)?)
    }

    /// The entries of `name` that no running client has, each with its token. That of this very spelling is first.
    pub fn left_by(server: &KnownServer, name: &Name) -> Vec<(EntryFile, String)> {
        let own_path = super::path_for(FOLDER, &server.label(), name).unwrap_or_default();
        let is_theirs = |saved: &SavedEntry| {
            saved.server == Some(server.label())
                && saved.name.as_ref().map(Name::folded) == Some(name.folded())
        };
        let mut files = super::read_all::<SavedEntry>(FOLDER);
        files.retain(|(path, saved)| *path == own_path || is_theirs(saved));
        files.sort_by_key(|(path, _)| *path != own_path);
        files.into_iter().filter_map(|(path, saved)| Some((EntryFile::at(path).ok()?, saved.token))).collect()
    }

    pub fn save(&self, server: &KnownServer, name: &Name, token: String) -> io::Result<()> {
        super::write(
            &self.path,
            &SavedEntry { token, server: Some(server.label()), name: Some(name.clone()) },
        )
    }

    pub fn clear(&self) {
        // It may never have been written.
        let _ = fs::remove_file(&self.path);
    }

    fn at(path: PathBuf) -> io::Result<EntryFile> {
        Ok(EntryFile { _lock: super::lock(&path)?, path })
    }
}
