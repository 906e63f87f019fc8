use batalha_computer::Computer;
use batalha_protocol::{ClientMessage, MatchId, Move, Name, Question, RequestId, Seat};
use tokio::sync::mpsc;
use tokio::time::Instant;

use crate::session::Session;

/// A player who has logged in, and has yet to join a party.
pub struct Guest {
    pub session: Session,
    /// `None` for a person.
    pub computer: Option<Computer>,
    /// The seat that it wants, counted from 0.
    pub position: usize,
}

/// One player of a party, as its own session has told it.
pub struct Member {
    /// Marks its session's updates.
    pub tag: usize,
    /// How many must be at the table before it sits down.
    pub position: usize,
    pub name: Name,
    pub token: String,
    pub computer: Option<Computer>,
    /// Whether it has asked for the table that the party wants now.
    pub joined: bool,
    /// A watcher has no seat.
    pub place: Option<(MatchId, Option<Seat>)>,
    pub link: Link,
    pub request: Option<OpenRequest>,
    outgoing: mpsc::UnboundedSender<ClientMessage>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Link {
    Steady,
    /// What came with `matched` is still arriving. A `pong` marks its end.
    Matched,
    Down,
    /// What came with a new `welcome` is still arriving, if anything did.
    Welcomed,
}

pub struct OpenRequest {
    pub id: RequestId,
    pub question: Question,
    pub deadline: Option<Instant>,
    /// Kept to be sent again if the link drops before the server has it.
    pub answer: Option<Move>,
}

impl Member {
    pub fn new(tag: usize, guest: &Guest, outgoing: mpsc::UnboundedSender<ClientMessage>) -> Member {
        Member {
            tag,
            position: guest.position,
            name: guest.session.name().clone(),
            token: guest.session.token(),
            computer: guest.computer,
            joined: false,
            place: None,
            link: Link::Steady,
            request: None,
            outgoing,
        }
    }

    pub fn seat(&self) -> Option<Seat> {
        self.place?.1
    }

    pub fn open_request(&self) -> Option<(MatchId, RequestId)> {
        Some((self.place?.0, self.request.as_ref()?.id))
    }

    pub fn send(&self, message: ClientMessage) {
        // A session that has ended says so in its last update.
        let _ = self.outgoing.send(message);
    }

    pub fn answer(&mut self, play: Move) {
        let Some(request) = &mut self.request else { return };
        let message = request.answer.insert(play).clone().answering(Some(request.id));
        self.send(message);
    }

    /// Sends a `ping`, to learn when all that the server is sending has arrived.
    pub fn catch_up(&mut self, link: Link) {
        self.link = link;
        self.send(ClientMessage::Ping);
    }
}
