//! How much a confined program may use, and how it can end.

use std::io;
use std::process::ExitStatus;

use serde::{Deserialize, Serialize};

use crate::text::{Entry, Lang, SandboxText};

pub const MIB: u64 = 1 << 20;
pub const MEMORY: u64 = 1024 * MIB;
pub const FILE_SIZE: u64 = 64 * MIB;
/// This and the number of files are besides what it came with.
pub const DISK: u64 = 256 * MIB;
pub const FILES: u64 = 10_000;
/// Each thread counts as one.
pub const PROCESSES: u64 = 128;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Limit {
    Memory,
    Disk,
    Processes,
    /// What it may read, write and talk to.
    Reach,
}

#[cfg_attr(not(unix), allow(dead_code))]
pub enum Ending {
    Exited(ExitStatus),
    Met(Limit),
    NeverStarted(io::Error),
}

/// The system only refuses a call. These are the words in which each language then fails.
const SIGNS: [(Limit, &[&str]); 3] = [
    (
        Limit::Memory,
        &["MemoryError", "bad_alloc", "out of memory", "allocation failed", "Cannot allocate memory"],
    ),
    (Limit::Disk, &["File too large", "EFBIG", "File size limit", "SIGXFSZ"]),
    (Limit::Reach, &["Permission denied", "Operation not permitted", "EACCES", "EPERM", "AccessDenied"]),
];

impl Limit {
    /// The one that a program seems to have failed at, by its last words.
    pub fn shown_by(output: &str) -> Option<Limit> {
        SIGNS
            .iter()
            .find(|(_, signs)| signs.iter().any(|sign| output.contains(sign)))
            .map(|&(limit, _)| limit)
    }
}

impl Entry for Limit {
    fn translate(self, lang: Lang) -> String {
        lang.text(match self {
            Limit::Memory => SandboxText::TooMuchMemory(MEMORY / MIB),
            Limit::Disk => SandboxText::TooMuchDisk(FILE_SIZE / MIB, DISK / MIB, FILES),
            Limit::Processes => SandboxText::TooManyProcesses(PROCESSES),
            Limit::Reach => SandboxText::OutOfReach,
        })
    }
}
