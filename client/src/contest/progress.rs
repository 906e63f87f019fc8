//! How far a long job has got, and how long it has left, on standard error.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use crate::text::{BotText, Lang};

const BAR_WIDTH: usize = 30;
const LINE_WIDTH: usize = 72;
const REDRAW_EVERY: Duration = Duration::from_millis(100);
/// Where it cannot be redrawn, as in a log.
const NEW_LINE_EVERY: Duration = Duration::from_secs(30);
/// Until then, programs are only starting, and the pace says little.
const TIME_TO_SETTLE: Duration = Duration::from_secs(2);

/// Dropping it clears its line.
pub struct Progress {
    done_before: usize,
    all: usize,
    start: Instant,
    last_shown: Instant,
    is_terminal: bool,
    lang: Lang,
}

impl Progress {
    pub fn new(done_before: usize, all: usize, now: Instant, lang: Lang) -> Progress {
        Progress {
            done_before,
            all,
            start: now,
            last_shown: now,
            is_terminal: io::stderr().is_terminal(),
            lang,
        }
    }

    pub fn show(&mut self, done: usize, now: Instant) {
        if now - self.last_shown >= if self.is_terminal { REDRAW_EVERY } else { NEW_LINE_EVERY } {
            self.last_shown = now;
            let line = self.line(done, now);
            let _ = if self.is_terminal { redraw(&line) } else { writeln!(io::stderr(), "{line}") };
        }
    }

    fn line(&self, done: usize, now: Instant) -> String {
        let filled = done.min(self.all) * BAR_WIDTH / self.all.max(1);
        let bar = format!("{}{} {done}/{}", "█".repeat(filled), "░".repeat(BAR_WIDTH - filled), self.all);
        let (elapsed, done_since) = (now - self.start, done.saturating_sub(self.done_before));
        if elapsed < TIME_TO_SETTLE || done_since == 0 {
            return bar;
        }
        let seconds =
            (elapsed.as_secs_f64() / done_since as f64 * self.all.saturating_sub(done) as f64).ceil() as u64;
        let left = if seconds < 100 {
            BotText::SecondsLeft(seconds)
        } else {
            BotText::MinutesLeft(seconds.div_ceil(60))
        };
        format!("{bar}  {}", self.lang.text(left))
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.is_terminal {
            let _ = redraw("");
        }
    }
}

fn redraw(line: &str) -> io::Result<()> {
    write!(io::stderr(), "\r{line:LINE_WIDTH$}\r")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_time_left_goes_by_the_pace_of_this_run_alone() {
        let start = Instant::now();
        let progress = Progress::new(4000, 4500, start, Lang::En);
        let after = |seconds| progress.line(4100, start + Duration::from_secs(seconds));
        assert!(after(1).ends_with("4100/4500"));
        assert!(after(10).ends_with("4100/4500  about 40 s left"));
        assert!(after(60).ends_with("about 4 min left"));
    }
}
