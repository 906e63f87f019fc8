//! The kinds of server that are compared.

use tempfile::TempDir;

use crate::process::Process;

#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    Relay,
    InMemory,
    Stored,
}

impl Subject {
    pub fn name(self) -> &'static str {
        match self {
            Subject::Relay => "relay",
            Subject::InMemory => "in memory",
            Subject::Stored => "stored",
        }
    }

    pub fn start(self) -> (Process, TempDir) {
        let folder = data_folder();
        let process = match self {
            Subject::Relay => Process::relay(),
            Subject::InMemory => Process::server(None),
            Subject::Stored => Process::server(Some(folder.path())),
        };
        (process, folder)
    }
}

/// Beside the build, because the usual temporary folder may be in memory.
pub fn data_folder() -> TempDir {
    TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).expect("a folder")
}
