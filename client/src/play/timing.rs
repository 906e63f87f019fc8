//! What depends on how long ago a player did something. The time is passed in.

use std::time::Duration;

use tokio::time::Instant;

/// How long a key that was meant for one screen may still be on its way when another comes.
pub const PAUSE: Duration = Duration::from_millis(500);
/// A key that is held down repeats within this, even the first time.
const KEY_REPEAT: Duration = Duration::from_millis(750);
/// A player who has waited this long may have turned to another window.
const LONG_WAIT: Duration = Duration::from_secs(5);

pub struct Timing {
    paused_at: Instant,
    /// Until then, the last Enter may still be held down.
    enter_held_until: Instant,
    /// Since the last choice, or the start of the match.
    waits_since: Instant,
}

impl Timing {
    pub fn new(now: Instant) -> Timing {
        Timing { paused_at: now, enter_held_until: now, waits_since: now }
    }

    pub fn start_pause(&mut self, now: Instant) {
        self.paused_at = now;
    }

    pub fn note_enter(&mut self, now: Instant) {
        self.enter_held_until = now + KEY_REPEAT;
    }

    /// Enter asks for a rematch, so the pause after a match lasts until that key has been let go.
    pub fn pause_ends(&self, has_match_ended: bool) -> Instant {
        let end = self.paused_at + PAUSE;
        if has_match_ended { end.max(self.enter_held_until) } else { end }
    }

    pub fn start_wait(&mut self, now: Instant) {
        self.waits_since = now;
    }

    pub fn has_waited_long(&self, now: Instant) -> bool {
        now >= self.waits_since + LONG_WAIT
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn clock() -> impl Fn(u64) -> Instant {
        let start = Instant::now();
        move |millis| start + Duration::from_millis(millis)
    }

    #[test]
    fn a_held_enter_draws_out_only_the_pause_after_a_match() {
        let at = clock();
        let mut timing = Timing::new(at(0));
        timing.start_pause(at(1000));
        assert_eq!(timing.pause_ends(true), at(1500));
        // A keyboard waits longest before its first repeat.
        for repeat in [1100, 1760, 1793, 1826] {
            assert!(timing.pause_ends(true) > at(repeat));
            timing.note_enter(at(repeat));
        }
        assert_eq!([timing.pause_ends(true), timing.pause_ends(false)], [at(2576), at(1500)]);
    }

    #[test]
    fn a_wait_is_long_five_seconds_after_the_last_choice() {
        let at = clock();
        let mut timing = Timing::new(at(0));
        timing.start_wait(at(3000));
        assert_eq!([7999, 8000].map(|millis| timing.has_waited_long(at(millis))), [false, true]);
    }
}
