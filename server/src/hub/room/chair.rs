use std::time::Instant;

use batalha_protocol::{EndReason, ErrorCode, Question, Request, RequestId, Seat, ServerMessage};

use crate::hub::PeerId;
use crate::hub::context::Context;

/// One seat of a room, with its two clocks. It outlives the connections that sit in it.
#[derive(Default)]
pub struct Chair {
    pub peer: Option<PeerId>,
    pub wants_rematch: bool,
    last_request: RequestId,
    /// Runs while that request is open.
    turn_clock: Option<Clock>,
    /// Runs while the seat is kept for a player who is away.
    grace_clock: Option<Clock>,
}

/// When it runs out, if ever.
#[derive(Clone, Copy)]
struct Clock(Option<Instant>);

impl Chair {
    /// Checks that a move which names request `id`, or none, answers the open one.
    pub fn check_answer(&self, id: Option<RequestId>) -> Result<(), ErrorCode> {
        match self.turn_clock {
            None => Err(ErrorCode::NotYourTurn),
            Some(_) if id.is_some_and(|id| id != self.last_request) => Err(ErrorCode::StaleRequest),
            Some(_) => Ok(()),
        }
    }

    /// Opens a request, unless one is open. Says whether it did.
    pub fn open_request(&mut self, context: &Context) -> bool {
        let is_new = self.turn_clock.is_none();
        if is_new {
            self.last_request += 1;
            self.turn_clock = Some(Clock(context.deadline(context.turn_time)));
        }
        is_new
    }

    pub fn close_request(&mut self) {
        self.turn_clock = None;
    }

    /// The open request, with the time that is left of it.
    pub fn request(&self, question: Question, context: &Context) -> Option<ServerMessage> {
        let seconds = self.turn_clock?.0.map(|deadline| context.seconds_until(deadline));
        Some(ServerMessage::Request(Request::new(self.last_request, question, seconds)))
    }

    pub fn start_absence(&mut self, context: &Context) {
        self.grace_clock = Some(Clock(context.deadline(context.grace_time)));
    }

    /// Stops waiting for the player, and says whether they were away.
    pub fn end_absence(&mut self) -> bool {
        self.grace_clock.take().is_some()
    }

    pub fn is_away(&self) -> bool {
        self.grace_clock.is_some()
    }

    pub fn presence(&self, seat: Seat, context: &Context) -> ServerMessage {
        let seconds =
            self.grace_clock.and_then(|clock| clock.0).map(|deadline| context.seconds_until(deadline));
        ServerMessage::Presence { seat, online: !self.is_away(), seconds }
    }

    /// When this seat drops out unless its player acts, and why.
    pub fn deadline(&self) -> Option<(Instant, EndReason)> {
        let clocks = [(self.grace_clock, EndReason::Abandoned), (self.turn_clock, EndReason::Timeout)];
        clocks
            .into_iter()
            .filter_map(|(clock, reason)| Some((clock?.0?, reason)))
            .min_by_key(|&(time, _)| time)
    }
}
