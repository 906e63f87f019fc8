//! The fingerprint of a server's present key, in its data folder. A client on the same machine looks here before it
//! sends the host key, and when a renewal has changed the server's key.

use std::fs;
use std::path::Path;

const FILE: &str = "fingerprint";
const DIGITS: usize = 64;

pub fn write(folder: &Path, fingerprint: &str) {
    if read(folder).as_deref() != Some(fingerprint)
        && let Err(error) = fs::write(folder.join(FILE), format!("{fingerprint}\n"))
    {
        tracing::warn!(%error, "cannot write the fingerprint into the data folder");
    }
}

pub fn read(folder: &Path) -> Option<String> {
    Some(fs::read_to_string(folder.join(FILE)).ok()?.trim().to_owned()).filter(|text| text.len() == DIGITS)
}
