//! What a piped bot runs.

use std::ffi::OsString;
use std::path::Path;
use std::sync::Arc;

use tempfile::TempDir;

use crate::sandbox::{Place, Sandbox, Task};

#[derive(Debug, Clone)]
pub struct Program(pub(super) Task);

impl Program {
    /// Each process runs `words` in a fresh copy of `files`. The first is a runtime's name, or a path such as `./bot`.
    pub fn copy_of(files: Arc<TempDir>, words: Vec<OsString>, sandbox: Sandbox) -> Program {
        Program(Task { words, place: Place::CopyOf(files), sandbox })
    }

    /// A command, as its user would type it into the system's shell.
    pub fn typed(line: String, sandbox: Sandbox) -> Program {
        let words = if cfg!(windows) {
            // With `/S` it strips the outer pair of quotes, and takes the rest as typed.
            ["cmd", "/S /C", &format!("\"{line}\"")].map(OsString::from)
        } else {
            ["/bin/sh", "-c", &line].map(OsString::from)
        };
        Program(Task { words: words.into(), place: Place::Current, sandbox })
    }

    /// What must be installed for it to start.
    pub(super) fn interpreter(&self) -> Option<String> {
        let first = Path::new(self.0.words.first()?);
        (first.components().count() == 1).then(|| first.to_string_lossy().into_owned())
    }
}
