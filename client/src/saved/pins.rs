//! The key that each server had when it was last met. It is filed twice: by the server's id, and by its address.

use std::path::PathBuf;
use std::{fs, io};

use serde::{Deserialize, Serialize};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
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
pub fn load(label: &str) -> Result<Option<Pin>, PathBuf> {
    use io::ErrorKind::{NotADirectory, NotFound, PermissionDenied};
    let Ok(path) = path_for(label) else { return Ok(None) };
    match super::read::<SavedPin>(&path) {
        Ok(saved) => Ok(Some(saved.pin)),
        Err(error) if matches!(error.kind(), NotFound | NotADirectory | PermissionDenied) => Ok(None),
        Err(_) => Err(path),
    }
}

/// Files `pin`, or with `None` forgets what was filed.
pub fn save(label: &str, pin: Option<&Pin>) -> io::Result<()> {
    match pin {
        _ if load(label) == Ok(pin.cloned()) => Ok(()),
        Some(pin) => {
            super::write(&path_for(label)?, &SavedPin { server: label.to_owned(), pin: pin.clone() })
        }
        None => fs::remove_file(path_for(label)?),
    }
}

pub fn path_for(label: &str) -> io::Result<PathBuf> {
    super::hashed_path("pins", label)
}
