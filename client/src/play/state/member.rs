use batalha_protocol::{MatchId, Move, Name, Question, RequestId, Seat};
use tokio::time::Instant;

use crate::games::battle::team::TeamPicker;

/// One player at this terminal, as their own session has told it.
pub struct Member {
    /// Marks their session's updates.
    pub id: usize,
    pub name: Name,
    pub token: String,
    /// The species that they picked last.
    pub last_team: Vec<Name>,
    /// How many must be at the table before they sit down, since seats go by order of arrival.
    pub(super) sits_after: usize,
    /// Whether they have asked for the table that is wanted now.
    pub(super) has_joined: bool,
    /// Their match, and their seat unless they watch.
    pub(super) place: Option<(MatchId, Option<Seat>)>,
    /// Whether their session is passing on what the server had kept for them.
    pub(super) is_catching_up: bool,
    /// Whether the server has yet to send their match again, since the link came back.
    pub(super) awaits_match: bool,
    /// How many events were known when their link dropped, and how many the server has sent again since.
    pub(super) events_known: usize,
    pub(super) events_resent: usize,
    /// Whether their match has just begun or been sent again, and its request may be on its way.
    pub(super) awaits_request: bool,
    pub(super) request: Option<OpenRequest>,
}

/// A request, and how far its answer has got.
pub struct OpenRequest {
    pub id: RequestId,
    pub question: Question,
    pub deadline: Option<Instant>,
    pub asking: Asking,
    pub team: Option<TeamPicker>,
    /// Kept to be sent again if the link drops before the server has it.
    pub answer: Option<Move>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Asking {
    /// The keyboard goes to this player before they choose in secret.
    HandOver,
    PickTeam,
    Menu,
    Submenu,
}

impl Member {
    pub fn new(id: usize, name: Name, token: String, sits_after: usize) -> Member {
        Member {
            id,
            name,
            token,
            last_team: Vec::new(),
            sits_after,
            has_joined: false,
            place: None,
            is_catching_up: false,
            awaits_match: false,
            events_known: 0,
            events_resent: 0,
            awaits_request: false,
            request: None,
        }
    }

    pub fn seat(&self) -> Option<Seat> {
        self.place?.1
    }

    pub(super) fn unanswered(&self) -> Option<&OpenRequest> {
        self.request.as_ref().filter(|request| request.answer.is_none())
    }
}

impl OpenRequest {
    pub fn new(id: RequestId, question: Question, shares_keyboard: bool, last_team: &[Name]) -> OpenRequest {
        let (asking, team) = match &question {
            Question::Order { roster } => {
                let asking = if shares_keyboard { Asking::HandOver } else { Asking::PickTeam };
                (asking, Some(TeamPicker::new(roster.clone(), last_team)))
            }
            _ => (Asking::Menu, None),
        };
        OpenRequest { id, question, deadline: None, asking, team, answer: None }
    }
}
