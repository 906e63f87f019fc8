//! Reading keys, on a thread of their own.

mod translate;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::{io, thread};

use tokio::sync::mpsc;

use crate::screen::widgets::keys::Key;
#[cfg(unix)]
use unix::Reader;
#[cfg(windows)]
use windows::Reader;

const KEYS_AHEAD: usize = 256;

/// The channel closes when the terminal does.
pub fn listen() -> io::Result<mpsc::Receiver<Key>> {
    let (sender, receiver) = mpsc::channel(KEYS_AHEAD);
    thread::Builder::new().name("keys".into()).spawn(move || {
        let mut reader = Reader::default();
        while let Some(mut keys) = reader.next_burst() {
            let last = keys.pop();
            let marked = keys.into_iter().map(|key| if key == Key::Enter { Key::LineBreak } else { key });
            if marked.chain(last).try_for_each(|key| sender.blocking_send(key)).is_err() {
                return;
            }
        }
    })?;
    Ok(receiver)
}
