//! The invitations that have worked, one for each server. They are a convenience, so failures pass in silence.

use std::path::PathBuf;

use batalha_server::host::lan;
use serde::{Deserialize, Serialize};

use crate::connection::address::Address;

const FOLDER: &str = "invitations";

#[derive(PartialEq, Serialize, Deserialize)]
struct SavedInvitation {
    invitation: String,
    /// The server's.
    name: String,
    id: Option<String>,
}

/// Each with its server's name and id, in the order of the names.
pub fn load() -> Vec<(String, Option<String>, Address)> {
    let files = super::read_all::<SavedInvitation>(FOLDER).into_iter();
    let mut all: Vec<_> = files
        .filter_map(|(_, saved)| {
            Some((lan::short_name(&saved.name), saved.id, saved.invitation.parse().ok()?))
        })
        .collect();
    all.sort_by(|(one, ..), (other, ..)| one.cmp(other));
    all
}

/// Does nothing for an address that is no invitation.
pub fn save(address: &Address, name: &str, id: Option<String>) {
    let Some((path, invitation)) = file_and_word(address) else { return };
    let saved = SavedInvitation { invitation, name: name.to_owned(), id };
    if super::read(&path).ok().as_ref() != Some(&saved) {
        let _ = super::write(&path, &saved);
    }
}

/// A newer invitation to the same server stays.
pub fn forget(address: &Address) {
    if let Some((path, word)) = file_and_word(address)
        && super::read::<SavedInvitation>(&path).is_ok_and(|saved| saved.invitation == word)
    {
        let _ = std::fs::remove_file(path);
    }
}

fn file_and_word(address: &Address) -> Option<(PathBuf, String)> {
    let word = address.invitation.as_ref()?.word();
    Some((super::hashed_path(FOLDER, &address.identity()).ok()?, word))
}
