use std::time::{Duration, Instant};

use batalha_computer::{Computer, Level};
use batalha_protocol::{EndReason, ErrorCode, Question, Request, RequestId, Seat, ServerMessage};

use crate::hub::context::Context;
use crate::hub::peer::PeerId;

#[derive(Clone, Copy)]
pub enum Occupant {
    /// A person, with their connection while they are at the match.
    Person(Option<PeerId>),
    Computer(Level, Computer),
}

/// One seat of a match, with its clocks. It outlives the connections that sit in it.
pub struct SeatState {
    pub occupant: Occupant,
    pub wants_rematch: bool,
    last_request: RequestId,
    /// Runs while that request is open.
    turn_clock: Clock,
    /// Runs while the seat is kept for a person who is away.
    grace_clock: Clock,
    /// In a tournament with a round clock, what is left for all of this seat's requests.
    chess_clock: Option<ChessClock>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Clock {
    Stopped,
    Endless,
    EndsAt(Instant),
}

#[derive(Clone, Copy)]
enum ChessClock {
    StoppedWith(Duration),
    EndsAt(Instant),
}

impl Clock {
    fn running_until(deadline: Option<Instant>) -> Clock {
        deadline.map_or(Clock::Endless, Clock::EndsAt)
    }

    fn seconds_left(self, context: &Context) -> Option<u64> {
        match self {
            Clock::EndsAt(deadline) => Some(context.seconds_until(deadline)),
            Clock::Stopped | Clock::Endless => None,
        }
    }
}

impl SeatState {
    /// A person's seat, with nobody in it.
    pub const EMPTY: SeatState = SeatState {
        occupant: Occupant::Person(None),
        wants_rematch: false,
        last_request: 0,
        turn_clock: Clock::Stopped,
        grace_clock: Clock::Stopped,
        chess_clock: None,
    };

    /// An empty seat that has this much `time` for all its moves.
    pub fn with_time(time: Option<Duration>) -> SeatState {
        SeatState { chess_clock: time.map(ChessClock::StoppedWith), ..SeatState::EMPTY }
    }

    pub fn peer(&self) -> Option<PeerId> {
        match self.occupant {
            Occupant::Person(peer) => peer,
            Occupant::Computer(..) => None,
        }
    }

    pub fn is_computer(&self) -> bool {
        matches!(self.occupant, Occupant::Computer(..))
    }

    pub fn open_request_id(&self) -> Option<RequestId> {
        if self.turn_clock == Clock::Stopped { None } else { Some(self.last_request) }
    }

    /// Checks that a move which names request `id`, or none, answers the open one.
    pub fn check_answer(&self, id: Option<RequestId>) -> Result<(), ErrorCode> {
        let open = self.open_request_id().ok_or(ErrorCode::NotYourTurn)?;
        if id.is_none_or(|id| id == open) { Ok(()) } else { Err(ErrorCode::StaleRequest) }
    }

    pub fn open_request(&mut self, context: &Context) {
        self.last_request += 1;
        // A busy server must not make its own computer lose on time.
        let mut time = if self.is_computer() { None } else { context.turn_time };
        if let Some(ChessClock::StoppedWith(left)) = self.chess_clock {
            self.chess_clock = context.deadline(Some(left)).map(ChessClock::EndsAt);
            time = Some(time.map_or(left, |turn| turn.min(left)));
        }
        self.turn_clock = Clock::running_until(context.deadline(time));
    }

    pub fn close_request(&mut self, context: &Context) {
        self.turn_clock = Clock::Stopped;
        if let Some(ChessClock::EndsAt(deadline)) = self.chess_clock {
            let left = deadline.saturating_duration_since(context.game_time());
            self.chess_clock = Some(ChessClock::StoppedWith(left));
        }
    }

    /// The open request, with the time that is left of it.
    pub fn request(&self, question: Question, context: &Context) -> Option<Request> {
        Some(Request::new(self.open_request_id()?, question, self.turn_clock.seconds_left(context)))
    }

    pub fn start_absence(&mut self, context: &Context) {
        self.grace_clock = Clock::running_until(context.deadline(context.grace_time));
    }

    pub fn end_absence(&mut self) {
        self.grace_clock = Clock::Stopped;
    }

    pub fn is_away(&self) -> bool {
        self.grace_clock != Clock::Stopped
    }

    pub fn presence(&self, seat: Seat, context: &Context) -> ServerMessage {
        let clock = if self.turn_ends_absence() { self.turn_clock } else { self.grace_clock };
        ServerMessage::Presence { seat, online: !self.is_away(), seconds: clock.seconds_left(context) }
    }

    /// Whether they are away, and their turn runs out before their grace does.
    pub fn turn_ends_absence(&self) -> bool {
        self.is_away() && matches!(self.deadline(), Some((_, EndReason::Timeout)))
    }

    /// When this seat drops out unless its player acts, and why.
    pub fn deadline(&self) -> Option<(Instant, EndReason)> {
        match (self.grace_clock, self.turn_clock) {
            (Clock::EndsAt(grace), Clock::EndsAt(turn)) if turn < grace => Some((turn, EndReason::Timeout)),
            (Clock::EndsAt(grace), _) => Some((grace, EndReason::Abandoned)),
            (_, Clock::EndsAt(turn)) => Some((turn, EndReason::Timeout)),
            _ => None,
        }
    }
}
