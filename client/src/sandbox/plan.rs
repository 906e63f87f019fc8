//! What Batalha and a warden tell each other. It goes in two files, in a folder that the program cannot reach.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Command, ExitStatus};

use serde::{Deserialize, Serialize};

use super::limits::{Ending, Limit};

/// The first arguments that make Batalha a warden or a launcher.
pub const WARDEN: &str = "--be-a-warden";
pub const LAUNCHER: &str = "--be-a-launcher";
const PLAN: &str = "plan.json";
const NOTE: &str = "note.json";

/// Its paths are `OsString`s, which JSON can hold even when they are not text.
#[derive(Default, Serialize, Deserialize)]
pub struct Plan {
    /// The process that started the warden.
    pub parent: u32,
    pub words: Vec<OsString>,
    pub starts_in: OsString,
    pub is_confined: bool,
    pub writable: OsString,
    pub readable: Vec<OsString>,
    /// A folder in which it may see the names of files, even of those that it may not read.
    pub listable: Option<OsString>,
}

/// How the program ended, in the system's own numbers.
#[derive(Serialize, Deserialize)]
pub enum Note {
    Exited(i32),
    Met(Limit),
    NeverStarted(Option<i32>, String),
}

/// Batalha itself, in one of its hidden parts. On Linux, that is still there after an upgrade has replaced its file.
pub fn batalha_as(part: &str, start: impl FnOnce(OsString) -> Command) -> io::Result<Command> {
    let mut command = start(if cfg!(target_os = "linux") {
        "/proc/self/exe".into()
    } else {
        std::env::current_exe()?.into()
    });
    command.arg(part);
    Ok(command)
}

impl Plan {
    pub fn write(&self, folder: &Path) -> io::Result<()> {
        fs::write(folder.join(PLAN), serde_json::to_vec(self)?)
    }

    /// From the current folder.
    pub fn read() -> io::Result<Plan> {
        Ok(serde_json::from_slice(&fs::read(PLAN)?)?)
    }
}

impl Note {
    /// In the current folder. Both the launcher and the warden may add a note, and the first one counts.
    pub fn file() -> io::Result<File> {
        File::options().create(true).append(true).open(NOTE)
    }

    pub fn read(folder: &Path) -> Option<Ending> {
        let notes = fs::read(folder.join(NOTE)).ok()?;
        Some(match serde_json::Deserializer::from_slice(&notes).into_iter().next()?.ok()? {
            Note::Exited(status) => Ending::Exited(ExitStatus::from_raw(status)),
            Note::Met(limit) => Ending::Met(limit),
            Note::NeverStarted(Some(code), _) => Ending::NeverStarted(io::Error::from_raw_os_error(code)),
            Note::NeverStarted(None, message) => Ending::NeverStarted(io::Error::other(message)),
        })
    }
}
