//! The analyses that have been asked for. The hub only hands them out, one at a time, to another thread.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};

use batalha_computer::analysis::analyse;
use batalha_protocol::{Event, MatchId, MatchInfo, ServerMessage, to_line};
use tokio_util::bytes::Bytes;

use super::origin::Origin;
use super::peer::PeerId;

/// The most requests that may wait, from one origin.
const MOST_WAITING: usize = 1024;
/// A class tends to open the same few matches.
const MOST_KEPT: usize = 32;

pub struct AnalysisTask {
    pub info: MatchInfo,
    /// The battle's events, as sent.
    pub log: String,
}

pub struct Analysed {
    pub id: MatchId,
    /// The reply, or `None` if the battle made no sense.
    pub line: Option<Bytes>,
}

impl AnalysisTask {
    pub fn run(self) -> Analysed {
        let work = || {
            let events: Vec<Event> =
                self.log.lines().map(serde_json::from_str).collect::<Result<_, _>>().ok()?;
            let report = analyse(&self.info, &events)?.report(&self.info);
            Some(to_line(&ServerMessage::Analysis(report)).into())
        };
        // Even after a bug, the hub must hear back, or no other analysis would ever begin.
        Analysed { id: self.info.id, line: catch_unwind(AssertUnwindSafe(work)).unwrap_or(None) }
    }
}

#[derive(Default)]
pub struct Analyses {
    /// Oldest first.
    waiting: VecDeque<(PeerId, Origin, MatchId)>,
    last_served: Option<Origin>,
    is_busy: bool,
    kept: VecDeque<(MatchId, Bytes)>,
}

impl Analyses {
    pub fn kept(&self, id: MatchId) -> Option<Bytes> {
        self.kept.iter().find(|(kept, _)| *kept == id).map(|(_, line)| line.clone())
    }

    /// They have the players' names in them, which a ban hides.
    pub fn forget_kept(&mut self) {
        self.kept.clear();
    }

    pub fn is_awaited_by(&self, peer: PeerId) -> bool {
        self.waiting.iter().any(|&(asker, ..)| asker == peer)
    }

    /// Says whether there was room. A peer has room for one.
    pub fn ask(&mut self, peer: PeerId, from: Origin, id: MatchId) -> bool {
        let from_there = self.waiting.iter().filter(|&&(_, other, _)| other == from).count();
        let has_room = from_there < MOST_WAITING && !self.is_awaited_by(peer);
        if has_room {
            self.waiting.push_back((peer, from, id));
        }
        has_room
    }

    /// The match to analyse next, unless one is being analysed. Those who have gone lose their turn.
    pub fn begin_next(&mut self, is_here: impl Fn(PeerId) -> bool) -> Option<MatchId> {
        if self.is_busy {
            return None;
        }
        self.waiting.retain(|&(peer, ..)| is_here(peer));
        // Origins take turns, so that one with a long queue holds nobody else up.
        let in_turn = |(_, from, _): &&(_, Origin, _)| (Some(*from) <= self.last_served, *from);
        let &(_, from, id) = self.waiting.iter().min_by_key(in_turn)?;
        self.last_served = Some(from);
        self.is_busy = true;
        Some(id)
    }

    /// Returns everyone who was waiting for it.
    pub fn finish(&mut self, Analysed { id, line }: &Analysed) -> Vec<PeerId> {
        self.is_busy = false;
        if let Some(line) = line {
            self.kept.truncate(MOST_KEPT - 1);
            self.kept.push_front((*id, line.clone()));
        }
        let askers =
            self.waiting.iter().filter(|(.., wanted)| wanted == id).map(|&(peer, ..)| peer).collect();
        self.waiting.retain(|(.., wanted)| wanted != id);
        askers
    }
}
