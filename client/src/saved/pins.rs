//! The key that each server had when it was last met. It is filed twice: by the server's id, and by its address.

use std::path::PathBuf;
use std::{fs, io};

use serde::{Deserialize, Serialize};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Pin {
    pub id: String,
    pub fingerprint: String,
}

#[derive(Serialize, Deserialize)]
struct SavedPin {
    /// For a person who opens the file.
    server: String,
    #[serde(flatten)]
    pin: Pin,
}

/// Fails with the path of a file that is damaged. A user with no folder to read has no pins.
pub fn load(label: &str) -> Result<Option<Pin>, PathBuf> {
    let Ok(path) = path_for(label) else { return Ok(None) };
    match super::read::<SavedPin>(&path) {
        Err(error) if error.kind() == io::ErrorKind::InvalidData => Err(path),
        outcome => Ok(outcome.ok().map(|saved| saved.pin)),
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

fn path_for(label: &str) -> io::Result<PathBuf> {
    super::hashed_path("pins", label)
}
