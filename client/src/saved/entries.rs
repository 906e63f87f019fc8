//! An entrant's token, so that a client that was closed between rounds can come back under the name that is held.

use std::fs::File;
use std::io;
use std::path::PathBuf;

use batalha_protocol::Name;
use serde::{Deserialize, Serialize};

use crate::known_server::KnownServer;

#[derive(Serialize, Deserialize)]
struct SavedEntry {
    token: String,
}

/// It is locked while in use, so that a classmate who shares the account and types the same name does not take over.
pub struct EntryFile {
    path: PathBuf,
    _lock: File,
}

impl EntryFile {
    pub fn claim(server: &KnownServer, name: &Name) -> io::Result<EntryFile> {
        let path = super::path_for("entries", &server.label(), name)?;
        Ok(EntryFile { _lock: super::lock(&path)?, path })
    }

    pub fn token(&self) -> Option<String> {
        super::read::<SavedEntry>(&self.path).ok().map(|saved| saved.token)
    }

    pub fn save(&self, token: String) -> io::Result<()> {
        super::write(&self.path, &SavedEntry { token })
    }
}
