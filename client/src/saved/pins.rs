//! The key that each server had when it was last met.

use std::io;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Pin {
    pub id: String,
    pub fingerprint: String,
    /// Where it was first met with this key. Only there can it change keys.
    pub address: String,
}

impl Pin {
    pub fn new(id: &str, fingerprint: &str, address: &str) -> Pin {
        Pin { id: id.to_owned(), fingerprint: fingerprint.to_owned(), address: address.to_owned() }
    }
}

#[derive(Serialize, Deserialize)]
struct SavedPin {
    /// For a person who opens the file.
    server: String,
    #[serde(flatten)]
    pin: Pin,
}

/// Fails with the path of a file that is there but cannot be read. A user with no folder of their own has no pins.
pub fn load(id: &str) -> Result<Option<Pin>, PathBuf> {
    use io::ErrorKind::{NotADirectory, NotFound, PermissionDenied};
    let Ok(path) = path_for(id) else { return Ok(None) };
    match super::read::<SavedPin>(&path) {
        Ok(saved) => Ok(Some(saved.pin)),
        Err(error) if matches!(error.kind(), NotFound | NotADirectory | PermissionDenied) => Ok(None),
        Err(_) => Err(path),
    }
}

pub fn save(pin: Pin) -> io::Result<()> {
    super::write(&path_for(&pin.id)?, &SavedPin { server: format!("id {}", pin.id), pin })
}

pub fn path_for(id: &str) -> io::Result<PathBuf> {
    super::hashed_path("pins", &format!("id {id}"))
}
