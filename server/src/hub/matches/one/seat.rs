use std::time::{Duration, Instant};

use batalha_computer::{Computer, Level};
use batalha_protocol::{EndReason, ErrorCode, Question, Request, RequestId, Seat, ServerMessage};

use crate::hub::context::{Context, PeerId};

/// How many grace times a match waits for a network that has failed.
pub const OUTAGE_GRACE_TIMES: u32 = 8;

#[derive(Clone, Copy)]
pub enum Occupant {
    /// A person, with their connection while they are at the match.
    Person(Option<PeerId>),
    Computer(Level, Computer),
}

/// One seat of a match, with its clocks. It outlives the connections that sit in it.
pub struct SeatState {
    pub occupant: Occupant,
    pub has_answered: bool,
    last_request: RequestId,
    /// While that request is open.
    turn: Option<TurnClock>,
    /// While the seat is kept for a person who is away.
    absence: Option<Absence>,
    /// In a tournament with a round clock, what is left for all of this seat's requests.
    time_left: Option<Duration>,
}

struct TurnClock {
    limit: Option<Duration>,
    /// Before `running_since`.
    used: Duration,
    running_since: Option<Instant>,
}

struct Absence {
    since: Instant,
    grace_ends: Option<Instant>,
    /// When an outage first excused it. Their turn clock waits for them from then on.
    excused_at: Option<Instant>,
}

impl TurnClock {
    fn used_by(&self, time: Instant) -> Duration {
        self.used + self.running_since.map_or(Duration::ZERO, |since| time.saturating_duration_since(since))
    }

    fn deadline(&self) -> Option<Instant> {
        self.running_since?.checked_add(self.limit?.saturating_sub(self.used))
    }
}

impl SeatState {
    /// A person's seat, with nobody in it.
    pub const EMPTY: SeatState = SeatState {
        occupant: Occupant::Person(None),
        has_answered: false,
        last_request: 0,
        turn: None,
        absence: None,
        time_left: None,
    };

    /// An empty seat that has this much `time` for all its moves.
    pub fn with_time(time: Option<Duration>) -> SeatState {
        SeatState { time_left: time, ..SeatState::EMPTY }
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
        self.turn.as_ref().map(|_| self.last_request)
    }

    /// Checks that a move which names request `id`, or none, answers the open one.
    pub fn check_answer(&self, id: Option<RequestId>) -> Result<(), ErrorCode> {
        let open = self.open_request_id().ok_or(ErrorCode::NotYourTurn)?;
        if id.is_none_or(|id| id == open) { Ok(()) } else { Err(ErrorCode::StaleRequest) }
    }

    pub fn open_request(&mut self, context: &Context) -> RequestId {
        // A busy server must not make its own computer lose on time.
        let turn_time = if self.is_computer() { None } else { context.turn_time };
        let is_excused = self.absence.as_ref().is_some_and(|absence| absence.excused_at.is_some());
        self.turn = Some(TurnClock {
            limit: turn_time.into_iter().chain(self.time_left).min(),
            used: Duration::ZERO,
            running_since: (!is_excused).then(|| context.game_time()),
        });
        self.last_request += 1;
        self.last_request
    }

    pub fn close_request(&mut self, context: &Context) {
        if let (Some(turn), Some(left)) = (self.turn.take(), &mut self.time_left) {
            *left = left.saturating_sub(turn.used_by(context.game_time()));
        }
    }

    /// The open request, with the time that is left of it.
    pub fn request(&self, question: Question, context: &Context) -> Option<Request> {
        let seconds = self.turn.as_ref()?.deadline().map(|deadline| context.seconds_until(deadline));
        Some(Request { id: self.last_request, question, seconds, state: None })
    }

    /// The grace time begins now, though they may have been gone `since` a little earlier.
    pub fn start_absence(&mut self, since: Instant, context: &Context) {
        self.absence =
            Some(Absence { since, grace_ends: context.deadline(context.grace_time), excused_at: None });
    }

    /// Stops the turn clock as it stood when they went, and gives them this `long` from now to come back.
    pub fn excuse_absence(&mut self, long: Option<Duration>, context: &Context) {
        let Some(absence) = &mut self.absence else { return };
        if let Some(turn) = &mut self.turn {
            (turn.used, turn.running_since) = (turn.used_by(absence.since), None);
        }
        // An opponent who comes and goes must not be able to keep the match open for ever.
        let first = *absence.excused_at.get_or_insert(context.game_time());
        let latest = context
            .grace_time
            .and_then(|grace| first.checked_add(grace.saturating_mul(OUTAGE_GRACE_TIMES + 1)));
        (absence.since, absence.grace_ends) = (context.game_time(), context.deadline(long).min(latest));
    }

    pub fn end_absence(&mut self, context: &Context) {
        self.absence = None;
        if let Some(turn) = &mut self.turn {
            turn.running_since.get_or_insert(context.game_time());
        }
    }

    pub fn away_since(&self) -> Option<Instant> {
        self.absence.as_ref().map(|absence| absence.since)
    }

    pub fn is_away(&self) -> bool {
        self.absence.is_some()
    }

    pub fn presence(&self, seat: Seat, context: &Context) -> ServerMessage {
        let deadline = self.deadline().filter(|_| self.is_away());
        let seconds = deadline.map(|(deadline, _)| context.seconds_until(deadline));
        ServerMessage::Presence { seat, online: !self.is_away(), seconds }
    }

    /// Whether they are away, and their turn runs out before their grace does.
    pub fn turn_ends_absence(&self) -> bool {
        self.is_away() && matches!(self.deadline(), Some((_, EndReason::Timeout)))
    }

    /// When this seat drops out unless its player acts, and why.
    pub fn deadline(&self) -> Option<(Instant, EndReason)> {
        let grace_ends = self.absence.as_ref().and_then(|absence| absence.grace_ends);
        match (grace_ends, self.turn.as_ref().and_then(TurnClock::deadline)) {
            (Some(grace), Some(turn)) if turn < grace => Some((turn, EndReason::Timeout)),
            (Some(grace), _) => Some((grace, EndReason::Abandoned)),
            (None, turn) => Some((turn?, EndReason::Timeout)),
        }
    }
}
