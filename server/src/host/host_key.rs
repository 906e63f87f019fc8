//! The secret that makes a connection a host.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use crate::secret;

const FILE: &str = "host.key";

#[derive(Clone)]
pub struct HostKey {
    pub text: String,
    /// Whether it is too random to guess, so that trying it need not be paced.
    pub is_generated: bool,
}

impl HostKey {
    /// The key that was `given`, or else the one in `folder`, which is made if there is none.
    pub fn establish(given: Option<&str>, folder: Option<&Path>) -> io::Result<HostKey> {
        if let Some(text) = given {
            return Ok(HostKey { text: text.to_owned(), is_generated: false });
        }
        if let Some(text) = folder.map(read).transpose()?.flatten() {
            // The host may have typed a word of their own into the file.
            let is_generated = text.len() >= 32 && text.chars().all(|c| c.is_ascii_hexdigit());
            return Ok(HostKey { text, is_generated });
        }
        let text = secret::generate().map_err(io::Error::other)?;
        if let Some(folder) = folder {
            let mut options = File::options();
            #[cfg(unix)]
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
            let mut file = options.write(true).create(true).truncate(true).open(folder.join(FILE))?;
            writeln!(file, "{text}")?;
            file.sync_all()?;
        }
        Ok(HostKey { text, is_generated: true })
    }
}

/// The key that is kept in a data folder, if there is one.
pub fn read(folder: &Path) -> io::Result<Option<String>> {
    match fs::read(folder.join(FILE)) {
        Ok(bytes) => {
            let text = encoding_rs::UTF_8.decode(&bytes).0.trim().to_owned();
            Ok(if text.is_empty() { None } else { Some(text) })
        }
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error),
    }
}
