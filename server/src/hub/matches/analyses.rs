//! The analyses that have been asked for. The hub only hands them out, one at a time, to another thread.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};

use batalha_computer::analysis::analyse;
use batalha_protocol::{ErrorCode, Event, GameKind, MatchId, MatchInfo, Refusal, ServerMessage, to_line};
use tokio_util::bytes::Bytes;

use crate::hub::context::{Context, Origin, PeerId};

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
    /// They have the players' names in them, which a ban hides.
    pub fn forget_kept(&mut self) {
        self.kept.clear();
    }

    pub fn is_awaited_by(&self, peer: PeerId) -> bool {
        self.waiting.iter().any(|&(asker, ..)| asker == peer)
    }

    /// Answers at once if it can, and else puts `peer` in the queue, where it has room for one match.
    pub fn ask(
        &mut self,
        peer: PeerId,
        id: MatchId,
        is_being_played: bool,
        context: &mut Context,
    ) -> Result<(), Refusal> {
        match context.store.result(id) {
            Some((summary, _)) if summary.game == GameKind::Pokemon && summary.turns > 0 => {}
            None if !is_being_played => return Err(ErrorCode::NoSuchMatch.into()),
            _ => return Err(nothing_to_analyse()),
        }
        let from = context.connections.get(peer).ok_or(ErrorCode::HelloFirst)?.from;
        let from_there = self.waiting.iter().filter(|&&(_, other, _)| other == from).count();
        if let Some((_, line)) = self.kept.iter().find(|(kept, _)| *kept == id) {
            context.mail.send_shared(peer, line.clone());
        } else if from_there < MOST_WAITING && !self.is_awaited_by(peer) {
            self.waiting.push_back((peer, from, id));
        } else {
            return Err(ErrorCode::SlowDown.because("too many analyses are waiting"));
        }
        Ok(())
    }

    /// The next analysis to make. Its result goes to `finish`, and only then is another given.
    pub fn next(&mut self, context: &mut Context) -> Option<AnalysisTask> {
        while !self.is_busy {
            self.waiting.retain(|&(peer, ..)| context.connections.get(peer).is_some());
            // Origins take turns, so that one with a long queue holds nobody else up.
            let in_turn = |(_, from, _): &&(_, Origin, _)| (Some(*from) <= self.last_served, *from);
            let &(_, from, id) = self.waiting.iter().min_by_key(in_turn)?;
            (self.last_served, self.is_busy) = (Some(from), true);
            match context.store.finished(id) {
                Some(finished) => {
                    let table = context.store.without_banned(&finished.table);
                    return Some(AnalysisTask { info: MatchInfo { id, table }, log: finished.log });
                }
                None => self.finish(Analysed { id, line: None }, context),
            }
        }
        None
    }

    /// Tells everyone who was waiting for it.
    pub fn finish(&mut self, Analysed { id, line }: Analysed, context: &mut Context) {
        self.is_busy = false;
        for &(peer, ..) in self.waiting.iter().filter(|&&(.., wanted)| wanted == id) {
            match &line {
                Some(line) => context.mail.send_shared(peer, line.clone()),
                None => context.mail.send(peer, &ServerMessage::Error(nothing_to_analyse())),
            }
        }
        self.waiting.retain(|&(.., wanted)| wanted != id);
        if let Some(line) = line {
            self.kept.truncate(MOST_KEPT - 1);
            self.kept.push_front((id, line));
        }
    }
}

fn nothing_to_analyse() -> Refusal {
    ErrorCode::OutOfPlace.because("only a finished battle in which a turn was taken can be analysed")
}
