use batalha_protocol::hosting::Authority;
use batalha_protocol::{Ending, Event, GameKind, MatchInfo, Name, Numbered, Seat};
use batalha_rules::{Game, IllegalEvent};

use crate::text::join_names;

/// A match as its events tell it. The rules' own game follows them, so no screen repeats a formula.
#[derive(Debug, Clone)]
pub struct View {
    info: MatchInfo,
    game: Game,
    events: Vec<Event>,
    /// The lines of its replay, as they came. Whoever has them adds them.
    pub lines: Vec<String>,
    /// Who cut it short, if it was none of its players.
    pub verdict: Option<Authority>,
    /// Stands in for the name of a seat that the table does not have.
    nobody: Name,
}

impl View {
    /// A match before its first event, or `None` if its players don't fill its table.
    pub fn new(info: MatchInfo) -> Option<View> {
        Some(View {
            game: Game::new(&info.table, None)?,
            info,
            events: Vec::new(),
            lines: Vec::new(),
            verdict: None,
            nobody: Name::sanitized("?"),
        })
    }

    /// Applies an event, and says whether it was news. One that has been seen before is skipped.
    pub fn follow(&mut self, numbered: Numbered) -> Result<bool, IllegalEvent> {
        let next = self.events.len() + 1;
        match usize::try_from(numbered.seq) {
            Ok(seq) if seq < next => return Ok(false),
            Ok(seq) if seq == next => {}
            _ => return Err(IllegalEvent { expected: None }),
        }
        if numbered.event != Event::Unknown || self.ending().is_some() {
            self.game.follow(&numbered.event)?;
        }
        self.events.push(numbered.event);
        Ok(true)
    }

    /// The same match after only `count` events.
    pub fn up_to(&self, count: usize) -> View {
        let mut past = View::new(self.info.clone()).unwrap_or_else(|| self.clone());
        for (seq, event) in (1..).zip(&self.events).take(count) {
            // These have been followed once already.
            let _ = past.follow(Numbered { event: event.clone(), seq });
        }
        past.verdict = self.verdict;
        past.lines = self.lines.iter().take(count + 1).cloned().collect();
        past
    }

    /// Puts `***` in the place of a banned name, and says whether it played here.
    pub fn hide(&mut self, name: &Name) -> bool {
        let mut players = self.info.table.players.iter_mut();
        let Some(player) = players.find(|player| player.folded() == name.folded()) else { return false };
        *player = Name::hidden();
        // The game has its own copy of the names.
        self.game = self.up_to(self.events.len()).game;
        true
    }

    /// Calls `visit` with the match as it stood after each event.
    pub fn retrace(&self, mut visit: impl FnMut(&View)) {
        let mut past = self.up_to(0);
        for (seq, event) in (1..).zip(&self.events) {
            if past.follow(Numbered { event: event.clone(), seq }).is_ok() {
                visit(&past);
            }
        }
    }

    pub fn info(&self) -> &MatchInfo {
        &self.info
    }

    pub fn kind(&self) -> GameKind {
        self.info.table.options.game()
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// What `pick` makes of the latest event that it takes.
    pub fn latest<'a, T>(&'a self, pick: impl Fn(&'a Event) -> Option<T>) -> Option<T> {
        self.events.iter().rev().find_map(pick)
    }

    pub fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        Seat::all(self.info.table.players.len())
    }

    pub fn name(&self, seat: Seat) -> &Name {
        self.info.table.players.get(seat.index()).unwrap_or(&self.nobody)
    }

    /// The names of `seats`, as a list to read.
    pub fn names(&self, seats: impl IntoIterator<Item = Seat>) -> String {
        join_names(seats.into_iter().map(|seat| self.name(seat)), ", ")
    }

    pub fn ending(&self) -> Option<&Ending> {
        if let Event::Ended(ending) = self.events.last()? { Some(ending) } else { None }
    }
}
