//! The moves that the computer owes. The hub only asks for them: thinking is done on another thread.

use std::collections::BTreeSet;
use std::ops::Bound::{Excluded, Unbounded};
use std::panic::{AssertUnwindSafe, catch_unwind};

use batalha_computer::Computer;
use batalha_protocol::{Event, MatchId, MatchInfo, Move, Question, RequestId, Seat};

/// All that the computer needs to choose one move.
pub struct ComputerTurn {
    pub computer: Computer,
    pub info: MatchInfo,
    /// The match's events, as sent.
    pub log: Vec<u8>,
    pub seat: Seat,
    pub request: RequestId,
    pub question: Question,
}

pub struct ComputerMove {
    pub id: MatchId,
    pub seat: Seat,
    pub request: RequestId,
    /// `None` if the turn made no sense to it.
    pub play: Option<Move>,
}

impl ComputerTurn {
    /// This can take milliseconds.
    pub fn decide(self) -> ComputerMove {
        let events: Result<Vec<Event>, _> =
            serde_json::Deserializer::from_slice(&self.log).into_iter().collect();
        let choose = || self.computer.choose(&self.info, &events.ok()?, self.seat, &self.question);
        // Even after a bug in the computer, the hub must hear back, or the match would wait for ever.
        let play = catch_unwind(AssertUnwindSafe(choose)).unwrap_or(None);
        ComputerMove { id: self.info.id, seat: self.seat, request: self.request, play }
    }
}

/// The seats in which the computer owes a move, and has yet to be given the turn.
#[derive(Default)]
pub struct ComputerQueue {
    waiting: BTreeSet<(MatchId, Seat)>,
    last_served: Option<(MatchId, Seat)>,
}

impl ComputerQueue {
    pub fn add(&mut self, id: MatchId, seat: Seat) {
        self.waiting.insert((id, seat));
    }

    pub fn remove(&mut self, id: MatchId, seat: Seat) {
        self.waiting.remove(&(id, seat));
    }

    /// It goes round the matches, so that a quick opponent cannot keep the computer to itself.
    pub fn pop(&mut self) -> Option<(MatchId, Seat)> {
        let after_last = self.last_served.map_or(Unbounded, Excluded);
        let next = *self.waiting.range((after_last, Unbounded)).next().or(self.waiting.first())?;
        self.waiting.remove(&next);
        self.last_served = Some(next);
        Some(next)
    }
}
