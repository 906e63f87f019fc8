//! Shows a match at a pace that eyes can follow. It may lag behind the real one; input never waits for it.

use std::time::Duration;

use batalha_protocol::{Event, Numbered, Seat};
use batalha_rules::Game;
use tokio::time::Instant;

use crate::games::ui::Scene;
use crate::games::{story, ui_of};
use crate::play::view::View;
use crate::text::Lang;

pub const FRAME: Duration = Duration::from_millis(33);
/// With more events than this to show, as for a late watcher, the earlier ones are not animated.
const MOST_BEHIND: usize = 16;
/// With this many to show, animations go twice as fast.
const HURRY_AT: usize = 6;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    Story,
    Chat,
    Notice,
}

pub struct Stage {
    lang: Lang,
    shown: View,
    /// The game before the latest event shown.
    before: Game,
    started: Instant,
    length: Duration,
    pub log: Vec<(Tone, String)>,
}

impl Stage {
    /// A stage for `view`'s match, before its first event.
    pub fn new(lang: Lang, view: &View) -> Stage {
        let shown = view.up_to(0);
        Stage {
            lang,
            before: shown.game().clone(),
            shown,
            started: Instant::now(),
            length: Duration::ZERO,
            log: Vec::new(),
        }
    }

    pub fn view(&self) -> &View {
        &self.shown
    }

    /// What to draw now.
    pub fn scene(&self, viewer: Seat, is_over: bool) -> Scene<'_> {
        let progress = if self.is_moving() {
            self.started.elapsed().div_duration_f32(self.length).min(1.0)
        } else {
            1.0
        };
        Scene { lang: self.lang, view: &self.shown, before: &self.before, progress, viewer, is_over }
    }

    /// The stage has a view of its own, which must learn what is no event.
    pub fn note_verdict(&mut self, view: &View) {
        self.shown.verdict = view.verdict;
    }

    pub fn is_moving(&self) -> bool {
        self.started.elapsed() < self.length
    }

    /// Goes on through `events`, as far as time allows.
    pub fn advance(&mut self, events: &[Event]) {
        loop {
            let is_far_behind = events.len() > self.shown.events().len() + MOST_BEHIND;
            let is_due = !self.is_moving() || is_far_behind;
            if !is_due || !self.step(events) {
                return;
            }
        }
    }

    /// Goes to the end of `events` at once.
    pub fn skip(&mut self, events: &[Event]) {
        while self.step(events) {}
        self.length = Duration::ZERO;
    }

    /// Shows the next event, and says whether there was one.
    fn step(&mut self, events: &[Event]) -> bool {
        let count = self.shown.events().len();
        let Some(event) = events.get(count) else { return false };
        self.before = self.shown.game().clone();
        if self.shown.follow(Numbered { event: event.clone(), seq: count as u32 + 1 }).is_err() {
            return false;
        }
        if let Some(line) = story::event_line(self.lang, &self.shown) {
            self.log.push((Tone::Story, line));
        }
        let speed = 1 + (events.len() - count) / HURRY_AT;
        self.started = Instant::now();
        self.length = ui_of(self.shown.kind()).animation_length(event) / speed as u32;
        true
    }
}
