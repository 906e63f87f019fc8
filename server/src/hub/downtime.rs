//! What ends when the server has been off or asleep for an hour. By then, the next class has come.

use batalha_protocol::hosting::SettingsChange;

use super::state::Hub;

const LONG_DOWNTIME: i64 = 60 * 60;
const STORE_DATE_EVERY: u64 = 60;

impl Hub {
    /// Tells the calendar's time, in seconds since 1970. A server that is running does so many times a second.
    pub fn set_date(&mut self, date: i64) {
        let downtime = date - std::mem::replace(&mut self.context.date, date);
        if downtime >= LONG_DOWNTIME {
            self.end_lesson();
        }
        if date.abs_diff(self.date_stored) >= STORE_DATE_EVERY {
            self.context.store.note_running(date);
            self.date_stored = date;
        }
    }

    fn end_lesson(&mut self) {
        let mut change = SettingsChange::default();
        (change.locked, change.paused) = (Some(false), Some(false));
        self.change_settings(change);
        if let Some(latest) = &mut self.latest {
            latest.change().is_dormant = true;
        }
        self.follow_tournament();
    }
}
