//! The moves that the computer owes. The hub only asks for them: thinking is done on another thread.

use std::collections::{BTreeMap, VecDeque};
use std::panic::{AssertUnwindSafe, catch_unwind};

use batalha_computer::Computer;
use batalha_protocol::{Event, MatchId, MatchInfo, Move, Question, RequestId, Seat};

use crate::hub::context::Origin;

/// The most turns of one origin that are being thought about. No more than these come before another origin's.
const MOST_AT_ONCE: usize = 4;

/// All that the computer needs to choose one move.
pub struct ComputerTurn {
    pub computer: Computer,
    pub info: MatchInfo,
    /// The match's events, as sent.
    pub log: Vec<u8>,
    pub seat: Seat,
    pub request: RequestId,
    pub question: Question,
    pub from: Option<Origin>,
}

pub struct ComputerMove {
    pub id: MatchId,
    pub seat: Seat,
    pub request: RequestId,
    /// `None` if the turn made no sense to it.
    pub play: Option<Move>,
    pub from: Option<Origin>,
}

impl ComputerTurn {
    /// This can take milliseconds.
    pub fn decide(self) -> ComputerMove {
        let events: Result<Vec<Event>, _> =
            serde_json::Deserializer::from_slice(&self.log).into_iter().collect();
        let choose = || self.computer.choose(&self.info, &events.ok()?, self.seat, &self.question);
        // Even after a bug in the computer, the hub must hear back, or the match would wait for ever.
        let play = catch_unwind(AssertUnwindSafe(choose)).unwrap_or(None);
        ComputerMove { id: self.info.id, seat: self.seat, request: self.request, play, from: self.from }
    }
}

type OwedMove = (MatchId, Seat, RequestId);

/// The moves that the computer owes, shared out between the origins of its opponents.
#[derive(Default)]
pub struct ComputerQueue {
    waiting: BTreeMap<Option<Origin>, VecDeque<OwedMove>>,
    /// The origin of each turn that has been given out, and has yet to come back.
    thinking: Vec<Option<Origin>>,
    /// The origins in `waiting`, with the one that was served longest ago first.
    order: VecDeque<Option<Origin>>,
}

impl ComputerQueue {
    pub fn add(&mut self, from: Option<Origin>, owed: OwedMove) {
        if !self.waiting.contains_key(&from) {
            self.order.push_back(from);
        }
        self.waiting.entry(from).or_default().push_back(owed);
    }

    /// `turn_for` gives `None` for a move that is no longer owed.
    pub fn next(
        &mut self,
        turn_for: impl Fn(Option<Origin>, OwedMove) -> Option<ComputerTurn>,
    ) -> Option<ComputerTurn> {
        loop {
            let has_room =
                |from: &_| self.thinking.iter().filter(|&other| other == from).count() < MOST_AT_ONCE;
            let from = self.order.remove(self.order.iter().position(has_room)?)?;
            let mut moves = self.waiting.remove(&from)?;
            let owed = moves.pop_front()?;
            if !moves.is_empty() {
                self.waiting.insert(from, moves);
                self.order.push_back(from);
            }
            if let Some(turn) = turn_for(from, owed) {
                self.thinking.push(from);
                return Some(turn);
            }
        }
    }

    pub fn finish(&mut self, from: Option<Origin>) {
        if let Some(index) = self.thinking.iter().position(|&other| other == from) {
            self.thinking.swap_remove(index);
        }
    }
}
