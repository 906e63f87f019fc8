//! Long sums, done on another thread so that no screen waits for them.

use batalha_computer::Computer;
use batalha_computer::analysis::{Analysis, analyse};
use batalha_protocol::{MatchId, Move, RequestId};

use super::{Notice, Party};
use crate::failure::Failure;

pub enum Thought {
    /// The answer of the member with this tag, or `None` if the request made no sense.
    Move {
        tag: usize,
        to: (MatchId, RequestId),
        play: Option<Move>,
    },
    Progress(usize),
    Analysis(Option<Analysis>),
}

impl Party {
    /// Starts to analyse the match in view. Notices tell how it goes.
    pub fn analyse(&mut self) {
        let Some(view) = self.view.clone().filter(|_| !self.is_analysing) else { return };
        self.is_analysing = true;
        let tell = self.thoughts.0.clone();
        tokio::task::spawn_blocking(move || {
            let analysis =
                analyse(view.info(), view.events(), |percent| _ = tell.send(Thought::Progress(percent)));
            let _ = tell.send(Thought::Analysis(analysis));
        });
    }

    pub fn is_analysing(&self) -> bool {
        self.is_analysing
    }

    /// Has `computer` answer the open request of the member at `index`.
    pub(super) fn think(&self, index: usize, computer: Computer) {
        let member = &self.members[index];
        let (Some(view), Some(seat), Some(request)) = (self.view.clone(), member.seat(), &member.request)
        else {
            return;
        };
        let (tell, tag, id, question) =
            (self.thoughts.0.clone(), member.tag, request.id, request.question.clone());
        tokio::task::spawn_blocking(move || {
            let play = computer.choose(view.info(), view.events(), seat, &question);
            let _ = tell.send(Thought::Move { tag, to: (view.info().id, id), play });
        });
    }

    pub(super) fn take_thought(&mut self, thought: Thought) -> Result<Option<Notice>, Failure> {
        Ok(match thought {
            Thought::Move { tag, to, play } => {
                let member = self.members.iter_mut().find(|member| member.tag == tag);
                if let Some(member) = member.filter(|member| member.open_request() == Some(to)) {
                    member.answer(play.ok_or(Failure::BrokenRules)?);
                }
                None
            }
            Thought::Progress(percent) => Some(Notice::Analysing(percent)),
            Thought::Analysis(analysis) => {
                self.is_analysing = false;
                Some(analysis.map_or(Notice::Asked, Notice::Analysed))
            }
        })
    }
}
