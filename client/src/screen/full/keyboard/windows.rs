//! Keys from the Windows console.

use std::time::Duration;

use crossterm::event;
use terminput::Event;

use super::translate::{Presses, keys_of};
use crate::screen::widgets::keys::Key;

/// A paste comes as keys, a few at a time, with no mark. Nobody types two keys this close together.
const BURST_GAP: Duration = Duration::from_millis(5);
const LONGEST_BURST: usize = 64 * 1024;

#[derive(Default)]
pub struct Reader(Presses);

impl Reader {
    /// The keys that arrive together. Gives `None` once the console has closed.
    pub fn next_burst(&mut self) -> Option<Vec<Key>> {
        let mut keys = Vec::new();
        loop {
            match terminput_crossterm::to_terminput(event::read().ok()?) {
                Ok(Event::Key(key)) if !self.0.counts(&key) => {}
                Ok(event) => keys.extend(keys_of(event)),
                Err(_) => {}
            }
            if keys.len() >= LONGEST_BURST || !event::poll(BURST_GAP).ok()? {
                return Some(keys);
            }
        }
    }
}
