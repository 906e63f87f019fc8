//! The keys of registered names.

use std::io;

use batalha_protocol::Name;
use serde::{Deserialize, Serialize};

use crate::address::Address;

const FOLDER: &str = "keys";

/// The server and the name are for a person who opens the file.
#[derive(Serialize, Deserialize)]
struct SavedKey {
    server: String,
    name: Name,
    key: String,
}

pub fn load(server: &Address, name: &Name) -> Option<String> {
    super::read::<SavedKey>(&super::path_for(FOLDER, server, name).ok()?).ok().map(|saved| saved.key)
}

pub fn save(server: &Address, name: &Name, key: &str) -> io::Result<()> {
    let saved = SavedKey { server: server.identity(), name: name.clone(), key: key.to_owned() };
    super::write(&super::path_for(FOLDER, server, name)?, &saved)
}
