//! Shows a match at a pace that eyes can follow. It may lag behind the real one; input never waits for it.

use std::time::Duration;

use batalha_protocol::{Event, Numbered};
use batalha_rules::Game;
use tokio::time::Instant;

use crate::text::{Lang, story};
use crate::view::View;

pub const FRAME: Duration = Duration::from_millis(33);
/// With more events than this to show, as for a late watcher, the earlier ones are not animated.
const MOST_BEHIND: usize = 16;
/// With this many, animations go twice as fast.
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
    log: Vec<(Tone, String)>,
}

impl Stage {
    /// A stage for `view`'s match, before its first event.
    pub fn new(lang: Lang, view: &View) -> Stage {
        let shown = view.rewound();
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

    pub fn before(&self) -> &Game {
        &self.before
    }

    pub fn log(&self) -> &[(Tone, String)] {
        &self.log
    }

    pub fn write(&mut self, tone: Tone, line: String) {
        self.log.push((tone, line));
    }

    /// How far the latest event's animation has got, from 0 to 1.
    pub fn progress(&self) -> f32 {
        if self.is_moving() { self.started.elapsed().div_duration_f32(self.length).min(1.0) } else { 1.0 }
    }

    pub fn is_moving(&self) -> bool {
        self.started.elapsed() < self.length
    }

    /// Goes on through `events`, as far as time allows.
    pub fn advance(&mut self, events: &[Event]) {
        while (!self.is_moving() || events.len() > self.shown.events().len() + MOST_BEHIND)
            && self.step(events)
        {}
    }

    /// Goes to the end of `events` at once.
    pub fn skip(&mut self, events: &[Event]) {
        while self.step(events) {}
        self.length = Duration::ZERO;
    }

    fn step(&mut self, events: &[Event]) -> bool {
        let count = self.shown.events().len();
        let Some(event) = events.get(count) else { return false };
        self.before = self.shown.game().clone();
        if self.shown.follow(Numbered { event: event.clone(), seq: count as u32 + 1 }).is_err() {
            return false;
        }
        self.log.extend(story::brief(self.lang, &self.shown).map(|line| (Tone::Story, line)));
        (self.started, self.length) =
            (Instant::now(), length(event) / (1 + (events.len() - count) / HURRY_AT) as u32);
        true
    }
}

fn length(event: &Event) -> Duration {
    Duration::from_millis(match event {
        Event::Attacked(_) => 550,
        Event::Switched { .. } | Event::Fainted { .. } => 300,
        Event::Rolled(roll) => 110 * u64::from(super::race::steps(roll)),
        Event::Skipped { .. } | Event::Finished { .. } => 400,
        _ => 0,
    })
}
