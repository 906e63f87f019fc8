//! The kinds of server that are compared.

use tempfile::TempDir;

use crate::process::Process;

const OTHER: &str = "OTHER_SERVER";

#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    Relay,
    InMemory,
    Stored,
    /// The program that `OTHER_SERVER` names, to compare with.
    OtherInMemory,
    OtherStored,
}

impl Subject {
    pub fn name(self) -> &'static str {
        match self {
            Subject::Relay => "relay",
            Subject::InMemory => "in memory",
            Subject::Stored => "stored",
            Subject::OtherInMemory => "the other, in memory",
            Subject::OtherStored => "the other, stored",
        }
    }

    pub fn is_at_hand(self) -> bool {
        !matches!(self, Subject::OtherInMemory | Subject::OtherStored) || std::env::var_os(OTHER).is_some()
    }

    pub fn start(self) -> (Process, TempDir) {
        let folder = data_folder();
        let other = |folder| {
            Process::start(&mut Process::command_of(std::env::var_os(OTHER).expect("a program"), folder))
        };
        let process = match self {
            Subject::Relay => Process::relay(),
            Subject::InMemory => Process::server(None),
            Subject::Stored => Process::server(Some(folder.path())),
            Subject::OtherInMemory => other(None),
            Subject::OtherStored => other(Some(folder.path())),
        };
        (process, folder)
    }
}

/// Beside the build, because the usual temporary folder may be in memory.
pub fn data_folder() -> TempDir {
    TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).expect("a folder")
}
