//! What a bot prints besides its moves. However much that is, only so much is kept.

use std::io::{self, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use batalha_protocol::printable;

use crate::sandbox::without_private_folders;

const MOST_BYTES: usize = 1 << 20;
/// Holds a traceback.
const TAIL_BYTES: usize = 2000;

/// Clones write to the same log.
#[derive(Clone, Default)]
pub struct Log {
    /// The start of what all the bot's processes have printed.
    start: Arc<Mutex<Vec<u8>>>,
    /// The end of what one of them has.
    tail: Arc<Mutex<Vec<u8>>>,
    /// The end of what has been printed in one pair of bots, since it was last taken.
    recent: Arc<Mutex<Vec<u8>>>,
    is_shown: bool,
}

impl Log {
    /// One that also goes to standard error as it comes, until it is full.
    pub fn shown() -> Log {
        Log { is_shown: true, ..Log::default() }
    }

    pub(super) fn for_a_new_bot(&self) -> Log {
        Log { recent: Arc::default(), ..self.clone() }
    }

    pub(super) fn for_a_new_process(&self) -> Log {
        Log { tail: Arc::default(), ..self.clone() }
    }

    pub fn add(&self, bytes: &[u8]) {
        let mut start = lock(&self.start);
        let fitting = &bytes[..bytes.len().min(MOST_BYTES - start.len())];
        start.extend_from_slice(fitting);
        if self.is_shown {
            let _ = io::stderr().write_all(as_text(fitting).as_bytes());
        }
        for mut end in [&self.tail, &self.recent].map(|end| lock(end)) {
            end.extend_from_slice(bytes);
            let excess = end.len().saturating_sub(TAIL_BYTES);
            end.drain(..excess);
        }
    }

    pub(super) fn take_recent(&self) -> String {
        as_text(&std::mem::take(&mut *lock(&self.recent))).trim_end().to_owned()
    }

    pub(super) fn tail(&self) -> String {
        as_text(&lock(&self.tail)).trim_end().to_owned()
    }

    pub fn text(&self) -> String {
        as_text(&lock(&self.start))
    }

    pub fn bytes_from(&self, start: usize) -> Vec<u8> {
        lock(&self.start).get(start..).unwrap_or_default().to_vec()
    }

    pub fn is_full(&self) -> bool {
        lock(&self.start).len() == MOST_BYTES
    }
}

fn lock(bytes: &Mutex<Vec<u8>>) -> MutexGuard<'_, Vec<u8>> {
    bytes.lock().unwrap_or_else(PoisonError::into_inner)
}

/// With its lines, and nothing else that a terminal would obey.
pub fn as_text(bytes: &[u8]) -> String {
    without_private_folders(String::from_utf8_lossy(bytes).into_owned())
        .split('\n')
        .map(|line| printable(&line.replace('\t', "    ")))
        .collect::<Vec<_>>()
        .join("\n")
}
